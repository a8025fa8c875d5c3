//! Materials: components that are drawn with a shader of their own.
//!
//! As with `bevy_pbr`'s trait of the same name, a material derives [`AsBindGroup`] and names a
//! shader. Unlike that one it is a component, since each is posed anew every frame; it usually
//! makes its own vertices, since most shapes are flat proxies; and it may be instanced.

use std::marker::PhantomData;

use bevy::{
    ecs::system::StaticSystemParam,
    mesh::VertexBufferLayout,
    prelude::*,
    render::{
        Extract, Render, RenderApp, RenderStartup, RenderSystems, render_asset::RenderAssets,
        render_resource::*, renderer::RenderDevice, storage::GpuShaderBuffer,
    },
};

use super::{
    Geometry, Instances, PipelineQueue, Shaders,
    passes::{DEPTH_FORMAT, Draw, Draws, SCENE_FORMAT, view_layout},
};

/// The order of drawing, back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// The galactic band.
    Backdrop,
    /// Stars at infinity.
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

/// What a material's vertex shader is run on. `view.wgsl` has helpers for the flat shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proxy {
    /// One quad.
    Quad,
    /// A ribbon of 48 quads, such as the band between two circles.
    Ribbon,
    /// A quad for each of the entity's [`Instances`], which are this many `vec4`s long.
    InstancedQuads(usize),
    /// The entity's [`Geometry`] for each of its instances, with a depth buffer. The position and
    /// normal are at locations 0 and 1, and the instance follows.
    InstancedMesh(usize),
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

/// How far a body is from the camera. Bodies are drawn from far to near, each with all its layers.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Distance(pub f32);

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

/// What else of its entity a material is drawn with.
type Parts = (Option<Distance>, Option<Instances>, Option<Geometry>);
type PartsQuery =
    (Option<&'static Distance>, Option<&'static Instances>, Option<&'static Geometry>);

#[derive(Resource)]
struct MaterialPipeline<M: Material> {
    id: CachedRenderPipelineId,
    layout: BindGroupLayoutDescriptor,
    visible: Vec<(M, Parts)>,
}

fn init_pipeline<M: Material>(
    mut commands: Commands,
    device: Res<RenderDevice>,
    mut queue: PipelineQueue,
    shaders: Res<Shaders>,
) {
    let layout = M::bind_group_layout_descriptor(&device);
    let vectors = |mode, count| {
        VertexBufferLayout::from_vertex_formats(mode, vec![VertexFormat::Float32x4; count])
    };
    let buffers = match M::PROXY {
        Proxy::Quad | Proxy::Ribbon => Vec::new(),
        Proxy::InstancedQuads(length) => vec![vectors(VertexStepMode::Instance, length)],
        Proxy::InstancedMesh(length) => {
            vec![
                vectors(VertexStepMode::Instance, length).offset_locations_by(2),
                vectors(VertexStepMode::Vertex, 2),
            ]
        }
    };
    let is_mesh = matches!(M::PROXY, Proxy::InstancedMesh(_));
    let id = queue.render(RenderPipelineDescriptor {
        label: Some(M::SHADER.into()),
        layout: vec![view_layout(), layout.clone()],
        vertex: VertexState { shader: shaders.get(M::SHADER), buffers, ..default() },
        primitive: match is_mesh {
            true => PrimitiveState { cull_mode: Some(Face::Back), ..default() },
            false => PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..default() },
        },
        depth_stencil: is_mesh.then(|| DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(CompareFunction::Greater),
            stencil: default(),
            bias: default(),
        }),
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
    materials: Extract<Query<(&M, PartsQuery, &InheritedVisibility)>>,
    mut pipeline: ResMut<MaterialPipeline<M>>,
) {
    let visible = materials.iter().filter(|(.., visibility)| visibility.get());
    pipeline.visible.clear();
    pipeline.visible.extend(visible.map(|(material, (distance, instances, geometry), _)| {
        (material.clone(), (distance.copied(), instances.cloned(), geometry.cloned()))
    }));
}

fn prepare_draws<M: Material>(
    pipeline: Res<MaterialPipeline<M>>,
    device: Res<RenderDevice>,
    cache: Res<PipelineCache>,
    buffers: Res<RenderAssets<GpuShaderBuffer>>,
    mut param: StaticSystemParam<M::Param>,
    mut draws: ResMut<Draws>,
) {
    let mut draw = |(material, (distance, instances, geometry)): &(M, Parts)| {
        let (vertices, mesh) = match M::PROXY {
            Proxy::Quad | Proxy::InstancedQuads(_) => (4, None),
            Proxy::Ribbon => (98, None),
            Proxy::InstancedMesh(_) => {
                let Geometry { vertices, indices } = geometry.as_ref()?;
                let (indices, count) = indices.on_gpu(&buffers)?;
                (count, Some((vertices.on_gpu(&buffers)?.0, indices)))
            }
        };
        Some(Draw {
            layer: M::LAYER,
            distance: distance.unwrap_or_default().0,
            pipeline: cache.get_render_pipeline(pipeline.id)?.clone(),
            bind_group: material
                .as_bind_group(&pipeline.layout, &device, &cache, &mut param)
                .ok()?
                .bind_group,
            vertices,
            mesh,
            instances: match instances {
                Some(instances) => Some(instances.0.on_gpu(&buffers)?),
                None => None,
            },
        })
    };
    draws.extend(pipeline.visible.iter().filter_map(&mut draw));
}
