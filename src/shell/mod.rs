//! The ways to run Yonder. A shell owns the frame loop and fulfils the intents that need the
//! platform: fullscreen, the clipboard, the wake lock, and keeping settings and pictures.

#[cfg(any(not(target_arch = "wasm32"), feature = "e2e"))]
mod census;
mod engine;
mod keeping;
#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(any(not(target_arch = "wasm32"), feature = "e2e"))]
mod nudge;
mod snapshot;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(any(not(target_arch = "wasm32"), feature = "e2e"))]
pub use census::{CountingAllocator, census};
pub use engine::gpu_settings;
#[cfg(not(target_arch = "wasm32"))]
pub use native::{Failure, Headless, main};
