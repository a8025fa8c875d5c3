//! The cameras and their render passes.

mod camera;
mod capture;
mod compositing;
mod draw;
mod fade;
mod order;
mod output;
mod painter;
mod picture;
mod schedule;
mod soft;
mod view;

use bevy::prelude::*;

pub use camera::{MainCamera, Viewport};
pub use capture::{Capture, Photograph};
pub use compositing::{Compositing, Pinhole};
pub use draw::{Draw, Draws};
pub use fade::Fade;
pub use order::{Layer, RenderPhase};
pub use picture::Picture;
pub use soft::enlarging_layout;
pub use view::view_layout;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((camera::plugin, fade::plugin, schedule::plugin, capture::plugin));
}
