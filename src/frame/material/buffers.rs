//! The vertex data that some materials are drawn with.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::{
        render_asset::RenderAssets,
        render_resource::{Buffer, BufferUsages},
        storage::{GpuShaderBuffer, ShaderBuffer},
    },
};

/// A list that is uploaded once, and freed with its last handle.
#[derive(Clone, PartialEq)]
pub(super) struct List {
    buffer: Handle<ShaderBuffer>,
    count: u32,
}

impl List {
    fn new<T: bytemuck::Pod>(
        buffers: &mut Assets<ShaderBuffer>,
        items: &[T],
        usage: BufferUsages,
    ) -> Self {
        let mut buffer =
            ShaderBuffer::new(bytemuck::cast_slice(items), RenderAssetUsages::RENDER_WORLD);
        buffer.buffer_description.usage = usage;
        Self { buffer: buffers.add(buffer), count: items.len() as u32 }
    }

    pub fn on_gpu(&self, buffers: &RenderAssets<GpuShaderBuffer>) -> Option<(Buffer, u32)> {
        Some((buffers.get(&self.buffer)?.buffer.clone(), self.count))
    }
}

/// The per-instance data of an instanced mesh.
#[derive(Component, Clone, PartialEq)]
pub struct Instances(pub(super) List);

impl Instances {
    /// Uploads `instances`, each an array of `Vec4`s.
    pub fn new<T: bytemuck::Pod>(buffers: &mut Assets<ShaderBuffer>, instances: &[T]) -> Self {
        Self(List::new(buffers, instances, BufferUsages::VERTEX))
    }
}

/// The triangles of a mesh material.
#[derive(Component, Clone, PartialEq)]
pub struct Geometry {
    pub(super) vertices: List,
    pub(super) indices: List,
}

impl Geometry {
    /// A sheet of `size` cells, whose triangles come row by row. `vertex` makes the corner at a column and a row.
    pub fn grid(
        buffers: &mut Assets<ShaderBuffer>,
        size: UVec2,
        vertex: impl Fn(UVec2) -> Vec4,
    ) -> Self {
        Self::parted_grid(buffers, size, None, vertex)
    }

    /// The same, with the row of cells at `gap` left out.
    pub fn parted_grid(
        buffers: &mut Assets<ShaderBuffer>,
        size: UVec2,
        gap: Option<u32>,
        vertex: impl Fn(UVec2) -> Vec4,
    ) -> Self {
        let stride = size.x + 1;
        let vertices = (0..stride * (size.y + 1))
            .map(|index| vertex(UVec2::new(index % stride, index / stride)));
        let cells = (0..stride * size.y)
            .filter(|first| first % stride < size.x && Some(first / stride) != gap);
        let indices = cells
            .flat_map(|first| [0, 1, stride, stride, 1, stride + 1].map(|corner| first + corner));
        Self::new(buffers, &Vec::from_iter(vertices), &Vec::from_iter(indices))
    }

    /// Uploads `vertices`, each an array of `Vec4`s, and the corners of their triangles.
    pub fn new<T: bytemuck::Pod>(
        buffers: &mut Assets<ShaderBuffer>,
        vertices: &[T],
        indices: &[u32],
    ) -> Self {
        Self {
            vertices: List::new(buffers, vertices, BufferUsages::VERTEX),
            indices: List::new(buffers, indices, BufferUsages::INDEX),
        }
    }
}
