//! Counts of what an app holds, for finding leaks.

use bevy::{
    prelude::*,
    render::{
        RenderApp, render_resource::PipelineCache, renderer::RenderInstance, storage::ShaderBuffer,
    },
};

/// The name and number of each sort of thing. They depend on the moment alone.
pub fn census(app: &App) -> [(&'static str, usize); 8] {
    let (main, render) = (app.world(), app.sub_app(RenderApp).world());
    let gpu = render
        .resource::<RenderInstance>()
        .generate_report()
        .expect("wgpu's own core is in use")
        .hub;
    [
        ("entities", main.entities().count_spawned() as usize),
        ("render entities", render.entities().count_spawned() as usize),
        ("image assets", main.resource::<Assets<Image>>().len()),
        ("buffer assets", main.resource::<Assets<ShaderBuffer>>().len()),
        ("textures", gpu.textures.num_kept_from_user),
        ("buffers", gpu.buffers.num_kept_from_user),
        ("bind groups", gpu.bind_groups.num_kept_from_user),
        ("pipelines", render.resource::<PipelineCache>().pipelines().count()),
    ]
}
