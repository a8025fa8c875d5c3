//! Pixels read back from the GPU.

use bevy::{
    prelude::*,
    render::{render_resource::TextureUsages, renderer::RenderDevice},
};

use crate::frame::gpu::{PICTURE_FORMAT, render_target};

/// Pixels read back from the GPU.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// The picture's width and height in pixels.
    pub size: UVec2,
    /// Its RGBA bytes, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// The keyword of the PNG text chunk that holds a picture's link. People keep their pictures.
    pub const LINK_KEYWORD: &str = "Comment";

    /// An image for a camera to draw into, that can be read back.
    pub fn target(size: UVec2) -> Image {
        let mut image = render_target(size, PICTURE_FORMAT);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        image
    }

    /// The bytes from one row to the next in a buffer that a texture is copied to.
    pub fn stride(size: UVec2) -> usize {
        RenderDevice::align_copy_bytes_per_row(4 * size.x as usize)
    }

    /// Reads such a buffer.
    pub fn from_copy(size: UVec2, bytes: &[u8]) -> Self {
        let rows = bytes.chunks(Self::stride(size));
        let rows: Vec<_> = rows.map(|row| &row.as_chunks().0[..size.x as usize]).collect();
        Self { size, pixels: rows.concat() }
    }

    /// A PNG file, with `link` in it.
    pub fn png(&self, link: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        // A browser does this between two frames.
        if cfg!(target_arch = "wasm32") {
            encoder.set_compression(png::Compression::Fast);
        }
        let colours: Vec<_> = self.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        (encoder.add_text_chunk(Self::LINK_KEYWORD.into(), link.into()))
            .and_then(|()| encoder.write_header()?.write_image_data(&colours))
            .expect("a link is ASCII, and a vector grows to fit");
        bytes
    }
}
