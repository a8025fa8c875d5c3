//! The one full-screen pass, which puts the picture together and shows it.

use std::collections::HashMap;

use bevy::{
    core_pipeline::FullscreenShader,
    prelude::*,
    render::{
        render_resource::{
            binding_types::{sampler, texture_2d, uniform_buffer},
            *,
        },
        renderer::{RenderContext, ViewQuery},
        view::{ExtractedView, ViewTarget},
    },
};

use super::{
    Curtain, PipelineQueue, SceneCamera, Shaders, Staging, Tier, passes::Pictures, view::Binder,
};

/// `Output` in `output.wgsl`.
#[derive(ShaderType)]
struct OutputUniform {
    exposure: f32,
    solidity: f32,
    streaks: Vec2,
    size: Vec2,
    unused: Vec2,
}

/// For each format that a target has had, the plain pipeline and the one that can scale up and
/// add the zoom's solids and streaks. With two, the voyage pays nothing for those.
#[derive(Resource, Default)]
pub(super) struct OutputPipelines(HashMap<TextureFormat, [CachedRenderPipelineId; 2]>);

fn layout() -> BindGroupLayoutDescriptor {
    let picture = texture_2d(TextureSampleType::Float { filterable: true });
    let entries = (
        uniform_buffer::<OutputUniform>(false),
        picture,
        picture,
        sampler(SamplerBindingType::Filtering),
    );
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
    view: ViewQuery<(&ViewTarget, &ExtractedView)>,
    (curtain, staging, tier, pictures): (Res<Curtain>, Res<Staging>, Res<Tier>, Res<Pictures>),
    bilinear: Res<DefaultImageSampler>,
    pipelines: Res<OutputPipelines>,
    binder: Binder,
    mut context: RenderContext,
) {
    let (target, view) = view.into_inner();
    let (Some(format), Some(attachment)) = (
        target.out_texture_view_format(),
        target.out_texture_color_attachment(Some(LinearRgba::BLACK)),
    ) else {
        return;
    };
    let uniform = OutputUniform {
        // Squared, so that the fade looks even.
        exposure: (**curtain as f32 * (1.0 - staging.veil)).powi(2),
        solidity: if pictures.solids.is_some() { staging.solidity } else { 0.0 },
        streaks: staging.streaks,
        size: view.viewport.zw().as_vec2(),
        unused: Vec2::ZERO,
    };
    let is_layered = uniform.solidity > 0.0 || uniform.streaks.x > 0.0 || tier.scale() < 1.0;
    let scene = pictures.scene.as_ref().expect("the voyage or the zoom has drawn it");
    let solids = pictures.solids.as_ref().unwrap_or(scene);
    let bind_group = binder.bind(
        &layout(),
        uniform,
        &[scene.into_binding(), solids.into_binding(), bilinear.into_binding()],
    );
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
