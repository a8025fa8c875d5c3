//! Bakes cube maps on the GPU, a slice each frame.
//!
//! An entity with a [`Bake`] has a list of [`Job`]s done in order. A job fills one mip level of a
//! cube map by calling a [`Recipe`], a WGSL function, for each texel. Despawning the entity cancels
//! what is left. This module knows nothing of planets.
//!
//! The recipe is called from a compute shader, or from a fragment shader where there are none
//! (WebGL2). Jobs never read their target: each level is baked from the recipe itself, which WebGL2
//! allows and which lets the coarse levels come first.

mod gpu;
mod job;

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::{render_resource::*, renderer::RenderDevice},
};

pub use gpu::add_recipe;
pub use job::{Bake, BakeBudget, Job, Recipe, Slice};

use crate::{
    frame::Pipelines,
    moment::{FrameSystems, Step},
};

/// The one 8-bit format that is both a storage texture and a render target everywhere.
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// Which entry point calls the recipes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BakePath {
    /// A compute shader that writes a storage texture.
    Compute,
    /// A fragment shader that draws into the face.
    Fragment,
}

impl BakePath {
    /// The path that `device` takes.
    pub fn of(device: &RenderDevice) -> Self {
        match device.limits().max_storage_textures_per_shader_stage {
            0 => Self::Fragment,
            _ => Self::Compute,
        }
    }
}

/// An empty cube map that jobs can fill.
pub fn cube_map(device: &RenderDevice, side: u32, levels: u32) -> Image {
    let size = Extent3d { width: side, height: side, depth_or_array_layers: 6 };
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, FORMAT, RenderAssetUsages::RENDER_WORLD);
    image.texture_descriptor.mip_level_count = levels;
    image.texture_descriptor.usage |= match BakePath::of(device) {
        BakePath::Compute => TextureUsages::STORAGE_BINDING,
        BakePath::Fragment => TextureUsages::RENDER_ATTACHMENT,
    };
    image.texture_view_descriptor =
        Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::Cube), ..default() });
    image.sampler = ImageSampler::linear();
    image
}

/// The slices chosen for this frame, on their way to the render world.
#[derive(Resource, Default, Deref, DerefMut)]
struct Slices(Vec<Slice>);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<BakeBudget>()
        .init_resource::<Slices>()
        .add_systems(Update, cut_slices.in_set(FrameSystems::Bake).run_if(Pipelines::ready))
        .add_plugins(gpu::plugin);
}

/// Spends the frame's budget on the bake with the nearest deadline.
fn cut_slices(
    mut bakes: Query<&mut Bake>,
    budget: Res<BakeBudget>,
    step: Res<Step>,
    mut slices: ResMut<Slices>,
) {
    let unfinished = bakes.iter_mut().filter(|bake| !bake.is_done());
    if let Some(mut bake) = unfinished.min_by(|a, b| a.deadline_s.total_cmp(&b.deadline_s)) {
        slices.extend(bake.cut(*budget, **step));
    }
}
