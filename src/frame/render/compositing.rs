//! What the zoom tells the passes.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    math::DVec2,
    prelude::*,
    render::{extract_resource::ExtractResource, render_resource::*},
};

/// Which half of Yonder something belongs to. A material without one is the voyage's.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Half {
    /// Seen through the ship's lens. Its pipelines compile at start-up.
    #[default]
    Voyage,
    /// Seen through the zoom's camera. Its pipelines compile when someone first leaves the voyage.
    Zoom,
}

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
    /// How far the whole picture is hidden, from 0 to 1.
    pub blackout: f32,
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

/// An image for a pass to draw into and a material to sample.
pub fn render_target(size: UVec2, format: TextureFormat) -> Image {
    let extent = Extent3d { width: size.x, height: size.y, ..default() };
    let mut image =
        Image::new_uninit(extent, TextureDimension::D2, format, RenderAssetUsages::RENDER_WORLD);
    image.texture_descriptor.usage |= TextureUsages::RENDER_ATTACHMENT;
    Image { sampler: ImageSampler::linear(), ..image }
}
