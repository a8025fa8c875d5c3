//! The textures that every planet is baked into, and how much of them may be shown yet.
//!
//! Mip levels are baked from coarse to fine, and the surface shader is told the finest that is
//! whole. Easing that limit down makes trilinear filtering fade each level in at no extra cost, and
//! a half-baked face is never sampled.

use bevy::{prelude::*, render::renderer::RenderDevice};

use super::{look::Look, ring};
use crate::{
    bake::{Bake, Job, cube_map},
    moment::Step,
};

const SIDE: u32 = 1024;
/// Down to 8², which is all that a planet a few pixels wide needs.
const LEVELS: u32 = 8;
/// The 128² level, which is baked first and is the least that is shown.
const COARSE_LEVEL: u32 = 3;
const APPEAR_S: f64 = 0.5;
const LEVEL_FADE_S: f64 = 0.4;

/// The maps of the planet being passed. A leg ends with its planet faded out, so one set serves all.
#[derive(Resource, Clone)]
pub struct PlanetMaps {
    /// Colour, gloss and glow.
    pub albedo: Handle<Image>,
    /// Slopes and clouds.
    pub relief: Handle<Image>,
    /// The ring's colour and opacity by radius.
    pub ring_profile: Handle<Image>,
}

impl FromWorld for PlanetMaps {
    fn from_world(world: &mut World) -> Self {
        let map = cube_map(world.resource::<RenderDevice>(), SIDE, LEVELS);
        let mut images = world.resource_mut::<Assets<Image>>();
        Self {
            albedo: images.add(map.clone()),
            relief: images.add(map),
            ring_profile: images.add(ring::blank_profile()),
        }
    }
}

impl PlanetMaps {
    /// The jobs that fill these maps with `look`.
    pub(super) fn bake(&self, look: &Look) -> Bake {
        let maps = [(&self.albedo, Some(look.albedo)), (&self.relief, look.relief)];
        let jobs_for = |level: u32| {
            maps.into_iter().filter_map(move |(target, recipe)| {
                let (target, parameters) = (target.clone(), look.parameters.clone());
                Some(Job { target, level, side: SIDE >> level, recipe: recipe?, parameters })
            })
        };
        Bake::new(
            (COARSE_LEVEL..LEVELS).chain((0..COARSE_LEVEL).rev()).flat_map(jobs_for).collect(),
        )
    }
}

/// How much of a globe's bake is on show.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    /// 0 until the coarse level is whole, then rising to 1.
    pub presence: f64,
    /// The finest mip level in use, falling to 0.
    pub finest_level: f64,
}

impl Detail {
    pub(super) const NONE: Self = Self { presence: 0.0, finest_level: COARSE_LEVEL as f64 };
    /// The whole bake.
    pub const FULL: Self = Self { presence: 1.0, finest_level: 0.0 };
    /// How long the last level takes to fade in once it is baked.
    pub const SETTLING_S: f64 = LEVEL_FADE_S;
}

pub(super) fn reveal_detail(mut globes: Query<(&Bake, &mut Detail)>, step: Res<Step>) {
    for (bake, mut detail) in &mut globes {
        let finest_whole = bake.pending().iter().map(|job| job.level + 1).max().unwrap_or(0);
        if finest_whole <= COARSE_LEVEL {
            detail.presence = (detail.presence + **step / APPEAR_S).min(1.0);
            detail.finest_level =
                (detail.finest_level - **step / LEVEL_FADE_S).max(finest_whole.into());
        }
    }
}
