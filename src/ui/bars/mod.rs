//! The rows of buttons that come with input, at the bottom and the top of the window.

mod flight;
mod ribbon;
mod time;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((flight::plugin, ribbon::plugin, time::plugin));
}
