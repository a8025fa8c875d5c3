//! Turns keys, the wheel and fingers into intents.

mod gestures;
mod keys;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((keys::plugin, gestures::plugin));
}
