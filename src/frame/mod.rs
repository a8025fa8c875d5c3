//! How a frame is drawn: a render pass for each phase of the [`Material`]s, and one to show
//! the result.
//!
//! A frame is a handful of draws, each with a shader of its own and a fixed place in the order.
//! It needs no lights, culling or batching, so the camera runs a render schedule of
//! its own in place of `Core3d`, and `bevy_pbr` stays out of the build.

mod gpu;
mod material;
mod quality;
mod render;

use bevy::prelude::*;

pub use gpu::{
    GpuTime, GpuTimer, HDR_FORMAT, Half, PipelineQueue, PipelineState, Pipelines, Queued,
    SHADOW_FORMAT, Shaders, render_target,
};
pub use material::{Distance, Geometry, Instances, Material, MaterialPlugin, Proxy, Quads};
pub use quality::{FrameInterval, Tier, adaptive_quality};
pub use render::{
    Capture, Compositing, Fade, Layer, MainCamera, Photograph, Picture, Pinhole, Viewport,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((gpu::plugin, quality::plugin, render::plugin, material::plugin));
}

/// The visibility of something that shows only when its parent does.
pub fn shown(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
}
