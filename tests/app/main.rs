//! Tests of the whole app, in one binary because each one links Bevy again.
//!
//! They need a Vulkan driver and the X tools that `scripts/test` installs, and fail without them.

mod commands;
#[cfg(target_os = "linux")]
mod desktop;
mod docs;
#[cfg(target_os = "linux")]
mod films;
mod headless;
mod released;
