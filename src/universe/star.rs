//! The description of a star seen up close.

use bevy::math::DVec3;

use super::{Companion, Dice, Seed};

const PAIR_ODDS: f64 = 0.35;

/// The sort of star.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StarClass {
    /// Cool and swollen, with a few vast convection cells.
    RedGiant,
    /// A spotted and active star, cooler than the Sun.
    OrangeDwarf,
    /// A star like the Sun.
    YellowDwarf,
    /// Hot, smooth and windy.
    BlueGiant,
}

use StarClass::*;

impl StarClass {
    pub(super) fn name(self) -> &'static str {
        ["red-giant", "orange-dwarf", "yellow-dwarf", "blue-giant"][self as usize]
    }
}

/// One star, or the greater of a pair.
#[derive(Clone, Debug, PartialEq)]
pub struct Star {
    /// The class, which decides its colour and its surface.
    pub class: StarClass,
    /// The temperature of its surface.
    pub kelvin: f64,
    /// The lesser star of a pair, and its temperature.
    pub partner: Option<(Companion, f64)>,
}

impl Star {
    /// The radius of every star, in the voyage's unit of length.
    pub const RADIUS: f64 = 1.1;
    /// How fast it turns, in radians a second.
    pub const SPIN_RATE: f64 = 0.003;

    pub(super) fn new(dice: Dice, seed: Seed, earlier: u64) -> Self {
        let class = Dice::deal(
            seed,
            earlier,
            "star classes",
            [RedGiant, OrangeDwarf, YellowDwarf, BlueGiant],
        );
        let temperatures =
            [3_100.0..3_700.0, 4_100.0..5_000.0, 5_400.0..6_000.0, 14_000.0..28_000.0];
        let mut stream = dice.stream("partner");
        let partner = stream.chance(PAIR_ODDS).then(|| {
            let side =
                DVec3::new(stream.sign(), stream.within(-0.5..0.5), stream.within(-0.5..-0.1));
            let companion =
                Companion { centre: side.normalize() * 2.9, radius: stream.within(0.16..0.3) };
            (
                companion,
                if class == BlueGiant { 4_300.0 } else { *stream.pick(&[3_300.0, 11_000.0]) },
            )
        });
        Self {
            class,
            kelvin: dice.stream("heat").within(temperatures[class as usize].clone()),
            partner,
        }
    }
}
