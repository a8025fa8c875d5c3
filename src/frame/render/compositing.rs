//! What the zoom tells the renderer about how to put a frame together.

use bevy::{math::DVec2, prelude::*, render::extract_resource::ExtractResource};

/// How this frame's passes fit together. By default the voyage is drawn straight to the window.
#[derive(Resource, ExtractResource, Clone, Debug, Default, PartialEq)]
pub struct Compositing {
    /// The zoom's camera, if the window shows that.
    pub pinhole: Option<Pinhole>,
    /// The texture that the voyage is drawn to, and how much of it is used, if the monitor shows.
    pub monitor: Option<(Handle<Image>, UVec2)>,
    /// The shadow map, and the direction of the sun. It is drawn again when either changes.
    pub shadows: Option<(Handle<Image>, Vec3)>,
    /// How far the solid layers hide what is behind them, from 0 to 1.
    pub solidity: f32,
    /// The strength of a jump's streaks, and how far they have moved.
    pub streaks: Vec2,
}

/// The zoom's projection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pinhole {
    /// The tangents of half its width and height.
    pub half_tans: DVec2,
    /// The near plane of the solid layers. It scales with the zoom, since on WebGL2 reversed depth
    /// is no more precise than the usual kind.
    pub near_m: f32,
}
