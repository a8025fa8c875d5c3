//! Tests of the whole app, in one binary because each one links Bevy again.
//!
//! They need a Vulkan driver and the X tools that `scripts/test` installs, and fail without them.

mod bake;
mod commands;
mod desktop;
mod docs;
mod encounters;
mod films;
mod frames;
mod keeping;
mod planets;
mod playback;
mod rig;
mod screensaver;
mod shaders;
mod sky;
mod window;
mod zoom;
