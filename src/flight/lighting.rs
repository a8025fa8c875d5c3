//! Where the sun stands for a pass. It is planned for the best view.

use std::{
    f64::consts::{PI, TAU},
    ops::Range,
};

use bevy::math::{DQuat, DVec3, FloatExt};

use super::{Lens, Light, Subject};
use crate::universe::Stream;

/// The angles between sun and camera, seen from the subject, with their shares.
type Phases = &'static [(f64, Range<f64>)];

/// Gibbous, half and crescent.
const PHASES_DEG: Phases = &[(0.52, 52.0..72.0), (0.36, 72.0..94.0), (0.12, 102.0..120.0)];
const PORTRAIT_PHASES_DEG: Phases = &[(0.85, 40.0..58.0), (0.15, 62.0..80.0)];
/// Craters show only towards the terminator, and from near that is soon round the limb.
const CRATERED_PHASES_DEG: Phases = &[(1.0, 60.0..78.0)];
/// The frame's edge cuts off the night side first. As up to this share of a body's width goes, the
/// least phase rises to the second figure, which keeps the terminator in the picture.
const CROPPED: (f64, f64) = (0.25, 80.0);
const AIRLESS_PHASE_DEG: f64 = 100.0;
const ROCK_PHASE_DEG: f64 = 54.0;
/// The cosine of the phase angle at which a moon's shadow is looked for is under this.
const ECLIPSE_COS: f64 = 0.7;
const SUNRISE_ODDS: f64 = 0.06;
/// The height of a rising sun above the limb.
const SUNRISE_DEG: Range<f64> = 0.8..2.5;
/// The lit side faces the middle of the frame, give or take this much.
const SUN_SWING_RAD: f64 = 1.0;
/// The sine of the sun's height above a disc: enough to light it, and low enough that the body's
/// shadow lies across it. No sun stands further from the equator than the upper end.
pub(super) const DISC_LIGHT: Range<f64> = 0.17..0.42;
const UNLIT_DISC_ODDS: f64 = 0.15;

/// The sort of light that a pass asks for.
#[derive(Clone, Copy)]
pub(super) struct Lighting {
    /// The frame at the best view.
    pub lens: Lens,
    pub phases_deg: Phases,
    pub sunrise_odds: f64,
    /// The cosine of the greatest phase angle that is worth having for a moon's shadow.
    pub least_eclipse_cos: f64,
    /// Whether it opens a trip, and so is mostly lit.
    pub opens: bool,
}

impl Lighting {
    /// Anything from gibbous to a sunrise.
    pub fn varied() -> Self {
        Self {
            lens: Lens::nominal(),
            phases_deg: PHASES_DEG,
            sunrise_odds: SUNRISE_ODDS,
            least_eclipse_cos: 0.25,
            opens: false,
        }
    }

    /// For `subject` to be mostly lit, in `lens`.
    pub fn for_portrait(subject: &Subject, lens: Lens) -> Self {
        let is_cratered = subject.track.is_some_and(|track| track.relief > 0.0);
        Self {
            lens,
            phases_deg: if is_cratered { CRATERED_PHASES_DEG } else { PORTRAIT_PHASES_DEG },
            sunrise_odds: 0.0,
            least_eclipse_cos: 0.5,
            opens: false,
        }
    }
}

/// The sun for a subject whose centre is at `centre` at the best view.
pub(super) fn plan_sun(
    mut stream: Stream,
    subject: &Subject,
    centre: DVec3,
    Lighting { lens, phases_deg, sunrise_odds, least_eclipse_cos, opens }: Lighting,
) -> Option<DVec3> {
    let (pole, glows_when_backlit) = match subject.light {
        Light::Own => return None,
        Light::Fixed(sun) => return Some(sun),
        Light::Planned { pole, glows_when_backlit } => (pole, glows_when_backlit),
    };
    let to_camera = -centre.normalize();
    let inwards = DVec3::NEG_Z.reject_from_normalized(to_camera).normalize();
    let is_sunrise = stream.chance(sunrise_odds) && glows_when_backlit && !opens;
    let lit_side = if stream.chance(UNLIT_DISC_ODDS) && !opens { -1.0 } else { 1.0 };
    let phases = if opens { &phases_deg[0].1 } else { stream.pick_by_share(phases_deg) };
    let phase = match stream.within(phases.clone()) {
        _ if is_sunrise => {
            PI - subject.body_across_rad(centre) / 2.0 - stream.within(SUNRISE_DEG).to_radians()
        }
        // A rock has no colour to speak of, and shows its shape only in light from the side.
        degrees if pole == DVec3::ZERO => (ROCK_PHASE_DEG + 0.2 * degrees).to_radians(),
        // Without air, a thin crescent is nearly nothing.
        degrees if !glows_when_backlit && degrees > AIRLESS_PHASE_DEG => {
            (degrees - 36.0).to_radians()
        }
        degrees => degrees.to_radians(),
    };
    let outline = Lens::outline(centre, subject.radius);
    let overhang =
        ((outline.centre - lens.centre).abs() + outline.radius - lens.half).max_element();
    let cropping = (overhang / (2.0 * outline.radius) / CROPPED.0).min(1.0);
    let least_deg = phases_deg[0].1.start.lerp(CROPPED.1, cropping);
    let (sin, cos) = libm::sincos(phase.max(least_deg.to_radians()));
    let sun_at = |swing| to_camera * cos + DQuat::from_axis_angle(to_camera, swing) * inwards * sin;

    // Swing further from the drawn side, each way in turn, until the season is right.
    let drawn = stream.within(-SUN_SWING_RAD..SUN_SWING_RAD);
    let lights_well = |sun: &DVec3| {
        let lights_disc = |normal: DVec3| {
            DISC_LIGHT.contains(&(normal.dot(*sun) * normal.dot(to_camera).signum() * lit_side))
        };
        sun.dot(pole).abs() <= DISC_LIGHT.end && subject.disc_normals().all(lights_disc)
    };
    // A sun behind a moon, aimed a little off centre, drops its shadow on the side in view.
    let aim = (to_camera + stream.direction()) * 0.3 * subject.radius;
    let eclipses = subject.companions.iter().map(|moon| (moon.centre - aim).normalize());
    let eclipses = eclipses.filter(|sun| {
        pole != DVec3::ZERO && (least_eclipse_cos..ECLIPSE_COS).contains(&sun.dot(to_camera))
    });
    let swings = (0..32)
        .flat_map(|step| [step, -step])
        .map(|step| sun_at(drawn + f64::from(step) * TAU / 64.0));
    eclipses.chain(swings).find(lights_well).or(Some(sun_at(drawn)))
}
