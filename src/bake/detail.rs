//! How much of a bake may be shown yet.
//!
//! Mip levels are baked from coarse to fine, and shaders are told the finest that is whole. Lowering
//! that limit slowly makes trilinear filtering fade each level in at no extra cost, and a half-baked
//! face is never sampled.

use bevy::prelude::*;

use crate::frame::Tier;

/// The level that is baked first, and is the least that is shown: 128² for a 1024² map.
pub const COARSE_LEVEL: u32 = 3;

/// How much of its entity's [`Bake`](super::Bake) is on show.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    /// 0 until the coarse level is whole, then rising to 1.
    pub presence: f64,
    /// The finest mip level in use, falling to 0.
    pub finest_level: f64,
}

impl Detail {
    /// The detail of a bake that shows nothing yet.
    pub const NONE: Self = Self { presence: 0.0, finest_level: COARSE_LEVEL as f64 };
    /// The detail of a bake that is whole and has faded in.
    pub const FULL: Self = Self { presence: 1.0, finest_level: 0.0 };
    /// How long a level takes to fade in once it is baked.
    pub const LEVEL_FADE_S: f64 = 0.4;

    /// Whether all of the bake down to `finest_level` has faded in.
    pub fn is_whole(&self, finest_level: u32) -> bool {
        self.presence == 1.0 && self.finest_level <= f64::from(finest_level)
    }
}

/// The finest level that is baked at any tier. Above 0, pictures are softer and are finished sooner.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct FinestLevel(pub u32);

impl FinestLevel {
    /// The finest level that is baked at `tier`.
    pub fn at(self, tier: &Tier) -> u32 {
        self.0.max(tier.finest_level())
    }
}
