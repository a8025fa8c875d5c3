//! Small tables that are worked out on the CPU, for shaders to look things up in.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use half::f16;

/// A square texture of `values`, row by row. They are half floats, which every GPU can interpolate.
pub fn table(side: u32, values: &[f16]) -> Image {
    let image = Image::new(
        Extent3d { width: side, height: side, ..default() },
        TextureDimension::D2,
        values.iter().flat_map(|value| value.to_le_bytes()).collect(),
        TextureFormat::R16Float,
        RenderAssetUsages::RENDER_WORLD,
    );
    Image { sampler: ImageSampler::linear(), ..image }
}
