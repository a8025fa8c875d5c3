//! Compiles each half's pipelines together, and tells the main world when they are done.
//!
//! None varies by planet or by scene, so none compiles in an encounter or in the middle of a hop.
//! In a browser and on macOS, compiling blocks the frame. The zoom's pipelines compile while the voyage
//! is on screen, so there they go one to a frame.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, OnceLock},
};

use bevy::{
    ecs::{
        schedule::{InternedScheduleLabel, ScheduleLabel},
        system::SystemParam,
    },
    prelude::*,
    render::{Render, RenderApp, RenderStartup, RenderSystems, render_resource::*},
    shader::ShaderCacheError,
};

use super::Half;

/// How far some pipelines have got, from best to worst.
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

#[derive(Default)]
struct Shared {
    state: PipelineState,
    is_zoom_wanted: bool,
    is_zoom_queued: bool,
    is_zoom_ready: bool,
}

/// The progress of the pipelines, shared by both worlds.
#[derive(Resource, Clone, Default)]
pub struct Pipelines(Arc<Mutex<Shared>>);

impl Pipelines {
    /// The state of the voyage's at the end of the last frame drawn, or a failure in either half.
    pub fn state(&self) -> PipelineState {
        self.shared().state.clone()
    }

    /// Says why, if a shader of either half did not compile.
    pub fn check(&self) -> Result<(), String> {
        match self.state() {
            PipelineState::Failed(reason) => Err(format!("a shader did not compile: {reason}")),
            PipelineState::Ready | PipelineState::Compiling => Ok(()),
        }
    }

    /// A run condition that holds once all of the voyage can be drawn and baked.
    pub fn ready(pipelines: Res<Self>) -> bool {
        pipelines.state() == PipelineState::Ready
    }

    /// Asks for the zoom's, and says whether they are ready.
    pub fn prepare_zoom(&self) -> bool {
        let mut shared = self.shared();
        shared.is_zoom_wanted = true;
        shared.is_zoom_ready
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().expect("no holder panics")
    }
}

/// Like `RenderStartup`, but run only when the zoom is first wanted.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct ZoomStartup;

impl Half {
    /// The render world's schedule in which this half's pipelines are queued.
    pub fn startup(self) -> InternedScheduleLabel {
        match self {
            Self::Voyage => RenderStartup.intern(),
            Self::Zoom => ZoomStartup.intern(),
        }
    }
}

/// A pipeline that has been asked for. It has an id once the cache has been given it.
#[derive(Clone, Deref)]
pub struct Queued<Id>(Arc<OnceLock<Id>>);

impl Queued<CachedRenderPipelineId> {
    /// The pipeline, once it has compiled.
    pub fn compiled<'a>(&self, cache: &'a PipelineCache) -> Option<&'a RenderPipeline> {
        cache.get_render_pipeline(*self.get()?)
    }
}

impl Queued<CachedComputePipelineId> {
    /// The pipeline, once it has compiled.
    pub fn compiled<'a>(&self, cache: &'a PipelineCache) -> Option<&'a ComputePipeline> {
        cache.get_compute_pipeline(*self.get()?)
    }
}

enum Request {
    Render(Box<RenderPipelineDescriptor>, Queued<CachedRenderPipelineId>),
    Compute(Box<ComputePipelineDescriptor>, Queued<CachedComputePipelineId>),
}

/// The pipelines that the picture waits for. Some of Bevy's own never compile on WebGL2.
#[derive(Resource, Default)]
struct AwaitedPipelines {
    render: Vec<CachedRenderPipelineId>,
    compute: Vec<CachedComputePipelineId>,
    /// Those that the cache has yet to be given.
    held: VecDeque<Request>,
    is_holding: bool,
}

impl AwaitedPipelines {
    fn add(&mut self, request: Request, cache: &PipelineCache) {
        match request {
            request if self.is_holding => self.held.push_back(request),
            Request::Render(descriptor, id) => {
                self.render.push(*id.get_or_init(|| cache.queue_render_pipeline(*descriptor)));
            }
            Request::Compute(descriptor, id) => {
                self.compute.push(*id.get_or_init(|| cache.queue_compute_pipeline(*descriptor)));
            }
        }
    }

    fn states<'a>(
        &self,
        cache: &'a PipelineCache,
    ) -> impl Iterator<Item = &'a CachedPipelineState> {
        let render = self.render.iter().map(|id| cache.get_render_pipeline_state(*id));
        render.chain(self.compute.iter().map(|id| cache.get_compute_pipeline_state(*id)))
    }
}

/// Queues pipelines, and holds the picture back until they have compiled.
#[derive(SystemParam)]
pub struct PipelineQueue<'w> {
    cache: Res<'w, PipelineCache>,
    awaited: ResMut<'w, AwaitedPipelines>,
}

impl PipelineQueue<'_> {
    /// Queues a render pipeline.
    pub fn render(
        &mut self,
        descriptor: RenderPipelineDescriptor,
    ) -> Queued<CachedRenderPipelineId> {
        let queued = Queued(default());
        self.awaited.add(Request::Render(descriptor.into(), queued.clone()), &self.cache);
        queued
    }

    /// Queues a compute pipeline.
    pub fn compute(
        &mut self,
        descriptor: ComputePipelineDescriptor,
    ) -> Queued<CachedComputePipelineId> {
        let queued = Queued(default());
        self.awaited.add(Request::Compute(descriptor.into(), queued.clone()), &self.cache);
        queued
    }
}

pub(super) fn plugin(app: &mut App) {
    let pipelines = Pipelines::default();
    let is_compiling = |pipelines: Res<Pipelines>| {
        let shared = pipelines.shared();
        shared.state != PipelineState::Ready || shared.is_zoom_queued != shared.is_zoom_ready
    };
    let is_zoom_due = |pipelines: Res<Pipelines>| {
        let mut shared = pipelines.shared();
        shared.is_zoom_wanted && !std::mem::replace(&mut shared.is_zoom_queued, true)
    };
    let start_zoom = |world: &mut World| {
        world.resource_mut::<AwaitedPipelines>().is_holding = true;
        world.run_schedule(ZoomStartup);
        world.resource_mut::<AwaitedPipelines>().is_holding = false;
    };
    app.insert_resource(pipelines.clone())
        .sub_app_mut(RenderApp)
        .insert_resource(pipelines)
        .init_resource::<AwaitedPipelines>()
        .add_systems(
            Render,
            (
                start_zoom.run_if(is_zoom_due),
                (release_held_pipelines, report_pipeline_state).chain().run_if(is_compiling),
            )
                .chain()
                .in_set(RenderSystems::Cleanup),
        );
}

/// Gives the cache one more pipeline, or all of them if it turns out to compile on other threads.
fn release_held_pipelines(cache: Res<PipelineCache>, mut awaited: ResMut<AwaitedPipelines>) {
    let is_threaded =
        awaited.states(&cache).any(|it| matches!(it, CachedPipelineState::Creating(_)));
    let count = if is_threaded { awaited.held.len() } else { awaited.held.len().min(1) };
    for request in Vec::from_iter(awaited.held.drain(..count)) {
        awaited.add(request, &cache);
    }
}

fn report_pipeline_state(
    cache: Res<PipelineCache>,
    awaited: Res<AwaitedPipelines>,
    pipelines: Res<Pipelines>,
) {
    use ShaderCacheError::{CreateShaderModule, ProcessShaderError};
    let states = awaited.states(&cache).map(|state| match state {
        CachedPipelineState::Ok(_) => PipelineState::Ready,
        CachedPipelineState::Err(error @ (ProcessShaderError(_) | CreateShaderModule(_))) => {
            PipelineState::Failed(error.to_string())
        }
        _ => PipelineState::Compiling,
    });
    let (state, mut shared) = (states.max().unwrap_or_default(), pipelines.shared());
    shared.is_zoom_ready = shared.is_zoom_queued && state == PipelineState::Ready;
    // The voyage flies on while the zoom compiles.
    if state != PipelineState::Compiling {
        shared.state = state;
    }
}
