//! Tests of the whole app, in one binary because each one links Bevy again.
//!
//! They need a Vulkan driver and the X tools that `scripts/test` installs, and fail without them.

mod bake;
mod commands;
#[cfg(target_os = "linux")]
mod desktop;
mod docs;
mod encounters;
#[cfg(target_os = "linux")]
mod films;
mod frames;
#[cfg(target_os = "linux")]
mod gpus;
#[cfg(target_os = "linux")]
mod habits;
mod harness;
#[cfg(target_os = "linux")]
mod keeping;
mod planets;
mod playback;
mod released;
#[cfg(target_os = "linux")]
mod screensaver;
mod shaders;
mod sky;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod window;
mod zoom;
