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

use super::{Compositing, Fade, MainCamera, view::Binder};
use crate::{
    frame::{
        gpu::{PICTURE_FORMAT, PipelineQueue, Queued, Shaders},
        quality::Tier,
    },
    moment::Blackout,
};

/// What the earlier render passes have drawn for this camera, for the output pass to show.
#[derive(Resource, Default)]
pub(super) struct Drawn {
    pub back: Option<TextureView>,
    /// With how far it hides the back, from 0 to 1.
    pub front: Option<(TextureView, f32)>,
}

/// `Output` in `output.wgsl`.
#[derive(ShaderType)]
struct OutputUniform {
    exposure: f32,
    solidity: f32,
    streaks: Vec2,
    size: Vec2,
    unused: Vec2,
}

/// The entry points of `output.wgsl`. Each does more than the one before, and costs more.
const ENTRY_POINTS: [&str; 4] = ["back_only", "layered", "scaled", "streaked"];

/// A pipeline for each entry point, for each format that a target has had.
#[derive(Resource, Default)]
pub(super) struct OutputPipelines(HashMap<TextureFormat, [Queued<CachedRenderPipelineId>; 4]>);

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
    targets: Query<&ViewTarget, With<MainCamera>>,
    (fullscreen, shaders): (Res<FullscreenShader>, Res<Shaders>),
    mut pipelines: ResMut<OutputPipelines>,
    mut queue: PipelineQueue,
) {
    for format in
        targets.iter().filter_map(ViewTarget::out_texture_view_format).chain([PICTURE_FORMAT])
    {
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
        pipelines.0.entry(format).or_insert_with(|| ENTRY_POINTS.map(pipeline));
    }
}

pub(super) fn draw_output(
    view: ViewQuery<(&ViewTarget, &ExtractedView, &MainCamera)>,
    (fade, blackout): (Res<Fade>, Res<Blackout>),
    (compositing, tier, drawn): (Res<Compositing>, Res<Tier>, Res<Drawn>),
    bilinear: Res<DefaultImageSampler>,
    pipelines: Res<OutputPipelines>,
    binder: Binder,
    mut context: RenderContext,
) {
    let (target, view, camera) = view.into_inner();
    let (Some(format), Some(attachment)) = (
        target.out_texture_view_format(),
        target.out_texture_color_attachment(Some(LinearRgba::BLACK)),
    ) else {
        return;
    };
    let (front, solidity) =
        drawn.front.as_ref().map(|(front, solidity)| (front, *solidity)).unzip();
    let back = drawn.back.as_ref().or(front).expect("the voyage or the zoom has drawn one");
    // A front with nothing behind it is shown as the back.
    let solidity = solidity.filter(|_| drawn.back.is_some()).unwrap_or(0.0);
    let size = view.viewport.zw();
    let needs =
        [true, solidity > 0.0, camera.drawn_size(size, &tier) != size, compositing.streaks.x > 0.0];
    let entry_point = needs.iter().rposition(|is_needed| *is_needed).unwrap_or(0);
    let uniform = OutputUniform {
        // Squared, so that the fade looks even.
        exposure: (**fade as f32 * (1.0 - blackout.0)).powi(2),
        solidity,
        streaks: compositing.streaks,
        size: size.as_vec2(),
        unused: Vec2::ZERO,
    };
    let bind_group = binder.bind(
        &layout(),
        uniform,
        &[back.into_binding(), front.unwrap_or(back).into_binding(), bilinear.into_binding()],
    );
    let mut render_pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("output"),
        color_attachments: &[Some(attachment)],
        ..default()
    });
    if let Some(pipeline) = pipelines.0[&format][entry_point].compiled(&binder.cache) {
        render_pass.set_render_pipeline(pipeline);
        render_pass.set_bind_group(0, &bind_group, &[]);
        render_pass.draw(0..3, 0..1);
    }
}
