//! What every close pass is composed with: the frame, and ways to stand things in it.

use std::ops::Range;

use bevy::math::{DQuat, DVec2, DVec3};

use crate::{
    flight::{
        Lens, Pass, PassKind, Subject,
        lighting::{Lighting, plan_sun},
    },
    universe::{Dice, Stream},
};

/// Moons are cleared by this share of their planet's radius.
pub(super) const MOON_BERTH: f64 = 0.6;
/// Rings, discs, tails and twins are cleared by this share of the main body's radius, but for the ring of a
/// `rings` pass.
pub(super) const ATTACHMENT_BERTH: f64 = 0.3;

pub(super) struct Studio {
    pub stream: Stream,
    /// Whether the pass opens a trip.
    pub opens: bool,
    /// The side of the heading that the frame has more of: 1 for the right, and -1 for the left.
    pub side: f64,
    /// The middle of a 16:9 frame, in the lens plane.
    pub shift: DVec2,
    dice: Dice,
}

impl Studio {
    pub fn new(dice: Dice, shift: DVec2, opens: bool) -> Self {
        Self { stream: dice.stream("close pass"), opens, side: shift.x.signum(), shift, dice }
    }

    /// An angle from a range of degrees, in radians.
    pub fn angle(&mut self, degrees: Range<f64>) -> f64 {
        self.stream.within(degrees).to_radians()
    }

    /// A unit vector across the path, turned from straight down towards the frame's open side.
    pub fn bearing(&mut self, from_down_deg: Range<f64>) -> DVec2 {
        let (sin, cos) = libm::sincos(self.angle(from_down_deg));
        DVec2::new(self.side * sin, -cos)
    }

    /// The pole of a disc that is seen along `sight` from `opening_deg` above, and is rolled by up to
    /// `roll_deg` either way.
    pub fn pole_above(&mut self, sight: DVec3, opening_deg: Range<f64>, roll_deg: f64) -> DVec3 {
        let roll = DQuat::from_axis_angle(sight, self.angle(-roll_deg..roll_deg));
        let (sin, cos) = libm::sincos(self.angle(opening_deg));
        roll * DVec3::Y.reject_from_normalized(sight).normalize() * cos - sight * sin
    }

    /// The pass whose best view has the subject at `centre`, mostly lit.
    pub fn lit_pass(&self, kind: PassKind, subject: &Subject, centre: DVec3) -> Pass {
        let lighting = Lighting::for_portrait(subject, Lens::nominal().shifted(self.shift));
        pass_at(kind, centre, plan_sun(self.dice.stream("sun"), subject, centre, lighting))
    }
}

/// The pass whose best view has the subject at `centre`.
pub(super) fn pass_at(kind: PassKind, centre: DVec3, sun: Option<DVec3>) -> Pass {
    Pass { kind, offset: centre.truncate(), best_ahead: -centre.z, sun }
}

/// The centre of a ball of `radius` that passes `radii` away towards `bearing`, when it is `half_rad` from its
/// middle to its limb.
pub(super) fn ball_centre(radius: f64, bearing: DVec2, radii: f64, half_rad: f64) -> DVec3 {
    let distance = 1.0 / libm::sin(half_rad);
    (bearing * radii).extend(-(distance * distance - radii * radii).sqrt()) * radius
}
