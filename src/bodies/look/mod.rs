//! From a planet's description to the parameters of its bake and its shading.
//!
//! Unlike the description, a look may change from one release to the next.

mod airless;
pub(super) mod earth;
mod giant;
mod terrain;

use bevy::prelude::*;

use super::{CubePair, materials::SurfaceUniform, ring::RingColours, srgb};
use crate::{
    bake::{Job, Recipe},
    universe::{Family, Stream},
};

pub(super) const RECIPES: [Recipe; 5] =
    [terrain::ALBEDO, terrain::RELIEF, airless::ALBEDO, airless::RELIEF, giant::ALBEDO];

/// Everything about a planet's picture that does not change during its leg.
pub(super) struct Look {
    pub jobs: Vec<Job>,
    pub shading: SurfaceUniform,
    pub air: Air,
    /// As a camera would, the picture is exposed for its subject.
    pub exposure: f32,
    pub ring_colours: RingColours,
}

/// An atmosphere. `globe.wgsl` explains the terms.
#[derive(Clone, Copy)]
pub(super) struct Air {
    pub depth: Vec3,
    pub haze: f32,
    /// Several times a real planet's, so that the limb is a few pixels thick at the best view.
    pub scale_height: f32,
}

impl Air {
    const NONE: Self = Self { depth: Vec3::ZERO, haze: 0.0, scale_height: 0.001 };
}

impl Look {
    /// A world of `family` to be baked into `maps`, with its landmarks near `facing`.
    pub fn new(family: Family, mut stream: Stream, facing: Vec3, maps: &CubePair) -> Self {
        match family {
            Family::GasGiant(palette) => giant::look(palette, &mut stream, facing, maps),
            _ if family.has_air() => terrain::look(family, &mut stream, maps),
            _ => airless::look(family, &mut stream, facing, maps),
        }
    }
}

/// One of `palettes`, shifted a little so that no two worlds share their colours exactly.
fn pick_palette<const N: usize>(stream: &mut Stream, palettes: &[[u32; N]]) -> [Vec3; N] {
    let warmth = stream.within_f32(-0.04..0.06);
    stream.pick(palettes).map(|hex| {
        srgb(hex) * Vec3::new(1.0 + warmth, 1.0, 1.0 - warmth) * stream.within_f32(0.93..1.07)
    })
}

/// Rings of rock and dirty ice, for worlds with ground.
fn stony_ring(stream: &mut Stream) -> RingColours {
    pick_palette(stream, &[[0xdcd2c2, 0x7a6450], [0xccd6e2, 0x5c6478], [0xd4bc9e, 0x80563e]])
}
