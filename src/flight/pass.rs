//! The composition of an encounter: where the subject stands beside the path, and its light.
//!
//! At closest approach the subject is abeam and out of the frame, so both are planned for the best
//! view, which comes earlier: the last moment at which the subject is still well framed.

use std::{
    f64::consts::{PI, TAU},
    ops::Range,
};

use bevy::math::{DQuat, DVec2, DVec3};

use super::{Lens, Shape, Subject, boundary};
use crate::universe::{Dice, Stream};

/// One way to frame a subject.
struct Framing {
    /// The pass distance, in the main body's radii. The keep-out rule asks for 1.25.
    radii: Range<f64>,
    /// How far above or below level the subject lies.
    rise_deg: Range<f64>,
    /// The share of the subject's outer half that the best view keeps; over 1 leaves a margin.
    kept: Range<f64>,
}

const WHOLE: Framing = Framing { radii: 1.3..1.46, rise_deg: 0.0..12.0, kept: 1.08..1.22 };
const LOOMING: Framing = Framing { radii: 1.28..1.4, rise_deg: 5.0..30.0, kept: 0.35..0.6 };
const HORIZON: Framing = Framing { radii: 1.27..1.31, rise_deg: 32.0..45.0, kept: 0.2..0.35 };
const DISTANT: Framing = Framing { radii: 1.7..2.5, rise_deg: 0.0..35.0, kept: 1.2..1.6 };
const FRAMINGS: [(f64, Framing); 4] =
    [(0.42, WHOLE), (0.33, LOOMING), (0.11, HORIZON), (0.14, DISTANT)];
/// A subject with a disc is framed by the disc's tip, which may run off the edge.
const WITH_DISC: Framing = Framing { radii: 1.4..2.1, rise_deg: 0.0..30.0, kept: 0.7..1.06 };

/// The best view keeps the subject's centre this near the heading, to the side and vertically,
/// which is inside every window from 9:16 to 32:9.
const CENTRE_WITHIN_DEG: DVec2 = DVec2::new(36.0, 23.0);

/// The sine of the angle at which a disc is seen at the best view.
const DISC_OPENING: Range<f64> = 0.16..0.46;
/// Each try that misses that, or comes too near a disc, moves the next this much further out.
const WIDENING: f64 = 1.006;

/// The angle between sun and camera, seen from the subject: gibbous, half and crescent.
const PHASES_DEG: [(f64, Range<f64>); 3] =
    [(0.52, 52.0..72.0), (0.36, 72.0..94.0), (0.12, 102.0..120.0)];
const SUNRISE_ODDS: f64 = 0.06;
/// The height of a rising sun above the limb.
const SUNRISE_DEG: Range<f64> = 0.8..2.5;
/// The lit side faces the middle of the frame, give or take this much.
const SUN_SWING_RAD: f64 = 1.0;
/// The sine of the sun's height above a disc: enough to light it, and low enough that the body's
/// shadow lies across it. No sun stands further from the equator than the upper end.
const DISC_LIGHT: Range<f64> = 0.17..0.42;
const UNLIT_DISC_ODDS: f64 = 0.15;

/// How a leg passes its subject.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pass {
    /// The subject's centre at closest approach, across the path.
    pub offset: DVec2,
    /// The distance left to closest approach at the best view.
    pub best_ahead: f64,
    /// The unit vector towards the sun.
    pub sun: DVec3,
}

impl Pass {
    /// Plans a pass that clears attachments by `berth` of the body's radii. The one that `opens` a
    /// trip shows the whole subject, mostly lit.
    pub(super) fn plan(dice: Dice, subject: &Subject, opens: bool, berth: f64) -> Self {
        let (offset, best_ahead) = place(dice.stream("pass"), subject, opens, berth);
        let sun = light(dice.stream("sun"), subject, offset.extend(-best_ahead), opens);
        Self { offset, best_ahead, sun }
    }

    /// The subject's centre, from the camera, with `ahead` left to closest approach.
    pub fn centre(&self, ahead: f64) -> DVec3 {
        self.offset.extend(-ahead)
    }
}

fn disc_normals(subject: &Subject) -> impl Iterator<Item = DVec3> {
    subject.shapes().filter_map(|shape| match shape {
        Shape::Disc { normal, .. } => Some(normal),
        Shape::Sphere { .. } => None,
    })
}

fn place(mut stream: Stream, subject: &Subject, opens: bool, berth: f64) -> (DVec2, f64) {
    let framing = match stream.pick_by_share(&FRAMINGS) {
        _ if disc_normals(subject).next().is_some() => &WITH_DISC,
        _ if opens => &WHOLE,
        framing => framing,
    };
    let kept = stream.within(framing.kept.clone());
    let mut unit = subject.radius / WIDENING;
    loop {
        unit *= WIDENING;
        let (sin, cos) = libm::sincos(stream.within(framing.rise_deg.clone()).to_radians());
        let side = DVec2::new(stream.sign() * cos, stream.sign() * sin);
        let offset = side * unit * stream.within(framing.radii.clone());
        let is_clear = |shape: &Shape| shape.clearance(offset) >= berth * subject.radius;
        if !subject.attachments.iter().all(is_clear) {
            continue;
        }
        let ahead = best_ahead(subject, offset, kept);
        let sight = offset.extend(-ahead).normalize();
        if disc_normals(subject).all(|normal| DISC_OPENING.contains(&normal.dot(sight).abs())) {
            return (offset, ahead);
        }
    }
}

fn best_ahead(subject: &Subject, offset: DVec2, kept: f64) -> f64 {
    let limit = CENTRE_WITHIN_DEG.map(Lens::reach);
    boundary(0.0, 20.0 * offset.length(), |ahead| {
        let centre = offset.extend(-ahead);
        Lens::project(centre).abs().cmple(limit).all() && subject.fits(centre, kept)
    })
}

/// The sun for a subject whose centre is at `centre` at the best view.
fn light(mut stream: Stream, subject: &Subject, centre: DVec3, opens: bool) -> DVec3 {
    let to_camera = -centre.normalize();
    let inwards = DVec3::NEG_Z.reject_from_normalized(to_camera).normalize();
    let is_sunrise = stream.chance(SUNRISE_ODDS) && subject.glows_when_backlit && !opens;
    let lit_side = if stream.chance(UNLIT_DISC_ODDS) && !opens { -1.0 } else { 1.0 };
    let phases = if opens { &PHASES_DEG[0].1 } else { stream.pick_by_share(&PHASES_DEG) };
    let phase = if is_sunrise {
        PI - subject.body_across_rad(centre) / 2.0 - stream.within(SUNRISE_DEG).to_radians()
    } else {
        stream.within(phases.clone()).to_radians()
    };
    let (sin, cos) = libm::sincos(phase);
    let sun_at = |swing| to_camera * cos + DQuat::from_axis_angle(to_camera, swing) * inwards * sin;

    // Swing further from the drawn side, each way in turn, until the season is right.
    let drawn = stream.within(-SUN_SWING_RAD..SUN_SWING_RAD);
    let lights_well = |sun: &DVec3| {
        let lights_disc = |normal: DVec3| {
            DISC_LIGHT.contains(&(normal.dot(*sun) * normal.dot(to_camera).signum() * lit_side))
        };
        sun.dot(subject.pole).abs() <= DISC_LIGHT.end && disc_normals(subject).all(lights_disc)
    };
    (0..32)
        .flat_map(|step| [step, -step])
        .map(|step| sun_at(drawn + f64::from(step) * TAU / 64.0))
        .find(lights_well)
        .unwrap_or(sun_at(drawn))
}
