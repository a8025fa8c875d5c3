//! The ways to run Yonder. A shell owns the frame loop and fulfils the intents that need the
//! platform: fullscreen, the clipboard and the wake lock.

mod engine;
#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod web;

pub use engine::gpu_settings;
#[cfg(not(target_arch = "wasm32"))]
pub use native::{Failure, Headless, Picture, main};
