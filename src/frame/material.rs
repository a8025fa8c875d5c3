//! Materials: components that are drawn with a shader of their own.
//!
//! As with `bevy_pbr`'s trait of the same name, a material derives [`AsBindGroup`] and names a
//! shader. Unlike that one it is a component, since each is posed anew every frame; it makes its
//! own vertices, since every shape is a flat proxy; and it may be instanced.

use std::marker::PhantomData;

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::StaticSystemParam,
    mesh::VertexBufferLayout,
    prelude::*,
    render::{
        Extract, Render, RenderApp, RenderStartup, RenderSystems,
        render_asset::RenderAssets,
        render_resource::*,
        renderer::RenderDevice,
        storage::{GpuShaderBuffer, ShaderBuffer},
    },
};

use super::{
    PipelineQueue, Shaders,
    passes::{Draw, Draws, SCENE_FORMAT, view_layout},
};

/// The order of drawing, back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// Things at infinity.
    Sky,
    /// Dust. It goes behind every body, since a speck on a night side reads as a star shining through.
    Dust,
    /// The glow past a body's edge.
    Halo,
    /// A solid body.
    Body,
    /// A ring, which works out for itself where its body hides it.
    Ring,
    /// Light that the lens spreads over everything.
    Glare,
}

/// The triangle strip that a material's vertex shader makes, with the helpers in `view.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proxy {
    /// One quad.
    Quad,
    /// A band between two circles.
    Annulus,
    /// A quad for each of the entity's [`Instances`], which are this many `vec4`s long.
    InstancedQuads(usize),
}

/// A component that is drawn while its entity is visible.
///
/// Bind group 0 is the view, and group 1 is the material's. Output has premultiplied alpha, so a
/// fragment with no alpha adds its light.
pub trait Material: Component + AsBindGroup + Clone {
    /// The file in `shaders/` that holds the `vertex` and `fragment` entry points.
    const SHADER: &str;
    /// Its place in the order of drawing.
    const LAYER: Layer;
    /// Its geometry.
    const PROXY: Proxy;
}

/// The per-instance data of a material with [`Proxy::InstancedQuads`].
#[derive(Component, Clone)]
pub struct Instances {
    buffer: Handle<ShaderBuffer>,
    count: u32,
}

impl Instances {
    /// Uploads `instances`.
    pub fn new<const N: usize>(
        buffers: &mut Assets<ShaderBuffer>,
        instances: &[[Vec4; N]],
    ) -> Self {
        let bytes = bytemuck::cast_slice(instances.as_flattened());
        let mut buffer = ShaderBuffer::new(bytes, RenderAssetUsages::RENDER_WORLD);
        buffer.buffer_description.usage = BufferUsages::VERTEX;
        Self { buffer: buffers.add(buffer), count: instances.len() as u32 }
    }
}

/// Draws every visible `M`.
pub struct MaterialPlugin<M>(PhantomData<M>);

impl<M> Default for MaterialPlugin<M> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<M: Material> Plugin for MaterialPlugin<M> {
    fn build(&self, app: &mut App) {
        app.register_required_components::<M, Visibility>()
            .sub_app_mut(RenderApp)
            .add_systems(RenderStartup, init_pipeline::<M>)
            .add_systems(ExtractSchedule, extract_materials::<M>)
            .add_systems(Render, prepare_draws::<M>.in_set(RenderSystems::PrepareBindGroups));
    }
}

#[derive(Resource)]
struct MaterialPipeline<M: Material> {
    id: CachedRenderPipelineId,
    layout: BindGroupLayoutDescriptor,
    visible: Vec<(M, Option<Instances>)>,
}

fn init_pipeline<M: Material>(
    mut commands: Commands,
    device: Res<RenderDevice>,
    mut queue: PipelineQueue,
    shaders: Res<Shaders>,
) {
    let layout = M::bind_group_layout_descriptor(&device);
    let buffers = match M::PROXY {
        Proxy::InstancedQuads(length) => vec![VertexBufferLayout::from_vertex_formats(
            VertexStepMode::Instance,
            vec![VertexFormat::Float32x4; length],
        )],
        Proxy::Quad | Proxy::Annulus => Vec::new(),
    };
    let id = queue.render(RenderPipelineDescriptor {
        label: Some(M::SHADER.into()),
        layout: vec![view_layout(), layout.clone()],
        vertex: VertexState { shader: shaders.get(M::SHADER), buffers, ..default() },
        primitive: PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..default() },
        fragment: Some(FragmentState {
            shader: shaders.get(M::SHADER),
            targets: vec![Some(ColorTargetState {
                blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                ..SCENE_FORMAT.into()
            })],
            ..default()
        }),
        ..default()
    });
    commands.insert_resource(MaterialPipeline::<M> { id, layout, visible: Vec::new() });
}

fn extract_materials<M: Material>(
    materials: Extract<Query<(&M, Option<&Instances>, &InheritedVisibility)>>,
    mut pipeline: ResMut<MaterialPipeline<M>>,
) {
    let visible = materials.iter().filter(|(.., visibility)| visibility.get());
    pipeline.visible.clear();
    pipeline
        .visible
        .extend(visible.map(|(material, instances, _)| (material.clone(), instances.cloned())));
}

fn prepare_draws<M: Material>(
    pipeline: Res<MaterialPipeline<M>>,
    device: Res<RenderDevice>,
    cache: Res<PipelineCache>,
    buffers: Res<RenderAssets<GpuShaderBuffer>>,
    mut param: StaticSystemParam<M::Param>,
    mut draws: ResMut<Draws>,
) {
    let mut draw = |material: &M, instances: &Option<Instances>| {
        let bindings =
            material.as_bind_group(&pipeline.layout, &device, &cache, &mut param).ok()?;
        Some(Draw {
            layer: M::LAYER,
            pipeline: cache.get_render_pipeline(pipeline.id)?.clone(),
            bind_group: bindings.bind_group,
            vertices: if M::PROXY == Proxy::Annulus { 98 } else { 4 },
            instances: match instances {
                Some(Instances { buffer, count }) => {
                    Some((buffers.get(buffer)?.buffer.clone(), *count))
                }
                None => None,
            },
        })
    };
    draws.extend(
        pipeline.visible.iter().filter_map(|(material, instances)| draw(material, instances)),
    );
}
