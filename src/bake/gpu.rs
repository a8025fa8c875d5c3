//! The render world's side of the bake: a pipeline for each recipe and a pass for each slice.

use std::collections::HashMap;

use bevy::{
    core_pipeline::{FullscreenShader, schedule::camera_driver},
    prelude::*,
    render::{
        MainWorld, RenderApp, RenderStartup,
        render_asset::RenderAssets,
        render_resource::{
            binding_types::{texture_storage_2d, uniform_buffer_sized},
            *,
        },
        renderer::{RenderContext, RenderDevice, RenderGraph, RenderGraphSystems},
        texture::GpuImage,
    },
};

use super::{BakePath, FORMAT, Recipe, Slice, Slices, job::WORKGROUP_SIDE};
use crate::frame::{PipelineQueue, Shaders};

/// Each recipe's two shaders. A device compiles one of them.
#[derive(Resource, Default)]
struct RecipeShaders(Vec<(Recipe, Handle<Shader>, Handle<Shader>)>);

#[derive(Clone, Copy)]
enum PipelineId {
    Compute(CachedComputePipelineId),
    Fragment(CachedRenderPipelineId),
}

#[derive(Resource)]
struct BakePipelines {
    layout: BindGroupLayoutDescriptor,
    by_recipe: HashMap<Recipe, PipelineId>,
}

pub(super) fn plugin(app: &mut App) {
    app.sub_app_mut(RenderApp)
        .init_resource::<RecipeShaders>()
        .init_resource::<Slices>()
        .add_systems(RenderStartup, init_pipelines)
        .add_systems(ExtractSchedule, extract_slices)
        .add_systems(
            RenderGraph,
            bake_slices.in_set(RenderGraphSystems::Render).before(camera_driver),
        );
}

/// Registers a recipe, so that its pipeline compiles at start-up.
pub fn add_recipe(app: &mut App, recipe: Recipe) {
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
    let render_world = app.sub_app_mut(RenderApp).world_mut();
    render_world.resource_mut::<RecipeShaders>().0.push((recipe, compute, fragment));
}

fn init_pipelines(
    mut commands: Commands,
    recipes: Res<RecipeShaders>,
    device: Res<RenderDevice>,
    mut pipelines: PipelineQueue,
    fullscreen: Res<FullscreenShader>,
) {
    let path = BakePath::of(&device);
    let uniform = uniform_buffer_sized(false, None);
    let face = texture_storage_2d(FORMAT, StorageTextureAccess::WriteOnly);
    let entries = match path {
        BakePath::Compute => {
            BindGroupLayoutEntries::sequential(ShaderStages::COMPUTE, (uniform, uniform, face))
                .to_vec()
        }
        BakePath::Fragment => {
            BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, (uniform, uniform)).to_vec()
        }
    };
    let layout = BindGroupLayoutDescriptor::new("bake", &entries);
    let queue = |(recipe, compute, fragment): &(Recipe, Handle<Shader>, Handle<Shader>)| {
        let (label, layout) = (Some(recipe.path().into()), vec![layout.clone()]);
        let id = match path {
            BakePath::Compute => {
                PipelineId::Compute(pipelines.compute(ComputePipelineDescriptor {
                    label,
                    layout,
                    shader: compute.clone(),
                    ..default()
                }))
            }
            BakePath::Fragment => {
                PipelineId::Fragment(pipelines.render(RenderPipelineDescriptor {
                    label,
                    layout,
                    vertex: fullscreen.to_vertex_state(),
                    fragment: Some(FragmentState {
                        shader: fragment.clone(),
                        targets: vec![Some(FORMAT.into())],
                        ..default()
                    }),
                    ..default()
                }))
            }
        };
        (*recipe, id)
    };
    let by_recipe = recipes.0.iter().map(queue).collect();
    commands.insert_resource(BakePipelines { layout, by_recipe });
}

fn extract_slices(mut main_world: ResMut<MainWorld>, mut slices: ResMut<Slices>) {
    slices.append(&mut main_world.resource_mut::<Slices>());
}

fn bake_slices(
    mut slices: ResMut<Slices>,
    pipelines: Res<BakePipelines>,
    images: Res<RenderAssets<GpuImage>>,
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
        // `Slice` in `slice.wgsl`.
        let slice = [job.size.x, job.size.y, face, rows.start, job.samples(), 0, 0, 0];
        let [slice, parameters] = [bytemuck::bytes_of(&slice), &job.parameters].map(|contents| {
            device.create_buffer_with_data(&BufferInitDescriptor {
                label: None,
                contents,
                usage: BufferUsages::UNIFORM,
            })
        });
        let entries = BindGroupEntries::sequential((
            slice.as_entire_binding(),
            parameters.as_entire_binding(),
            &face_view,
        ));
        // The fragment path has the face as an attachment instead.
        let entries = &entries[..pipelines.layout.entries.len()];
        let bind_group = device.create_bind_group(
            "bake",
            &cache.get_bind_group_layout(&pipelines.layout),
            entries,
        );

        let (encoder, label) = (context.command_encoder(), Some(job.recipe.path()));
        const COMPILED: &str = "slices are cut only once the pipelines are ready";
        match pipelines.by_recipe[&job.recipe] {
            PipelineId::Compute(id) => {
                let mut pass =
                    encoder.begin_compute_pass(&ComputePassDescriptor { label, ..default() });
                pass.set_pipeline(cache.get_compute_pipeline(id).expect(COMPILED));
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
                pass.set_pipeline(cache.get_render_pipeline(id).expect(COMPILED));
                pass.set_bind_group(0, &bind_group, &[]);
                pass.set_scissor_rect(0, rows.start, job.size.x, rows.len() as u32);
                pass.draw(0..3, 0..1);
            }
        }
    }
}
