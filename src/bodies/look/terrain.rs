//! The families that have ground and weather.

use std::ops::Range;

use bevy::{prelude::*, render::render_resource::ShaderType};

use super::{Air, CubePair, Look, Shading, Viewing, pick_palette, srgb, stony_ring};
use crate::{
    bake::{Recipe, StripRecipe},
    universe::{Family, Stream},
};

pub(super) const GROUND: Recipe = Recipe::Strip("yonder::landscape::texel");
pub(super) const ALBEDO: Recipe = Recipe::Sphere("yonder::terrain::albedo");
pub(super) const RELIEF: Recipe = Recipe::Sphere("yonder::terrain::relief");

/// `Terrain` in `terrain.wgsl`.
#[derive(ShaderType)]
struct Terrain {
    origin: Vec3,
    continent_frequency: f32,
    deep_sea: Vec3,
    sea_level: f32,
    shallow_sea: Vec3,
    mountains: f32,
    forest: Vec3,
    dryness: f32,
    steppe: Vec3,
    ice_line: f32,
    sand: Vec3,
    cloud_cover: f32,
    red_sand: Vec3,
    cratering: f32,
    rock: Vec3,
    lava: f32,
    snow: Vec3,
    cities: f32,
    landfall: Vec3,
    inland: Vec3,
}

/// The ranges from which a family's worlds are drawn.
struct Climate {
    /// Deep sea, shallow sea, forest, steppe, sand, red sand, rock.
    palettes: &'static [[u32; 7]],
    continent_frequency: Range<f32>,
    sea_level: Range<f32>,
    dryness: Range<f32>,
    ice_line: Range<f32>,
    cloud_cover: Range<f32>,
    cloudiness: f32,
    cloud_colour: u32,
    cratering: Range<f32>,
    lava: f32,
    city_odds: f64,
    air: Air,
    exposure: f32,
}

const NO_SEA: Range<f32> = -3.0..-3.0;
const NO_ICE: Range<f32> = 2.0..2.0;
const BLUE_SKY: Air =
    Air { depth: Vec3::new(0.024, 0.062, 0.16), haze: 0.006, scale_height: 0.0055 };

const TERRAN: Climate = Climate {
    palettes: &[
        [0x0a1c36, 0x1f6a76, 0x253a1c, 0x5c5c34, 0xbfa377, 0x9c6c45, 0x655848],
        [0x091e33, 0x24707a, 0x22381f, 0x666238, 0xc4ab84, 0xa37f55, 0x5e554b],
    ],
    continent_frequency: 0.65..1.0,
    sea_level: -0.06..0.14,
    dryness: -0.1..0.15,
    ice_line: 0.88..0.96,
    cloud_cover: 0.36..0.5,
    cloudiness: 1.0,
    cloud_colour: 0xfafafa,
    cratering: 0.0..0.0,
    lava: 0.0,
    city_odds: 0.3,
    air: BLUE_SKY,
    exposure: 1.0,
};

const OCEAN: Climate = Climate {
    palettes: &[
        [0x0a2244, 0x2c8f98, 0x24401f, 0x4f6032, 0xc2b48c, 0xa08a60, 0x57523f],
        [0x08283c, 0x35988f, 0x1f3c24, 0x55663a, 0xc9bd9a, 0x9c8c66, 0x504f42],
    ],
    continent_frequency: 1.2..1.9,
    sea_level: 0.42..0.56,
    dryness: -0.3..-0.1,
    ice_line: 0.93..1.05,
    cloud_cover: 0.4..0.55,
    city_odds: 0.0,
    ..TERRAN
};

const TUNDRA: Climate = Climate {
    palettes: &[[0x0b1c2c, 0x2c5864, 0x28342a, 0x5c5842, 0x8c8068, 0x74604c, 0x524e4c]],
    sea_level: -0.15..0.05,
    ice_line: 0.55..0.7,
    cloud_cover: 0.25..0.36,
    city_odds: 0.1,
    exposure: 0.9,
    ..TERRAN
};

const EXOTIC: Climate = Climate {
    palettes: &[
        [0x0a2430, 0x2a7670, 0x481f1c, 0x7c4a30, 0xbfa584, 0x9a7454, 0x594c46],
        [0x101c38, 0x35687c, 0x35243a, 0x6a4c52, 0xb8a48e, 0x92766a, 0x56504f],
        [0x0a2630, 0x2e7468, 0x54401a, 0x8c6c2c, 0xc2ac88, 0x9c6844, 0x5a4e42],
    ],
    sea_level: -0.14..0.06,
    dryness: -0.3..-0.05,
    city_odds: 0.15,
    air: Air { depth: Vec3::new(0.024, 0.07, 0.14), ..BLUE_SKY },
    ..TERRAN
};

const DESERT: Climate = Climate {
    palettes: &[
        [0x12303c, 0x4a8480, 0x54432f, 0x8a6b48, 0xcfae7c, 0xb47a48, 0x5f4a3a],
        [0x143038, 0x5c8c80, 0x4f4438, 0x877056, 0xd2bc98, 0xb8926a, 0x5c5048],
        [0x142c38, 0x4f807c, 0x4a342a, 0x85583a, 0xc99c68, 0xab633c, 0x503c34],
    ],
    sea_level: -0.8..-0.55,
    dryness: 0.35..0.6,
    ice_line: 0.98..1.15,
    cloud_cover: -0.05..0.15,
    cloudiness: 0.85,
    cratering: 0.04..0.1,
    city_odds: 0.0,
    air: Air { depth: Vec3::new(0.018, 0.036, 0.08), haze: 0.008, ..BLUE_SKY },
    exposure: 0.95,
    ..TERRAN
};

const RUST: Climate = Climate {
    palettes: &[[0, 0, 0x463a36, 0x76523c, 0xc08e60, 0xa66440, 0x7a543e]],
    sea_level: NO_SEA,
    dryness: 0.25..0.45,
    ice_line: 0.93..0.99,
    cloud_cover: -0.1..0.1,
    cloudiness: 0.4,
    cratering: 0.4..0.7,
    air: Air { depth: Vec3::new(0.022, 0.018, 0.02), haze: 0.006, scale_height: 0.005 },
    exposure: 1.1,
    ..DESERT
};

const VOLCANIC: Climate = Climate {
    palettes: &[
        [0, 0, 0x221e1c, 0x3a302a, 0x62503f, 0x5a3c2a, 0x463c36],
        [0, 0, 0x242426, 0x363536, 0x58524a, 0x463a32, 0x464444],
    ],
    continent_frequency: 1.0..1.5,
    dryness: 0.0..0.25,
    ice_line: NO_ICE,
    cloud_cover: -0.2..-0.05,
    cloudiness: 0.35,
    cloud_colour: 0x787068,
    cratering: 0.15..0.3,
    lava: 1.0,
    air: Air { depth: Vec3::new(0.0036, 0.0026, 0.0024), haze: 0.0006, scale_height: 0.006 },
    exposure: 1.4,
    ..RUST
};

const LAVA_GLOW: Vec3 = Vec3::new(2.0, 0.5, 0.06);
const LAMP_GLOW: Vec3 = Vec3::new(1.1, 1.2, 0.75);

pub(super) fn look(family: Family, stream: &mut Stream, viewing: Viewing, maps: &CubePair) -> Look {
    let climate = match family {
        Family::Ocean => OCEAN,
        Family::Tundra => TUNDRA,
        Family::Exotic => EXOTIC,
        Family::Desert => DESERT,
        Family::Rust => RUST,
        Family::Volcanic => VOLCANIC,
        _ => TERRAN,
    };
    let [deep_sea, shallow_sea, forest, steppe, sand, red_sand, rock] =
        pick_palette(stream, climate.palettes);
    let terrain = Terrain {
        origin: stream.noise_origin(),
        continent_frequency: stream.within_f32(climate.continent_frequency),
        deep_sea,
        sea_level: stream.within_f32(climate.sea_level),
        shallow_sea,
        mountains: stream.within_f32(0.8..1.3),
        forest,
        dryness: stream.within_f32(climate.dryness),
        steppe,
        ice_line: stream.within_f32(climate.ice_line),
        sand,
        cloud_cover: stream.within_f32(climate.cloud_cover),
        red_sand,
        cratering: stream.within_f32(climate.cratering),
        rock,
        lava: climate.lava,
        snow: srgb(0xd4dae2),
        cities: (stream.chance(climate.city_odds) || (viewing.is_night && climate.city_odds > 0.0))
            .into(),
        landfall: viewing.facing,
        inland: viewing.heading.unwrap_or_default(),
    };
    Look {
        jobs: [maps.albedo.jobs(ALBEDO, &terrain), maps.relief.jobs(RELIEF, &terrain)].concat(),
        ground: Some(StripRecipe::new(GROUND, &terrain)),
        shading: Shading {
            cloud_colour: srgb(climate.cloud_colour),
            glow_colour: LAMP_GLOW.lerp(LAVA_GLOW, climate.lava),
            glow_by_day: 0.5 * climate.lava,
            relief: 1.0,
            cloudiness: climate.cloudiness,
            dustiness: 0.2,
            ..default()
        },
        air: climate.air,
        exposure: climate.exposure,
        ring_colours: stony_ring(stream),
    }
}
