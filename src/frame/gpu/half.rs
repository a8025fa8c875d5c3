//! The two halves of Yonder, whose pipelines compile at different times.

use bevy::prelude::*;

/// Which half of Yonder something belongs to. A material without one is the voyage's.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Half {
    /// Seen through the ship's lens. Its pipelines compile at start-up.
    #[default]
    Voyage,
    /// Seen through the zoom's camera. Its pipelines compile when someone first leaves the voyage.
    Zoom,
}
