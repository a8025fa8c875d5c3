//! What the zoom says about the things in view, for the interface to show.

use bevy::prelude::*;

use super::Intent;

/// The names that the zoom's scenes give to what is in this frame.
#[derive(Resource, Clone, Debug, Default, Deref, DerefMut)]
pub struct Labels(Vec<Label>);

/// A name at a place in the frame.
#[derive(Clone, Debug)]
pub struct Label {
    /// The name that the label shows.
    pub text: String,
    /// Where it points, from -1 to 1 across the frame's shorter side, with Y up.
    pub place: Vec2,
    /// How far the label has faded in, from 0 to 1.
    pub opacity: f32,
    /// What choosing it does. Such a label is drawn as a marker.
    pub intent: Option<Intent>,
}
