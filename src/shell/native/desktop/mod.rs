//! What a live host needs of the desktop that it runs on.

pub mod alone;
pub mod audio;
pub mod awake;
pub mod closing;
#[cfg(target_os = "linux")]
pub mod foreign_window;
pub mod fullscreen;
pub mod hidden;
pub mod motion;
pub mod pacing;
pub mod signals;
pub mod sleep;
pub mod wayland;
#[cfg(target_os = "linux")]
pub mod x11;
