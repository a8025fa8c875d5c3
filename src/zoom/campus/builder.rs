//! Makes a mesh out of flat faces.

use bevy::{prelude::*, render::storage::ShaderBuffer};

use crate::frame::Geometry;

/// What a face is made of. `finishes.wgsl` knows them by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Arcade,
    Hall,
    Shaft,
    Mosaic,
    Stone,
    Tiles,
    Lawn,
    Asphalt,
    Paving,
    Flowers,
    Timber,
    Glass,
    /// Stands in for the room while that is too far off to be drawn.
    Pane,
    Stucco,
    Lamp,
}

/// Faces so far, as `Vertex`es of `building.wgsl`.
#[derive(Default)]
pub struct Builder {
    /// From 0 to 1. It varies the faces that are added from now on.
    pub tint: f32,
    vertices: Vec<[Vec4; 3]>,
    indices: Vec<u32>,
}

impl Builder {
    /// A convex face, anticlockwise from outside. Its pattern is measured in `cell`s from its first
    /// corner, along its first edge and square to that.
    pub fn patterned(&mut self, finish: Finish, corners: &[Vec3], cell: Vec2) {
        let along = (corners[1] - corners[0]).normalize();
        let normal = along.cross(corners[2] - corners[0]).normalize();
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.iter().map(|corner| {
            let offset = *corner - corners[0];
            let uv = Vec2::new(offset.dot(along), offset.dot(normal.cross(along))) / cell;
            [corner.extend(f32::from(finish as u8)), normal.extend(self.tint), (uv, cell).into()]
        }));
        self.indices.extend(
            (first + 2..self.vertices.len() as u32).flat_map(|last| [first, last - 1, last]),
        );
    }

    /// A face whose pattern is measured in metres.
    pub fn face(&mut self, finish: Finish, corners: &[Vec3]) {
        self.patterned(finish, corners, Vec2::ONE);
    }

    /// The faces between two outlines that have the same number of corners, from `low` up to
    /// `high`. Each face has a whole number of cells that are about `bay` wide.
    pub fn loft(&mut self, finish: Finish, low: &[Vec3], high: &[Vec3], bay: Option<Vec2>) {
        for (from, to) in (0..low.len()).map(|index| (index, (index + 1) % low.len())) {
            let width = low[from].distance(low[to]);
            let cell =
                bay.map_or(Vec2::ONE, |bay| bay.with_x(width / (width / bay.x).round().max(1.0)));
            self.patterned(finish, &[low[from], low[to], high[to], high[from]], cell);
        }
    }

    /// An upright box between two corners.
    pub fn block(&mut self, finish: Finish, from: Vec3, to: Vec3) {
        let plan = Rect::from_corners(from.xy(), to.xy());
        let [mut low, high] =
            [from.z.min(to.z), from.z.max(to.z)].map(|height| outline(plan, height));
        self.loft(finish, &low, &high, None);
        self.face(finish, &high);
        low.reverse();
        self.face(finish, &low);
    }

    pub fn upload(&self, buffers: &mut Assets<ShaderBuffer>) -> Geometry {
        Geometry::new(buffers, &self.vertices, &self.indices)
    }
}

/// The corners of `plan` at `height`, anticlockwise from above.
pub fn outline(plan: Rect, height: f32) -> [Vec3; 4] {
    [plan.min, plan.min.with_x(plan.max.x), plan.max, plan.max.with_x(plan.min.x)]
        .map(|corner| corner.extend(height))
}

/// An ellipse with `sides` sides at `height`, anticlockwise from above.
pub fn ellipse(centre: Vec2, radii: Vec2, height: f32, sides: u32) -> Vec<Vec3> {
    let corner =
        |index| Vec2::from_angle((index as f32 + 0.5) * std::f32::consts::TAU / sides as f32);
    (0..sides).map(|index| (centre + radii * corner(index)).extend(height)).collect()
}

#[cfg(test)]
crate::checks::same_in_wgsl! {
    "campus/finishes.wgsl":
        FINISH_ARCADE = Finish::Arcade as u32, FINISH_HALL = Finish::Hall as u32,
        FINISH_SHAFT = Finish::Shaft as u32, FINISH_MOSAIC = Finish::Mosaic as u32,
        FINISH_STONE = Finish::Stone as u32, FINISH_TILES = Finish::Tiles as u32,
        FINISH_LAWN = Finish::Lawn as u32, FINISH_ASPHALT = Finish::Asphalt as u32,
        FINISH_PAVING = Finish::Paving as u32, FINISH_FLOWERS = Finish::Flowers as u32,
        FINISH_TIMBER = Finish::Timber as u32, FINISH_GLASS = Finish::Glass as u32,
        FINISH_PANE = Finish::Pane as u32, FINISH_STUCCO = Finish::Stucco as u32;
}
