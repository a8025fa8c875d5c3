//! The description of a black hole.

use bevy::math::{DQuat, DVec3};

use super::Dice;

/// One black hole, which does not spin.
#[derive(Clone, Debug, PartialEq)]
pub struct BlackHole {
    /// The axis of its disc.
    pub pole: DVec3,
    /// Whether it is the heart of a galaxy, with a cool disc, or a dead star with a hot one.
    pub is_supermassive: bool,
    /// The mass that its caption gives.
    pub solar_masses: f64,
}

impl BlackHole {
    /// The radius of its horizon.
    pub const HORIZON: f64 = 0.24;
    /// The radius of its disc.
    pub const DISC: f64 = 10.0 * Self::HORIZON;
    /// The radius that holds the disc's bent image, over and under the shadow.
    pub const RADIUS: f64 = 4.0 * Self::HORIZON;

    pub(super) fn new(dice: Dice) -> Self {
        let mut stream = dice.stream("pole");
        let lean = stream.within(-28.0..28.0).to_radians();
        let nod = stream.sign() * stream.within(2.0..12.0).to_radians();
        let pole =
            DQuat::from_rotation_z(lean) * DQuat::from_rotation_x(nod) * DVec3::Y * stream.sign();
        let mut stream = dice.stream("size");
        let is_supermassive = stream.chance(0.6);
        Self {
            pole,
            is_supermassive,
            solar_masses: stream.within(if is_supermassive { 2e6..9e7 } else { 6.0..40.0 }),
        }
    }
}

#[cfg(test)]
crate::checks::same_in_wgsl! {
    "black_hole/accretion.wgsl": DISC_OUTER = BlackHole::DISC / BlackHole::HORIZON;
}
