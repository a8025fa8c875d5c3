//! The one shape that the room is made of, and its place in the map of baked light.

use std::ops::Range;

use bevy::{
    prelude::*,
    render::{render_resource::ShaderType, storage::ShaderBuffer},
};

use crate::{bodies::srgb, frame::Geometry};

pub const ATLAS: UVec2 = UVec2::new(1024, 1536);
/// How a block's six faces are laid out in the atlas.
const CELLS: UVec2 = UVec2::new(3, 2);
/// As many as fit the least uniform buffer that WebGL2 allows.
const MOST_BLOCKS: usize = 200;
const TEXELS_PER_METRE: f32 = 105.0;
/// Smaller blocks cast no shadow unless they are told to.
const CASTS_FROM_M: f32 = 0.035;

/// How a block is drawn. `block.wgsl` knows them by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Paint,
    /// The room itself, seen from inside.
    Shell,
    Wood,
    Cloth,
    Rug,
    Spine,
    Poster,
    Keys,
    Shade,
    Bulb,
    Screen,
    /// Only casts a shadow, in place of many small blocks.
    Unseen,
}

/// A box with rounded edges.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    centre: Vec3,
    half: Vec3,
    /// The radius of its edges along each axis.
    round: Vec3,
    /// How much wider its top is than its middle.
    taper: f32,
    rotation: Quat,
    colour: Vec3,
    finish: Finish,
    casts: bool,
}

impl Block {
    /// A bevelled box with `foot` at the middle of its underside.
    pub fn standing(foot: [f32; 3], size: [f32; 3], colour: u32) -> Self {
        let half = Vec3::from(size) / 2.0;
        Self {
            centre: Vec3::from(foot) + Vec3::Y * half.y,
            half,
            round: half.min(Vec3::splat(0.006)),
            taper: 0.0,
            rotation: Quat::IDENTITY,
            colour: srgb(colour),
            finish: Finish::Paint,
            casts: size.iter().filter(|side| **side > CASTS_FROM_M).count() >= 2
                && half.max_element() > CASTS_FROM_M,
        }
    }

    /// An upright cylinder.
    pub fn cylinder(foot: [f32; 3], width: f32, height: f32, colour: u32) -> Self {
        let block = Self::standing(foot, [width, height, width], colour);
        Self { round: block.half.with_y(block.round.y), ..block }
    }

    pub fn rounded(self, radius: f32) -> Self {
        Self { round: self.half.min(Vec3::splat(radius)), ..self }
    }

    pub fn tapered(self, taper: f32) -> Self {
        Self { taper, ..self }
    }

    /// Turned about the middle of its underside: about Y, then X, then Z.
    pub fn turned(self, yaw: f32, pitch: f32, roll: f32) -> Self {
        let (rotation, up) =
            (Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll), Vec3::Y * self.half.y);
        Self { rotation, centre: self.centre - up + rotation * up, ..self }
    }

    pub fn made_of(self, finish: Finish) -> Self {
        Self { finish, ..self }
    }

    pub fn casting(self, casts: bool) -> Self {
        Self { casts, ..self }
    }

    /// The side of the square that each of its six faces has in the map.
    fn cell(&self) -> u32 {
        let sides = 2.0 * self.half;
        let largest_face = sides.element_product() / sides.min_element();
        let [least, most] = match self.finish {
            Finish::Unseen | Finish::Screen | Finish::Bulb => [4.0; 2],
            Finish::Shell => [8.0, 256.0],
            Finish::Cloth | Finish::Rug | Finish::Poster => [8.0, 56.0],
            _ => [8.0, 85.0],
        };
        (largest_face.sqrt() * TEXELS_PER_METRE).clamp(least, most) as u32
    }
}

/// `Block` in `block.wgsl`, which says what each `w` holds.
#[derive(ShaderType, Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct PackedBlock {
    centre: Vec4,
    half: Vec4,
    rotation: Vec4,
    round: Vec4,
    colour: Vec4,
}

/// `Layout` in `lighting.wgsl`. Those blocks that cast shadows come first.
#[derive(ShaderType)]
pub struct Layout {
    count: u32,
    casters: u32,
    blocks: [PackedBlock; MOST_BLOCKS],
}

impl Layout {
    /// Gives each block three cells by two of the map, on shelves from the largest down.
    pub fn new(mut blocks: Vec<Block>) -> Self {
        blocks.sort_by_key(|block| std::cmp::Reverse(block.cell()));
        let (mut corner, mut shelf_top) = (UVec2::ZERO, 0);
        let mut place = |block: &Block| {
            let size = CELLS * block.cell();
            if corner.x + size.x > ATLAS.x {
                corner = UVec2::new(0, shelf_top);
            }
            shelf_top = shelf_top.max(corner.y + size.y);
            assert!(shelf_top <= ATLAS.y, "the furniture has outgrown its map");
            corner.x += size.x;
            (corner.y * ATLAS.x + corner.x - size.x) as f32
        };
        let mut placed: Vec<_> = blocks.iter().map(|block| (block, place(block))).collect();
        placed.sort_by_key(|(block, _)| !block.casts);

        let casters = blocks.iter().filter(|block| block.casts).count() as u32;
        let mut layout =
            Self { count: blocks.len() as u32, casters, blocks: [default(); MOST_BLOCKS] };
        for (index, (block, texel)) in placed.into_iter().enumerate() {
            layout.blocks[index] = PackedBlock {
                centre: block.centre.extend(block.taper),
                half: block.half.extend(f32::from(block.finish as u8)),
                rotation: block.rotation.into(),
                round: block.round.extend(block.cell() as f32),
                colour: block.colour.extend(texel),
            };
        }
        layout
    }

    /// The blocks that have one of `finishes`.
    pub fn instances(&self, finishes: &[Finish]) -> Vec<PackedBlock> {
        let all = self.blocks[..self.count as usize].iter().copied();
        all.filter(|block| finishes.iter().any(|finish| block.half.w == f32::from(*finish as u8)))
            .collect()
    }
}

/// A grid for each of `faces`, of six. A vertex has its corner of the cube and its face, and then how many edge radii in from
/// that corner it lies along each axis.
pub fn mesh(buffers: &mut Assets<ShaderBuffer>, faces: Range<u32>) -> Geometry {
    // Steps of 15° round an edge.
    const STOPS: [(f32, f32); 8] = [
        (-1.0, 0.0),
        (-1.0, 0.423),
        (-1.0, 0.732),
        (-1.0, 1.0),
        (1.0, 1.0),
        (1.0, 0.732),
        (1.0, 0.423),
        (1.0, 0.0),
    ];
    let vertex = |index: usize| {
        let (face, u, v) = (index / 64, STOPS[index % 8], STOPS[index / 8 % 8]);
        let side = [1.0, -1.0][face % 2];
        let onto_face = |mut parts: [f32; 3]| {
            parts.rotate_right(face / 2);
            Vec3::from(parts)
        };
        [
            onto_face([side, u.0 * side, v.0]).extend(face as f32),
            onto_face([0.0, u.1, v.1]).extend(0.0),
        ]
    };
    let quads =
        (64 * faces.start..64 * faces.end).filter(|index| index % 8 < 7 && index / 8 % 8 < 7);
    let indices: Vec<_> =
        quads.flat_map(|first| [0, 1, 9, 0, 9, 8].map(|step| first + step)).collect();
    Geometry::new(buffers, &(0..6 * 64).map(vertex).collect::<Vec<_>>(), &indices)
}

#[cfg(test)]
crate::checks::same_in_wgsl! {
    "room/lighting.wgsl": MOST_BLOCKS = MOST_BLOCKS;
    "room/block.wgsl":
        ATLAS = ATLAS, CELLS = CELLS, FINISH_SHELL = Finish::Shell as u32,
        FINISH_RUG = Finish::Rug as u32, FINISH_SPINE = Finish::Spine as u32,
        FINISH_POSTER = Finish::Poster as u32, FINISH_KEYS = Finish::Keys as u32,
        FINISH_SHADE = Finish::Shade as u32, FINISH_BULB = Finish::Bulb as u32;
}
