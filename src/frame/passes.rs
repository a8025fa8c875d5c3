//! The scene camera's render schedule: draw the scene in linear light, then show it.

use std::collections::HashMap;

use bevy::{
    core_pipeline::FullscreenShader,
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    math::FloatOrd,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        camera::ExtractedCamera,
        render_phase::TrackedRenderPass,
        render_resource::{
            binding_types::{texture_2d, uniform_buffer},
            *,
        },
        renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery},
        texture::TextureCache,
        view::{ExtractedView, ViewTarget},
    },
};

use super::{Curtain, Layer, PipelineQueue, Shaders};
use crate::flight::Lens;

/// The format that Bevy gives an `Hdr` camera.
pub(super) const SCENE_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
pub(super) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct ScenePasses;

/// One draw call of the scene pass.
pub(super) struct Draw {
    pub layer: Layer,
    pub distance: f32,
    pub pipeline: RenderPipeline,
    pub bind_group: BindGroup,
    pub vertices: u32,
    /// The vertex and index buffers of a mesh.
    pub mesh: Option<(Buffer, Buffer)>,
    pub instances: Option<(Buffer, u32)>,
}

impl Draw {
    fn order(&self) -> impl Ord + use<> {
        let is_body = (Layer::Halo..=Layer::Ring).contains(&self.layer);
        (if is_body { Layer::Body } else { self.layer }, FloatOrd(-self.distance), self.layer)
    }

    fn record<'a>(&'a self, pass: &mut TrackedRenderPass<'a>) {
        pass.set_render_pipeline(&self.pipeline);
        pass.set_bind_group(1, &self.bind_group, &[]);
        if let Some((buffer, _)) = &self.instances {
            pass.set_vertex_buffer(0, buffer.slice(..));
        }
        let instances = 0..self.instances.as_ref().map_or(1, |(_, count)| *count);
        if let Some((vertices, indices)) = &self.mesh {
            pass.set_vertex_buffer(1, vertices.slice(..));
            pass.set_index_buffer(indices.slice(..), IndexFormat::Uint32);
            pass.draw_indexed(0..self.vertices, 0, instances);
        } else {
            pass.draw(0..self.vertices, instances);
        }
    }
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

/// Only meshes need a depth buffer, so a pass has one only for a run of those.
fn scene_pass(
    view: ViewQuery<(&ViewTarget, &SceneBindings)>,
    mut draws: ResMut<Draws>,
    mut textures: ResMut<TextureCache>,
    mut context: RenderContext,
) {
    let (target, bindings) = view.into_inner();
    draws.sort_by_key(Draw::order);
    let mut runs: Vec<_> = draws.chunk_by(|a, b| a.mesh.is_some() == b.mesh.is_some()).collect();
    if runs.is_empty() {
        runs.push(&[]);
    }
    for (index, run) in runs.into_iter().enumerate() {
        let has_depth = run.first().is_some_and(|draw| draw.mesh.is_some());
        let depth = has_depth.then(|| textures.get(context.render_device(), depth_buffer(target)));
        let load = if index == 0 { default() } else { LoadOp::Load };
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some("scene"),
            color_attachments: &[Some(RenderPassColorAttachment {
                view: target.main_texture_view(),
                depth_slice: None,
                resolve_target: None,
                ops: Operations { load, store: StoreOp::Store },
            })],
            depth_stencil_attachment: depth.as_ref().map(|depth| {
                RenderPassDepthStencilAttachment {
                    view: &depth.default_view,
                    depth_ops: Some(Operations {
                        load: LoadOp::Clear(0.0),
                        store: StoreOp::Discard,
                    }),
                    stencil_ops: None,
                }
            }),
            ..default()
        });
        pass.set_bind_group(0, &bindings.view, &[]);
        run.iter().for_each(|draw| draw.record(&mut pass));
    }
}

fn depth_buffer(target: &ViewTarget) -> TextureDescriptor<'static> {
    TextureDescriptor {
        label: Some("depth"),
        size: target.main_texture().size(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format: DEPTH_FORMAT,
        usage: TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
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
