//! Turns each visible material into a draw call.

use std::marker::PhantomData;

use bevy::{
    ecs::{query::QueryData, system::StaticSystemParam},
    prelude::*,
    render::{
        Extract, Render, RenderApp, RenderSystems, render_asset::RenderAssets, render_resource::*,
        renderer::RenderDevice, storage::GpuShaderBuffer, texture::GpuImage,
    },
};

use super::{
    Distance, Geometry, Instances, Material, Proxy, Quads,
    quads::{ROW_INDICES, RowIndices, quads_layout},
    specialize,
};
use crate::frame::{
    gpu::{Half, PipelineQueue, Queued, Shaders},
    render::{Compositing, Draw, Draws, RenderPhase},
};

const RIBBON_QUADS: u32 = 48;
const THREAD_QUADS: u32 = 256;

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
            .add_systems(M::HALF.startup(), init_pipeline::<M>)
            .add_systems(
                ExtractSchedule,
                extract_materials::<M>.run_if(resource_exists::<MaterialPipeline<M>>),
            )
            .add_systems(
                Render,
                prepare_draws::<M>.in_set(RenderSystems::PrepareBindGroups).run_if(has_draws::<M>),
            );
    }
}

/// What else of its entity a material is drawn with.
#[derive(QueryData)]
struct Parts {
    visibility: &'static InheritedVisibility,
    half: Option<&'static Half>,
    distance: Option<&'static Distance>,
    instances: Option<&'static Instances>,
    geometry: Option<&'static Geometry>,
    quads: Option<&'static Quads>,
}

#[derive(PartialEq)]
struct Extracted<M> {
    material: M,
    phase: RenderPhase,
    distance: f32,
    instances: Option<Instances>,
    geometry: Option<Geometry>,
    quads: Option<Quads>,
}

#[derive(Resource)]
struct MaterialPipeline<M: Material> {
    variants: Vec<Queued<CachedRenderPipelineId>>,
    enlarging: Option<Queued<CachedRenderPipelineId>>,
    layout: BindGroupLayoutDescriptor,
    visible: Vec<Extracted<M>>,
}

fn init_pipeline<M: Material>(
    mut commands: Commands,
    device: Res<RenderDevice>,
    mut queue: PipelineQueue,
    shaders: Res<Shaders>,
) {
    let layout = M::bind_group_layout_descriptor(&device);
    let descriptor = |entry_point| specialize::descriptor::<M>(&shaders, &layout, entry_point);
    let variants = M::VARIANTS.iter().map(|name| queue.render(descriptor(name))).collect();
    let enlarging =
        M::IS_SOFT.then(|| queue.render(specialize::enlarging(&shaders, descriptor(""))));
    commands.insert_resource(MaterialPipeline::<M> {
        variants,
        enlarging,
        layout,
        visible: Vec::new(),
    });
}

fn extract_materials<M: Material>(
    materials: Extract<Query<(&M, Parts)>>,
    compositing: Extract<Res<Compositing>>,
    mut pipeline: ResMut<MaterialPipeline<M>>,
    mut draws: ResMut<Draws>,
) {
    let is_voyage_seen = compositing.pinhole.is_none() || compositing.monitor.is_some();
    let extract = |(material, parts): (&M, PartsItem)| {
        let phase = M::LAYER.phase(parts.half.copied().unwrap_or(M::HALF));
        (parts.visibility.get() && (is_voyage_seen || phase > RenderPhase::Near)).then(|| {
            Extracted {
                material: material.clone(),
                phase,
                distance: parts.distance.map_or(0.0, |distance| distance.0),
                instances: parts.instances.cloned(),
                geometry: parts.geometry.cloned(),
                quads: parts.quads.cloned(),
            }
        })
    };
    let visible: Vec<_> = materials.iter().filter_map(extract).collect();
    if visible != pipeline.visible {
        visible.iter().chain(&pipeline.visible).for_each(|each| draws.revise(each.phase));
        pipeline.visible = visible;
    }
}

fn has_draws<M: Material>(pipeline: Option<Res<MaterialPipeline<M>>>) -> bool {
    pipeline.is_some_and(|pipeline| !pipeline.visible.is_empty())
}

fn prepare_draws<M: Material>(
    pipeline: Res<MaterialPipeline<M>>,
    device: Res<RenderDevice>,
    cache: Res<PipelineCache>,
    (buffers, images): (Res<RenderAssets<GpuShaderBuffer>>, Res<RenderAssets<GpuImage>>),
    row: Res<RowIndices>,
    mut param: StaticSystemParam<M::Param>,
    mut draws: ResMut<Draws>,
) {
    let mut draw = |each: &Extracted<M>| {
        let (mut vertex_buffers, mut instances, mut indices, mut quads) =
            (Vec::new(), 1, None, None);
        if let Some(list) = &each.instances {
            let (buffer, count) = list.0.on_gpu(&buffers)?;
            vertex_buffers.push(buffer);
            instances = count;
        }
        let count = match M::PROXY {
            Proxy::Quad => strip_vertices(1),
            Proxy::Quads => {
                let image = images.get(&each.quads.as_ref()?.0)?;
                let entries = BindGroupEntries::single(&image.texture_view);
                quads = Some(device.create_bind_group(
                    "quads",
                    &cache.get_bind_group_layout(&quads_layout()),
                    &entries,
                ));
                (instances, indices) = (image.size_2d().y, Some(row.clone()));
                ROW_INDICES
            }
            Proxy::Ribbon => strip_vertices(RIBBON_QUADS),
            Proxy::Thread => strip_vertices(THREAD_QUADS),
            Proxy::InstancedMesh(_) | Proxy::Mesh(_) => {
                let geometry = each.geometry.as_ref()?;
                let (buffer, count) = geometry.indices.on_gpu(&buffers)?;
                vertex_buffers.push(geometry.vertices.on_gpu(&buffers)?.0);
                indices = Some(buffer);
                count
            }
        };
        let bound = each.material.as_bind_group(&pipeline.layout, &device, &cache, &mut param);
        Some(Draw {
            phase: each.phase,
            layer: M::LAYER,
            distance: each.distance,
            pipeline: pipeline.variants[each.material.variant()].compiled(&cache)?.clone(),
            enlarging: pipeline.enlarging.as_ref().and_then(|it| it.compiled(&cache)).cloned(),
            bind_group: bound.ok()?.bind_group,
            count,
            instances,
            vertex_buffers,
            indices,
            extra: quads,
        })
    };
    draws.extend(pipeline.visible.iter().filter_map(&mut draw));
}

fn strip_vertices(quads: u32) -> u32 {
    2 * quads + 2
}

#[cfg(test)]
crate::checks::same_in_wgsl! {
    "lib/view.wgsl": RIBBON_QUADS = RIBBON_QUADS;
    "zoom/curve.wgsl": THREAD_QUADS = THREAD_QUADS;
}
