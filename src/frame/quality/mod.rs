//! How well the picture is drawn, and how that follows the frame rate.

mod adaptive;
mod governor;
mod tier;

use bevy::{prelude::*, render::extract_resource::ExtractResourcePlugin};

pub use adaptive::{FrameInterval, adaptive_quality};
pub use tier::Tier;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(ExtractResourcePlugin::<Tier>::default());
}
