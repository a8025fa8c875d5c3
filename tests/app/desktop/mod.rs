//! Tests that run the program on an X server or a compositor of their own.

mod gpus;
mod habits;
pub mod harness;
mod keeping;
mod screensaver;
mod wayland;
mod window;
