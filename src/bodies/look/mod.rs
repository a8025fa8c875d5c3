//! From a planet's description to the parameters of its bake and its shading.
//!
//! Unlike the description, a look may change from one release to the next.

mod airless;
pub(super) mod earth;
mod giant;
mod terrain;

use bevy::{prelude::*, render::render_resource::ShaderType};

use super::{CubePair, ring::RingColours, srgb};
use crate::{
    bake::{Job, Recipe, StripRecipe},
    universe::{Family, Stream},
};

pub(super) const RECIPES: [Recipe; 8] = [
    terrain::ALBEDO,
    terrain::RELIEF,
    terrain::GROUND,
    airless::ALBEDO,
    airless::RELIEF,
    airless::GROUND,
    giant::ALBEDO,
    giant::GROUND,
];

/// The light of moons and airglow on a night side that fills the view. It is by eye.
const NIGHT_LIGHT: Vec3 = Vec3::new(0.004, 0.0075, 0.016);

/// How a world will be seen, which decides where its landmarks go.
#[derive(Clone, Copy)]
pub struct Viewing {
    /// The vertical in the middle of the best view, in the world's axes.
    pub facing: Vec3,
    /// Which way the ship flies there, if it is low.
    pub heading: Option<Vec3>,
    /// Whether it is night there, so that the dark side must show something.
    pub is_night: bool,
}

impl Viewing {
    /// From afar and by day.
    pub fn from_afar(facing: Vec3) -> Self {
        Self { facing, heading: None, is_night: false }
    }
}

/// `Shading` in `shading.wgsl`: how a world answers light, beyond what its bake holds.
#[derive(ShaderType, Clone, Copy, Default, PartialEq)]
pub(super) struct Shading {
    pub cloud_colour: Vec3,
    pub cloudiness: f32,
    pub glow_colour: Vec3,
    pub glow_by_day: f32,
    pub night_light: Vec3,
    pub relief: f32,
    pub dustiness: f32,
    pub limb_darkening: f32,
}

/// Everything about a planet's picture that does not change during its leg.
pub(super) struct Look {
    pub jobs: Vec<Job>,
    /// The recipe for its ground, in place of those jobs. The real Earth has none.
    pub ground: Option<StripRecipe>,
    pub shading: Shading,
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
    pub const NONE: Self = Self { depth: Vec3::ZERO, haze: 0.0, scale_height: 0.001 };
}

impl Look {
    /// A world of `family` to be baked into `maps`.
    pub fn new(family: Family, mut stream: Stream, viewing: Viewing, maps: &CubePair) -> Self {
        let mut look = match family {
            Family::GasGiant(palette) => giant::look(palette, &mut stream, viewing, maps),
            _ if family.has_air() => terrain::look(family, &mut stream, viewing, maps),
            _ => airless::look(family, &mut stream, viewing, maps),
        };
        if viewing.is_night {
            look.shading.night_light = NIGHT_LIGHT;
        }
        look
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
