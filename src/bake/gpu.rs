//! The render world's side of the bake: a pipeline for each recipe and a pass for each slice.

use std::collections::HashMap;

use bevy::{
    core_pipeline::{FullscreenShader, schedule::camera_driver},
    prelude::*,
    render::{
        MainWorld, RenderApp, RenderStartup,
        render_asset::RenderAssets,
        render_resource::{
            binding_types::{sampler, texture_2d, texture_storage_2d, uniform_buffer_sized},
            *,
        },
        renderer::{RenderContext, RenderDevice, RenderGraph, RenderGraphSystems},
        texture::{FallbackImage, GpuImage},
    },
};

use super::{
    BakePath, FORMAT, Recipe, Slice, Slices,
    job::{WORKGROUP_SIDE, uniform_bytes},
};
use crate::frame::{Half, PipelineQueue, Queued, Shaders};

/// `Slice` in `slice.wgsl`.
#[derive(ShaderType)]
struct SliceUniform {
    size: UVec2,
    face: u32,
    first_row: u32,
    samples: u32,
    unused: UVec2,
}

enum PipelineId {
    Compute(Queued<CachedComputePipelineId>),
    Fragment(Queued<CachedRenderPipelineId>),
}

#[derive(Resource)]
struct BakePipelines {
    layout: BindGroupLayoutDescriptor,
    by_recipe: HashMap<Recipe, PipelineId>,
}

pub(super) fn plugin(app: &mut App) {
    app.sub_app_mut(RenderApp)
        .init_resource::<Slices>()
        .add_systems(RenderStartup, init_layout)
        .add_systems(ExtractSchedule, extract_slices)
        .add_systems(
            RenderGraph,
            bake_slices.in_set(RenderGraphSystems::Render).before(camera_driver),
        );
}

/// Registers a recipe, so that its pipeline compiles with the rest of `half`'s.
pub fn add_recipe(app: &mut App, half: Half, recipe: Recipe) {
    let shaders = app.world().resource::<Shaders>().clone();
    let mut assets = app.world_mut().resource_mut::<Assets<Shader>>();
    // WGSL has no function pointers, so the recipe is bound by an import.
    let [compute, fragment] = ["bake/compute.wgsl", "bake/fragment.wgsl"].map(|entry| {
        let [shared, entry_point] = ["bake/slice.wgsl", entry].map(|path| {
            assets.get(&shaders.get(path)).expect("embedded shaders are loaded").source.as_str()
        });
        let source = format!("#import {} as recipe\n{shared}{entry_point}", recipe.path());
        let defs = matches!(recipe, Recipe::Flat(_)).then(|| "FLAT".into()).into_iter().collect();
        assets.add(Shader::from_wgsl_with_defs(
            source,
            format!("{entry} for {}", recipe.path()),
            defs,
        ))
    });
    let queue_pipeline = move |device: Res<RenderDevice>,
                               fullscreen: Res<FullscreenShader>,
                               mut pipelines: ResMut<BakePipelines>,
                               mut queue: PipelineQueue| {
        let (label, layout) = (Some(recipe.path().into()), vec![pipelines.layout.clone()]);
        let id = match BakePath::of(&device) {
            BakePath::Compute => PipelineId::Compute(queue.compute(ComputePipelineDescriptor {
                label,
                layout,
                shader: compute.clone(),
                ..default()
            })),
            BakePath::Fragment => PipelineId::Fragment(queue.render(RenderPipelineDescriptor {
                label,
                layout,
                vertex: fullscreen.to_vertex_state(),
                fragment: Some(FragmentState {
                    shader: fragment.clone(),
                    targets: vec![Some(FORMAT.into())],
                    ..default()
                }),
                ..default()
            })),
        };
        pipelines.by_recipe.insert(recipe, id);
    };
    app.sub_app_mut(RenderApp).add_systems(half.startup(), queue_pipeline.after(init_layout));
}

fn init_layout(mut commands: Commands, device: Res<RenderDevice>) {
    let uniform = uniform_buffer_sized(false, None);
    let input = texture_2d(TextureSampleType::Float { filterable: true });
    let entries = (
        (0, uniform),
        (1, uniform),
        (3, input),
        (4, input),
        (5, sampler(SamplerBindingType::Filtering)),
        (2, texture_storage_2d(FORMAT, StorageTextureAccess::WriteOnly)),
    );
    // The fragment path has the face as an attachment instead.
    let (stage, count) = match BakePath::of(&device) {
        BakePath::Compute => (ShaderStages::COMPUTE, 6),
        BakePath::Fragment => (ShaderStages::FRAGMENT, 5),
    };
    let layout = BindGroupLayoutDescriptor::new(
        "bake",
        &BindGroupLayoutEntries::with_indices(stage, entries)[..count],
    );
    commands.insert_resource(BakePipelines { layout, by_recipe: default() });
}

fn extract_slices(mut main_world: ResMut<MainWorld>, mut slices: ResMut<Slices>) {
    slices.append(&mut main_world.resource_mut::<Slices>());
}

fn bake_slices(
    mut slices: ResMut<Slices>,
    pipelines: Res<BakePipelines>,
    (images, blank): (Res<RenderAssets<GpuImage>>, Res<FallbackImage>),
    (device, cache): (Res<RenderDevice>, Res<PipelineCache>),
    mut context: RenderContext,
) {
    for Slice { job, face, rows } in slices.drain(..) {
        let image = images.get(&job.target).expect("a target exists before its job");
        let face_view = image.texture.create_view(&TextureViewDescriptor {
            dimension: Some(TextureViewDimension::D2),
            base_mip_level: job.level,
            mip_level_count: Some(1),
            base_array_layer: face,
            array_layer_count: Some(1),
            ..default()
        });
        let (size, first_row, samples) = (job.size, rows.start, job.samples());
        let slice =
            uniform_bytes(&SliceUniform { size, face, first_row, samples, unused: UVec2::ZERO });
        let [slice, parameters] = [&slice[..], &job.parameters[..]].map(|contents| {
            device.create_buffer_with_data(&BufferInitDescriptor {
                label: None,
                contents,
                usage: BufferUsages::UNIFORM,
            })
        });
        let [first, second] = [0, 1].map(|index| {
            job.inputs.get(index).and_then(|input| images.get(input)).unwrap_or(&blank.d2)
        });
        let entries = BindGroupEntries::with_indices((
            (0, slice.as_entire_binding()),
            (1, parameters.as_entire_binding()),
            (3, &first.texture_view),
            (4, &second.texture_view),
            (5, &first.sampler),
            (2, &face_view),
        ));
        let entries = &entries[..pipelines.layout.entries.len()];
        let bind_group = device.create_bind_group(
            "bake",
            &cache.get_bind_group_layout(&pipelines.layout),
            entries,
        );

        let (encoder, label) = (context.command_encoder(), Some(job.recipe.path()));
        const COMPILED: &str = "slices are cut only once the pipelines are ready";
        match &pipelines.by_recipe[&job.recipe] {
            PipelineId::Compute(id) => {
                let mut pass =
                    encoder.begin_compute_pass(&ComputePassDescriptor { label, ..default() });
                pass.set_pipeline(id.compiled(&cache).expect(COMPILED));
                pass.set_bind_group(0, &bind_group, &[]);
                pass.dispatch_workgroups(
                    job.size.x / WORKGROUP_SIDE,
                    rows.len() as u32 / WORKGROUP_SIDE,
                    1,
                );
            }
            PipelineId::Fragment(id) => {
                let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
                    label,
                    color_attachments: &[Some(RenderPassColorAttachment {
                        view: &face_view,
                        depth_slice: None,
                        resolve_target: None,
                        ops: Operations { load: LoadOp::Load, store: StoreOp::Store },
                    })],
                    ..default()
                });
                pass.set_pipeline(id.compiled(&cache).expect(COMPILED));
                pass.set_bind_group(0, &bind_group, &[]);
                pass.set_scissor_rect(0, rows.start, job.size.x, rows.len() as u32);
                pass.draw(0..3, 0..1);
            }
        }
    }
}
