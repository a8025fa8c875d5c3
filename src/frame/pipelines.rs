//! Tells the main world when the pipelines have compiled.
//!
//! All of them are queued at start-up and none varies by planet, so none compiles in an encounter.

use std::sync::{Arc, Mutex};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    render::{Render, RenderApp, RenderSystems, render_resource::*},
    shader::ShaderCacheError,
};

/// How far the start-up pipelines have got, from best to worst.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum PipelineState {
    /// All can be used.
    Ready,
    /// Some are still compiling.
    #[default]
    Compiling,
    /// A shader did not compile, for this reason.
    Failed(String),
}

/// The [`PipelineState`], shared by both worlds.
#[derive(Resource, Clone, Default)]
pub struct Pipelines(Arc<Mutex<PipelineState>>);

impl Pipelines {
    /// The state at the end of the last frame drawn.
    pub fn state(&self) -> PipelineState {
        self.0.lock().expect("no holder panics").clone()
    }

    /// A run condition that holds once everything can be drawn and baked.
    pub fn ready(pipelines: Res<Self>) -> bool {
        pipelines.state() == PipelineState::Ready
    }
}

/// The pipelines that the picture waits for. Some of Bevy's own never compile on WebGL2.
#[derive(Resource, Default)]
struct AwaitedPipelines {
    render: Vec<CachedRenderPipelineId>,
    compute: Vec<CachedComputePipelineId>,
}

/// Queues pipelines, and holds the picture back until they have compiled.
#[derive(SystemParam)]
pub struct PipelineQueue<'w> {
    cache: Res<'w, PipelineCache>,
    awaited: ResMut<'w, AwaitedPipelines>,
}

impl PipelineQueue<'_> {
    /// Queues a render pipeline.
    pub fn render(&mut self, descriptor: RenderPipelineDescriptor) -> CachedRenderPipelineId {
        *self.awaited.render.push_mut(self.cache.queue_render_pipeline(descriptor))
    }

    /// Queues a compute pipeline.
    pub fn compute(&mut self, descriptor: ComputePipelineDescriptor) -> CachedComputePipelineId {
        *self.awaited.compute.push_mut(self.cache.queue_compute_pipeline(descriptor))
    }
}

pub(super) fn plugin(app: &mut App) {
    let pipelines = Pipelines::default();
    app.insert_resource(pipelines.clone())
        .sub_app_mut(RenderApp)
        .insert_resource(pipelines)
        .init_resource::<AwaitedPipelines>()
        .add_systems(Render, watch.in_set(RenderSystems::Cleanup).run_if(not(Pipelines::ready)));
}

fn watch(cache: Res<PipelineCache>, awaited: Res<AwaitedPipelines>, pipelines: Res<Pipelines>) {
    use ShaderCacheError::{CreateShaderModule, ProcessShaderError};
    let render = awaited.render.iter().map(|id| cache.get_render_pipeline_state(*id));
    let compute = awaited.compute.iter().map(|id| cache.get_compute_pipeline_state(*id));
    let states = render.chain(compute).map(|state| match state {
        CachedPipelineState::Ok(_) => PipelineState::Ready,
        CachedPipelineState::Err(error @ (ProcessShaderError(_) | CreateShaderModule(_))) => {
            PipelineState::Failed(error.to_string())
        }
        _ => PipelineState::Compiling,
    });
    *pipelines.0.lock().expect("no holder panics") = states.max().unwrap_or_default();
}
