//! The one full-screen pass, which puts the picture together and shows it.

use std::collections::HashMap;

use bevy::{
    core_pipeline::FullscreenShader,
    prelude::*,
    render::{
        render_resource::{
            binding_types::{texture_2d, uniform_buffer},
            *,
        },
        renderer::{RenderContext, ViewQuery},
        view::ViewTarget,
    },
};

use super::{Curtain, PipelineQueue, SceneCamera, Shaders, Staging, passes::Solids, view::Binder};

/// `Output` in `output.wgsl`.
#[derive(ShaderType)]
struct OutputUniform {
    exposure: f32,
    solidity: f32,
    streaks: Vec2,
}

/// For each format that a target has had, the plain pipeline and the one that can add the zoom's
/// solids and streaks. With two, the voyage pays nothing for those.
#[derive(Resource, Default)]
pub(super) struct OutputPipelines(HashMap<TextureFormat, [CachedRenderPipelineId; 2]>);

fn layout() -> BindGroupLayoutDescriptor {
    let picture = texture_2d(TextureSampleType::Float { filterable: false });
    let entries = (uniform_buffer::<OutputUniform>(false), picture, picture);
    BindGroupLayoutDescriptor::new(
        "output",
        &BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, entries),
    )
}

pub(super) fn queue_pipelines(
    targets: Query<&ViewTarget, With<SceneCamera>>,
    (fullscreen, shaders): (Res<FullscreenShader>, Res<Shaders>),
    mut pipelines: ResMut<OutputPipelines>,
    mut queue: PipelineQueue,
) {
    for format in targets.iter().filter_map(ViewTarget::out_texture_view_format) {
        let pipeline = |entry_point: &'static str| {
            queue.render(RenderPipelineDescriptor {
                label: Some("output".into()),
                layout: vec![layout()],
                vertex: fullscreen.to_vertex_state(),
                fragment: Some(FragmentState {
                    shader: shaders.get("frame/output.wgsl"),
                    entry_point: Some(entry_point.into()),
                    targets: vec![Some(format.into())],
                    ..default()
                }),
                ..default()
            })
        };
        pipelines.0.entry(format).or_insert_with(|| ["plain", "layered"].map(pipeline));
    }
}

pub(super) fn output_pass(
    view: ViewQuery<&ViewTarget>,
    (curtain, staging, solids): (Res<Curtain>, Res<Staging>, Res<Solids>),
    pipelines: Res<OutputPipelines>,
    binder: Binder,
    mut context: RenderContext,
) {
    let target = view.into_inner();
    let (Some(format), Some(attachment)) = (
        target.out_texture_view_format(),
        target.out_texture_color_attachment(Some(LinearRgba::BLACK)),
    ) else {
        return;
    };
    let uniform = OutputUniform {
        // Squared, so that the fade looks even.
        exposure: (**curtain as f32 * (1.0 - staging.veil)).powi(2),
        solidity: if solids.is_some() { staging.solidity } else { 0.0 },
        streaks: staging.streaks,
    };
    let is_layered = uniform.solidity > 0.0 || uniform.streaks.x > 0.0;
    let scene = target.main_texture_view();
    let bind_group =
        binder.bind(&layout(), uniform, &[scene, solids.as_ref().as_ref().unwrap_or(scene)]);
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("output"),
        color_attachments: &[Some(attachment)],
        ..default()
    });
    if let Some(pipeline) =
        binder.cache.get_render_pipeline(pipelines.0[&format][usize::from(is_layered)])
    {
        pass.set_render_pipeline(pipeline);
        pass.set_bind_group(0, &bind_group, &[]);
        pass.draw(0..3, 0..1);
    }
}
