//! The places where the voyage is drawn.

pub mod black;
pub mod dismissal;
pub mod headless;
pub mod live;
pub mod screensaver;
pub mod window;
#[cfg(target_os = "linux")]
pub mod xscreensaver;
