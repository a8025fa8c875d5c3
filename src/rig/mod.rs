//! The zoom's camera: one number, `depth`, from the Milky Way at 0 to the screen at 5.
//!
//! Each [`Scene`] has axes and a unit of its own, a rest [`Pose`], and an [`Anchor`] that nests the
//! next scene in it. A *hop* takes the camera from one rest to the next. It is worked out in `f64`
//! in the inner scene's axes, where the numbers are smallest, so 21 orders of magnitude cost no
//! precision. [`Rig`] gives the pose at a depth, and [`Drive`] and [`Tour`] move the depth.

mod drive;
mod hop;
mod layout;
mod pose;
mod scene;
pub mod site;
mod tour;
mod width;

pub use drive::{Drive, Road};
pub use hop::Shot;
pub use layout::{ROOM, Rig, SUN_PC, WINDOW, monitor_size};
pub use pose::{Anchor, Pose};
pub use scene::Scene;
pub use tour::Tour;
pub use width::friendly_length;

#[cfg(test)]
mod tests;
