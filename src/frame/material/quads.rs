//! Many small quads in one instanced draw.
//!
//! An instance is a row of 128 quads, not one. A GPU cannot fill a wave with four vertices, and a
//! software driver spends longer starting an instance than drawing it: with one quad in each, the
//! stars and dust took seven eighths of a frame in Chromium's.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::{
        RenderApp, RenderStartup,
        render_resource::{binding_types::texture_2d, *},
        renderer::RenderDevice,
    },
};

const ROW: usize = 128;
const TEXELS_PER_QUAD: usize = 2;
const VERTICES_PER_QUAD: u32 = 4;
pub(super) const ROW_INDICES: u32 = 6 * ROW as u32;

/// The quads of a material whose proxy is [`Proxy::Quads`](super::Proxy::Quads). `quads.wgsl` reads them.
#[derive(Component, Clone, PartialEq)]
pub struct Quads(pub(super) Handle<Image>);

impl Quads {
    /// Uploads two vectors for each quad. There must be at least one.
    pub fn new(images: &mut Assets<Image>, quads: impl IntoIterator<Item = (Vec4, Vec3)>) -> Self {
        let mut texels: Vec<[Vec4; TEXELS_PER_QUAD]> =
            quads.into_iter().map(|(first, second)| [first, second.extend(1.0)]).collect();
        let rows = texels.len().div_ceil(ROW);
        texels.resize(rows * ROW, [texels[0][0], texels[0][1].with_w(0.0)]);
        let size =
            Extent3d { width: (TEXELS_PER_QUAD * ROW) as u32, height: rows as u32, ..default() };
        let (format, usage) = (TextureFormat::Rgba32Float, RenderAssetUsages::RENDER_WORLD);
        Self(images.add(Image::new(
            size,
            TextureDimension::D2,
            bytemuck::cast_slice(&texels).into(),
            format,
            usage,
        )))
    }
}

/// The corners of a row's triangles.
#[derive(Resource, Deref)]
pub(super) struct RowIndices(Buffer);

/// The layout of bind group 2, which holds the texture of quads.
pub(super) fn quads_layout() -> BindGroupLayoutDescriptor {
    let entry = texture_2d(TextureSampleType::Float { filterable: false });
    BindGroupLayoutDescriptor::new(
        "quads",
        &BindGroupLayoutEntries::single(ShaderStages::VERTEX, entry),
    )
}

pub(super) fn plugin(app: &mut App) {
    app.sub_app_mut(RenderApp).add_systems(
        RenderStartup,
        |mut commands: Commands, device: Res<RenderDevice>| {
            let indices: Vec<_> = (0..ROW as u32)
                .flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| VERTICES_PER_QUAD * quad + corner))
                .collect();
            let contents = bytemuck::cast_slice(&indices);
            let descriptor =
                BufferInitDescriptor { label: Some("quads"), contents, usage: BufferUsages::INDEX };
            commands.insert_resource(RowIndices(device.create_buffer_with_data(&descriptor)));
        },
    );
}

#[cfg(test)]
crate::checks::same_in_wgsl! {
    "lib/quads.wgsl": TEXELS_PER_QUAD = TEXELS_PER_QUAD, VERTICES_PER_QUAD = VERTICES_PER_QUAD;
}
