//! What all drawing and baking need of the GPU: shaders, pipelines, formats and a timer.

mod formats;
mod half;
mod pipelines;
mod shaders;
mod timer;

use bevy::prelude::*;

pub use formats::{
    DEPTH_FORMAT, HDR_FORMAT, PICTURE_FORMAT, SHADOW_FORMAT, SOLID_SAMPLES, render_target,
};
pub use half::Half;
pub use pipelines::{PipelineQueue, PipelineState, Pipelines, Queued};
pub use shaders::Shaders;
pub use timer::{GpuTime, GpuTimer};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((shaders::plugin, pipelines::plugin, timer::plugin));
}
