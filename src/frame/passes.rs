//! The scene camera's render schedule: draw the scene in linear light, then show it.

use std::collections::HashMap;

use bevy::{
    core_pipeline::FullscreenShader,
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        camera::ExtractedCamera,
        render_resource::{
            binding_types::{texture_2d, uniform_buffer},
            *,
        },
        renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery},
        view::{ExtractedView, ViewTarget},
    },
};

use super::{Curtain, Layer, PipelineQueue, Shaders};
use crate::flight::Lens;

/// The format that Bevy gives an `Hdr` camera.
pub(super) const SCENE_FORMAT: TextureFormat = TextureFormat::Rgba16Float;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct ScenePasses;

/// One draw call of the scene pass.
pub(super) struct Draw {
    pub layer: Layer,
    pub pipeline: RenderPipeline,
    pub bind_group: BindGroup,
    pub vertices: u32,
    pub instances: Option<(Buffer, u32)>,
}

/// This frame's draws.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct Draws(Vec<Draw>);

/// `View` in `view.wgsl`.
#[derive(ShaderType, Default)]
struct ViewUniform {
    view_from_world: Mat3,
    half_size: Vec2,
    pixel: f32,
    exposure: f32,
}

/// What a scene camera's passes bind.
#[derive(Component)]
struct SceneBindings {
    view: BindGroup,
    scene: BindGroup,
    output_pipeline: CachedRenderPipelineId,
}

pub(super) fn view_layout() -> BindGroupLayoutDescriptor {
    let entry = uniform_buffer::<ViewUniform>(false);
    BindGroupLayoutDescriptor::new(
        "view",
        &BindGroupLayoutEntries::single(ShaderStages::VERTEX_FRAGMENT, entry),
    )
}

fn scene_layout() -> BindGroupLayoutDescriptor {
    let entry = texture_2d(TextureSampleType::Float { filterable: false });
    BindGroupLayoutDescriptor::new(
        "scene",
        &BindGroupLayoutEntries::single(ShaderStages::FRAGMENT, entry),
    )
}

/// The output pass's pipeline for each format that a target has had.
#[derive(bevy::ecs::system::SystemParam)]
struct OutputPipelines<'w, 's> {
    by_format: Local<'s, HashMap<TextureFormat, CachedRenderPipelineId>>,
    fullscreen: Res<'w, FullscreenShader>,
    shaders: Res<'w, Shaders>,
    queue: PipelineQueue<'w>,
}

impl OutputPipelines<'_, '_> {
    fn get(&mut self, format: TextureFormat) -> CachedRenderPipelineId {
        *self.by_format.entry(format).or_insert_with(|| {
            self.queue.render(RenderPipelineDescriptor {
                label: Some("output".into()),
                layout: vec![view_layout(), scene_layout()],
                vertex: self.fullscreen.to_vertex_state(),
                fragment: Some(FragmentState {
                    shader: self.shaders.get("frame/output.wgsl"),
                    targets: vec![Some(format.into())],
                    ..default()
                }),
                ..default()
            })
        })
    }
}

pub(super) fn plugin(app: &mut App) {
    let mut passes = Schedule::new(ScenePasses);
    passes
        .set_executor(SingleThreadedExecutor::new())
        .add_systems((scene_pass, output_pass).chain());
    app.sub_app_mut(RenderApp).add_schedule(passes).init_resource::<Draws>().add_systems(
        Render,
        (
            prepare_bindings.in_set(RenderSystems::PrepareBindGroups),
            (|mut draws: ResMut<Draws>| draws.clear()).in_set(RenderSystems::Cleanup),
        ),
    );
}

fn prepare_bindings(
    mut commands: Commands,
    cameras: Query<(Entity, &ExtractedCamera, &ExtractedView, &ViewTarget)>,
    (device, queue, cache): (Res<RenderDevice>, Res<RenderQueue>, Res<PipelineCache>),
    curtain: Res<Curtain>,
    mut output_pipelines: OutputPipelines,
) {
    for (entity, camera, view, target) in &cameras {
        let Some(format) =
            target.out_texture_view_format().filter(|_| camera.schedule == ScenePasses.intern())
        else {
            continue;
        };
        let size = view.viewport.zw().as_dvec2();
        let half_size = Lens::new(size.x / size.y).half;
        let mut uniform = UniformBuffer::from(ViewUniform {
            view_from_world: Mat3::from_quat(view.world_from_view.rotation().inverse()),
            half_size: half_size.as_vec2(),
            pixel: (2.0 * half_size.y / size.y) as f32,
            // Squared, so that the fade looks even.
            exposure: curtain.powi(2) as f32,
        });
        uniform.write_buffer(&device, &queue);
        let bind = |layout: BindGroupLayoutDescriptor, resource: BindingResource| {
            let entries = BindGroupEntries::single(resource);
            device.create_bind_group(
                &*layout.label,
                &cache.get_bind_group_layout(&layout),
                &entries,
            )
        };
        commands.entity(entity).insert(SceneBindings {
            view: bind(view_layout(), uniform.into_binding()),
            scene: bind(scene_layout(), target.main_texture_view().into_binding()),
            output_pipeline: output_pipelines.get(format),
        });
    }
}

fn scene_pass(
    view: ViewQuery<(&ViewTarget, &SceneBindings)>,
    mut draws: ResMut<Draws>,
    mut context: RenderContext,
) {
    let (target, bindings) = view.into_inner();
    draws.sort_by_key(|draw| draw.layer);
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("scene"),
        color_attachments: &[Some(RenderPassColorAttachment {
            view: target.main_texture_view(),
            depth_slice: None,
            resolve_target: None,
            ops: default(),
        })],
        ..default()
    });
    pass.set_bind_group(0, &bindings.view, &[]);
    for draw in draws.iter() {
        pass.set_render_pipeline(&draw.pipeline);
        pass.set_bind_group(1, &draw.bind_group, &[]);
        if let Some((buffer, _)) = &draw.instances {
            pass.set_vertex_buffer(0, buffer.slice(..));
        }
        pass.draw(0..draw.vertices, 0..draw.instances.as_ref().map_or(1, |(_, count)| *count));
    }
}

fn output_pass(
    view: ViewQuery<(&ViewTarget, &SceneBindings)>,
    cache: Res<PipelineCache>,
    mut context: RenderContext,
) {
    let (target, bindings) = view.into_inner();
    let Some(attachment) = target.out_texture_color_attachment(Some(LinearRgba::BLACK)) else {
        return;
    };
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("output"),
        color_attachments: &[Some(attachment)],
        ..default()
    });
    if let Some(pipeline) = cache.get_render_pipeline(bindings.output_pipeline) {
        pass.set_render_pipeline(pipeline);
        pass.set_bind_group(0, &bindings.view, &[]);
        pass.set_bind_group(1, &bindings.scene, &[]);
        pass.draw(0..3, 0..1);
    }
}
