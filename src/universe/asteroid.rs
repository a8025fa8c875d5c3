//! The description of an asteroid, and of the field that it may lead.

use bevy::math::DVec3;

use super::{Companion, Dice};

const FIELD_ODDS: f64 = 0.45;
const FIELD_TRIES: usize = 110;

/// What an asteroid is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Make {
    /// Carbon-rich, and nearly black.
    Carbonaceous,
    /// Silicate rock, weathered brown.
    Stony,
    /// Iron and nickel.
    Metallic,
}

impl Make {
    pub(super) fn name(self) -> &'static str {
        ["carbonaceous", "stony", "metallic"][self as usize]
    }
}

/// The make and size of one asteroid, or of the largest in a field.
#[derive(Clone, Debug, PartialEq)]
pub struct Asteroid {
    /// What it is made of.
    pub make: Make,
    /// The length that its caption gives.
    pub length_km: f64,
    /// The smaller rocks round it, if it is in a field.
    pub field: Vec<Companion>,
}

impl Asteroid {
    /// The radius of the sphere that holds it through its whole tumble.
    pub const RADIUS: f64 = 1.0;
    /// How fast it tumbles, in radians a second.
    pub const TUMBLE_RATE: f64 = 0.014;

    pub(super) fn new(dice: Dice) -> Self {
        let makes = [(0.35, Make::Carbonaceous), (0.5, Make::Stony), (0.15, Make::Metallic)];
        Self {
            make: *dice.stream("make").pick_by_share(&makes),
            length_km: dice.stream("size").within(8.0..140.0),
            field: field(dice),
        }
    }
}

/// A flattened cloud of rocks, many small and few large, none touching another.
fn field(dice: Dice) -> Vec<Companion> {
    let mut stream = dice.stream("field");
    let mut rocks = vec![Companion { centre: DVec3::ZERO, radius: Asteroid::RADIUS }];
    let slope = stream.within(-0.35..0.35);
    for _ in 0..if stream.chance(FIELD_ODDS) { FIELD_TRIES } else { 0 } {
        let flat = stream.direction() * DVec3::new(1.0, 0.42, 0.75) * stream.within(1.3..3.6);
        let centre = flat + DVec3::Y * slope * flat.x;
        let radius = 0.026 / stream.within(0.07..1.0);
        if rocks.iter().all(|rock| rock.centre.distance(centre) > rock.radius + radius) {
            rocks.push(Companion { centre, radius });
        }
    }
    rocks.split_off(1)
}
