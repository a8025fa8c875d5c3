//! The meshes that ground is drawn on: rings round the point below the ship, out to the skyline.

use bevy::{prelude::*, render::storage::ShaderBuffer};

use crate::frame::Geometry;

/// A polar grid. Each vertex has only its turn from -1 to 1 and its ring, and `mesh.wgsl` does the rest.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// Its columns and rings.
    pub size: UVec2,
}

impl Grid {
    pub const SMOOTH: Self = Self { size: UVec2::new(128, 44) };
    pub const RUGGED: Self = Self { size: UVec2::new(224, 72) };

    /// The triangles come from the skyline inwards, so that nearer ground covers further ground without a depth
    /// buffer. First of all comes a fringe that smooths the skyline, whose edges are rings -2 and -1.
    pub fn geometry(self, buffers: &mut Assets<ShaderBuffer>) -> Geometry {
        let size = self.size.as_vec2();
        Geometry::parted_grid(buffers, self.size + UVec2::Y * 2, Some(1), |cell| {
            let ring = if cell.y < 2 { cell.y as f32 - 2.0 } else { size.y + 2.0 - cell.y as f32 };
            Vec4::new(2.0 * cell.x as f32 / size.x - 1.0, ring, 0.0, 0.0)
        })
    }
}
