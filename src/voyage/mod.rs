//! The voyage: a ship, the stars and dust round it, and the encounter of its current leg.

mod autopilot;
mod dust;
mod planet;
mod stars;

use bevy::prelude::*;

pub use autopilot::{Autopilot, Ship};
pub use dust::DustMaterial;
pub use stars::StarMaterial;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((autopilot::plugin, stars::plugin, dust::plugin, planet::plugin));
}
