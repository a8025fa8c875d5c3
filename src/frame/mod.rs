//! How a frame is drawn: passes for the scene's [`Material`]s, and one to show the result.
//!
//! The scene is a handful of draws, each with a shader of its own and a fixed place in the order.
//! It needs no lights, culling or batching, so the camera runs a render schedule of
//! its own in place of `Core3d`, and `bevy_pbr` stays out of the build.

mod buffers;
mod camera;
mod draw;
mod governor;
mod gpu_time;
mod material;
mod output;
mod painter;
mod passes;
mod picture;
mod pipelines;
mod quads;
mod quality;
mod shaders;
mod soft;
mod specialize;
mod view;
mod zoom;

use bevy::prelude::*;

pub use buffers::{Geometry, Instances};
pub use camera::{Curtain, SceneCamera, Viewport};
pub use gpu_time::{GpuTime, GpuTimer};
pub use material::{Distance, Layer, Material, MaterialPlugin, Proxy};
pub use passes::{SCENE_FORMAT, SHADOW_FORMAT};
pub use picture::{Exposure, Photograph, Picture};
pub use pipelines::{PipelineQueue, PipelineState, Pipelines, Queued};
pub use quads::Quads;
pub use quality::{Effort, FrameInterval, Tier, adaptive_quality};
pub use shaders::Shaders;
pub use zoom::{Half, Pinhole, Staging, render_target};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        shaders::plugin,
        pipelines::plugin,
        camera::plugin,
        passes::plugin,
        picture::plugin,
        gpu_time::plugin,
        quads::plugin,
        quality::plugin,
    ));
}

/// The visibility of something that shows only when its parent does.
pub fn shown(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
}
