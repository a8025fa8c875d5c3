//! Tells the main world when the pipelines have compiled.
//!
//! All of them are queued at start-up and none varies by planet, so none compiles in an encounter.

use std::sync::{Arc, Mutex};

use bevy::{
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::{CachedPipelineState, PipelineCache},
    },
    shader::ShaderCacheError,
};

/// How far the start-up pipelines have got.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum PipelineState {
    /// Some are still compiling.
    #[default]
    Compiling,
    /// All can be used.
    Ready,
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

pub(super) fn plugin(app: &mut App) {
    let pipelines = Pipelines::default();
    app.insert_resource(pipelines.clone())
        .sub_app_mut(RenderApp)
        .insert_resource(pipelines)
        .add_systems(Render, watch.in_set(RenderSystems::Cleanup).run_if(not(Pipelines::ready)));
}

fn watch(cache: Res<PipelineCache>, pipelines: Res<Pipelines>) {
    use ShaderCacheError::{CreateShaderModule, ProcessShaderError};
    let failure = cache.pipelines().find_map(|pipeline| match &pipeline.state {
        CachedPipelineState::Err(error @ (ProcessShaderError(_) | CreateShaderModule(_))) => {
            Some(error.to_string())
        }
        _ => None,
    });
    *pipelines.0.lock().expect("no holder panics") = match failure {
        Some(reason) => PipelineState::Failed(reason),
        None if cache.waiting_pipelines().next().is_none() => PipelineState::Ready,
        None => PipelineState::Compiling,
    };
}
