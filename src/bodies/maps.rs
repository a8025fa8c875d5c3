//! The textures that every encounter is baked into.

use bevy::prelude::*;

use super::ring;
use crate::bake::{Map, StripTexture};

/// A leg ends with its subject faded out, so one set of maps serves every leg of every kind.
/// They exist only while the voyage is mounted.
#[derive(Resource, Clone)]
pub struct Maps {
    /// The maps of the encounter's main body.
    pub large: CubePair,
    /// The maps that moons share, or those of a comet's nucleus.
    pub small: CubePair,
    /// For what is flat: tails, a corona, a disc.
    pub sheet: Map,
    /// A ring's colour and optical depth by radius.
    pub ring_profile: Handle<Image>,
    /// The wide route has no use for this, so it is made when it is first needed.
    strips: Option<StripTexture>,
}

/// Two cube maps of one size. `maps.wgsl` says what a planet keeps in each.
#[derive(Clone)]
pub struct CubePair {
    /// The colour of a surface, or the light that it gives.
    pub albedo: Map,
    /// The slopes of that surface.
    pub relief: Map,
}

impl CubePair {
    pub(super) fn new(world: &mut World, side: u32) -> Self {
        Self { albedo: Map::cube(world, side), relief: Map::cube(world, side) }
    }
}

impl Maps {
    /// The texture for ground.
    pub(super) fn strips(world: &mut World) -> StripTexture {
        let texture =
            world.resource::<Self>().strips.clone().unwrap_or_else(|| StripTexture::new(world));
        world.resource_mut::<Self>().strips.insert(texture).clone()
    }
}

impl FromWorld for Maps {
    fn from_world(world: &mut World) -> Self {
        Self {
            large: CubePair::new(world, 1024),
            small: CubePair::new(world, 256),
            sheet: Map::sheet(world, UVec2::new(2048, 1024)),
            ring_profile: world.resource_mut::<Assets<Image>>().add(ring::blank_profile()),
            strips: None,
        }
    }
}
