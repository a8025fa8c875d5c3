//! How a frame is drawn: passes for the scene's [`Material`]s, and one to show the result.
//!
//! The scene is a handful of draws, each with a shader of its own and a fixed place in the order.
//! It needs no lights, culling or batching, so the camera runs a render schedule of
//! its own in place of `Core3d`, and `bevy_pbr` stays out of the build.

mod gpu;
mod material;
mod quality;
mod render;

use bevy::prelude::*;

pub use gpu::{
    pipelines::{PipelineQueue, PipelineState, Pipelines, Queued},
    shaders::Shaders,
    timer::{GpuTime, GpuTimer},
};
pub use material::{
    Distance, Layer, Material, MaterialPlugin, Proxy,
    buffers::{Geometry, Instances},
    quads::Quads,
};
pub use quality::tier::{Effort, FrameInterval, Tier, adaptive_quality};
pub use render::{
    camera::{Fade, SceneCamera, Viewport},
    compositing::{Compositing, Half, Pinhole, render_target},
    picture::{Capture, Photograph, Picture},
    schedule::{SCENE_FORMAT, SHADOW_FORMAT},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        gpu::shaders::plugin,
        gpu::pipelines::plugin,
        render::camera::plugin,
        render::schedule::plugin,
        render::picture::plugin,
        gpu::timer::plugin,
        material::quads::plugin,
        quality::tier::plugin,
    ));
}

/// The visibility of something that shows only when its parent does.
pub fn shown(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
}
