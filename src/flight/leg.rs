//! One cruise and one encounter, planned from the seed and the leg's number alone.

use std::ops::Range;

use bevy::math::DVec3;

use super::{
    At, Course, Crossing, Lens, Pace, Pass, Region, Route, Subject, WARP_SPEED, close,
    course::{BRAKING_DEG, CLIMB_LENGTH, Path, SpeedLimit},
    smoothstep, wide,
};
use crate::universe::{Encounter, Seed};

/// The depth of the box of dust ahead of the camera. Every leg is a whole number of these, so the
/// dust does not jump where legs join.
pub const DUST_BOX: f64 = 24.0;

/// Rounding to whole boxes moves a cruise by up to a second either way.
const CRUISE_S: Range<f64> = 33.5..40.5;
/// A trip's first best view comes by this time, even if a moon has slowed the ship.
const FIRST_VIEW_S: f64 = 38.0;
/// A wide pass that would be over sooner than a time drawn from this range is flown more slowly.
const LINGER_S: Range<f64> = 42.0..58.0;
/// On the wide route a ring or a tail is cleared by this share of the body's radius. The keep-out rule asks for
/// 0.25, but the nearer it is, the slower the ship; the berth is widened until the pass is over
/// in time.
const NARROWEST_BERTH: f64 = 0.4;
const LONGEST_ENCOUNTER_S: f64 = 69.0;
/// No point sweeps faster than this many radians a second at normal pace, which at the fast
/// setting comes to just under 8°/s.
const GREATEST_SWEEP: f64 = 0.111;
/// The subject's own turning takes up some of that. The two never peak at the same point.
const SPIN_SHARE: f64 = 0.45;
const LEAST_FADE_S: f64 = 3.5;
/// A skip lands this long before the ship leaves warp.
const ARRIVAL_LEAD_S: f64 = 2.0;

/// A planned leg.
#[derive(Clone, Debug)]
pub struct Leg {
    /// The trip that it belongs to.
    pub seed: Seed,
    /// The leg's number in the trip, from 0.
    pub number: u64,
    /// The region that it is in, which has its route.
    pub region: Region,
    /// What the ship passes in this leg, standing as the route has it.
    pub encounter: Encounter,
    path: Path,
    nominal: Course,
    best_s: f64,
}

impl Leg {
    /// Plans leg `number` of the trip `seed`, on `route`.
    pub fn new(seed: Seed, route: Route, number: u64) -> Self {
        let (mut encounter, region) =
            (Encounter::new(seed, number), Region::of(seed, route, number));
        let (path, nominal) = match route {
            Route::Close => plan_close(&mut encounter, seed, region, number == 0),
            Route::Wide => plan_wide(&encounter, region, number == 0),
        };
        let best_s = nominal.seconds_to(path.closest - path.pass.best_ahead);
        Self { seed, number, region, encounter, path, nominal, best_s }
    }

    /// One figure about the pass or its subject, for the caption.
    pub fn figure(&self) -> String {
        close::figure(&self.encounter.body, self.subject(), self.pass())
            .unwrap_or_else(|| self.encounter.figure())
    }

    /// The shapes that the path clears.
    pub fn subject(&self) -> &Subject {
        &self.path.subject
    }

    /// Where the subject stands, and its light.
    pub fn pass(&self) -> &Pass {
        &self.path.pass
    }

    /// The distance from the start of the leg to its end.
    pub fn length(&self) -> f64 {
        self.path.length
    }

    /// The leg as flown at `pace` behind `lens`, which its region shifts.
    pub fn course(&self, lens: Lens, pace: Pace) -> Course {
        Course::plot(&self.path, lens, pace)
    }

    /// The nominal seconds at `progress`.
    pub fn seconds(&self, progress: f64) -> f64 {
        let after_s = self.nominal.duration_s() - self.best_s;
        let beyond = progress / At::BEST_VIEW - 1.0;
        self.best_s + beyond * if beyond < 0.0 { self.best_s } else { after_s }
    }

    /// The distance flown at `progress`.
    pub fn distance(&self, progress: f64) -> f64 {
        self.nominal.distance(self.seconds(progress))
    }

    /// The place at which `distance` has been flown.
    pub fn at(&self, distance: f64) -> At {
        let after_s = self.nominal.duration_s() - self.best_s;
        let beyond_s = self.nominal.seconds_to(distance) - self.best_s;
        let beyond = beyond_s / if beyond_s < 0.0 { self.best_s } else { after_s };
        let progress = (At::BEST_VIEW * (1.0 + beyond)).clamp(0.0, 1.0_f64.next_down());
        At { leg: self.number, progress }
    }

    /// The distance into the leg at which the subject is `degrees` across.
    pub fn distance_when_across(&self, degrees: f64) -> f64 {
        self.path.distance_when_across(degrees)
    }

    /// Where a skip to this leg's encounter lands: in warp, with the subject a small disc.
    pub fn arrival(&self) -> At {
        self.at(self.distance_when_across(BRAKING_DEG) - ARRIVAL_LEAD_S * WARP_SPEED)
    }

    /// The subject's centre, from the camera, after `distance`.
    pub fn centre(&self, distance: f64) -> DVec3 {
        self.path.pass.centre(self.path.closest - distance)
    }

    /// How present the subject and its sun are after `distance`: 0 at both ends of the leg.
    pub fn fade(&self, distance: f64) -> f64 {
        let entrance = &self.path.subject.entrance_deg;
        // Until a crossing is over, the lens may be shifting.
        let is_shifted = self.region.route == Route::Close && self.number > 0;
        let earliest = if is_shifted { Crossing::LENGTH } else { 0.0 };
        let appears = self.distance_when_across(entrance.start).max(earliest);
        // After a short cruise the subject is already wider than that, and still needs time.
        let whole =
            self.distance_when_across(entrance.end).max(appears + LEAST_FADE_S * WARP_SPEED);
        // Even steps in the logarithm of the distance left take about equal times.
        let log_ahead = |distance: f64| libm::log((self.path.closest - distance).max(1e-3));
        let astern = self.path.length - CLIMB_LENGTH;
        smoothstep(log_ahead(appears), log_ahead(whole), log_ahead(distance))
            * smoothstep(self.path.length, astern, distance)
    }
}

fn plan_close(
    encounter: &mut Encounter,
    seed: Seed,
    region: Region,
    opens: bool,
) -> (Path, Course) {
    let (subject, pass) = close::compose(encounter, seed, region.shift, opens);
    let limit = SpeedLimit::Sweep { dwell: close::dwell(pass.kind) };
    let mut path = lay_path(encounter, region, opens, (subject, pass), limit);
    let nominal = path.nominal_course();
    if opens {
        path.pass.best_ahead =
            path.pass.best_ahead.max(path.closest - nominal.distance(FIRST_VIEW_S));
    }
    (path, nominal)
}

fn plan_wide(encounter: &Encounter, region: Region, opens: bool) -> (Path, Course) {
    let mut berth = NARROWEST_BERTH;
    let (mut path, mut nominal) = loop {
        let (subject, pass) = wide::compose(encounter, opens, berth);
        let limit = SpeedLimit::Gap(subject.nearest_shapes(pass.offset));
        let path = lay_path(encounter, region, opens, (subject, pass), limit);
        let nominal = path.nominal_course();
        if path.encounter_s(&nominal) <= LONGEST_ENCOUNTER_S {
            break (path, nominal);
        }
        berth *= 1.25;
    };
    let haste = path.encounter_s(&nominal) / encounter.dice.stream("linger").within(LINGER_S);
    if haste < 1.0 && !opens {
        path.closing_rate *= haste;
        nominal = path.nominal_course();
    }
    (path, nominal)
}

/// Puts a cruise before a pass, and a climb after it.
fn lay_path(
    encounter: &Encounter,
    region: Region,
    opens: bool,
    (subject, pass): (Subject, Pass),
    limit: SpeedLimit,
) -> Path {
    let Region { route, shift, .. } = region;
    let cruise_s = if opens {
        route.first_cruise_s()
    } else {
        encounter.dice.stream("cruise").within(CRUISE_S)
    };
    let approach = cruise_s * WARP_SPEED + subject.ahead_when_across(BRAKING_DEG, pass.offset);
    let spin_sweep = subject.surface_speed / (pass.offset.length() - subject.radius);
    let closing_rate = GREATEST_SWEEP - SPIN_SHARE * spin_sweep;
    let departure = subject.extent() + CLIMB_LENGTH;
    let length = ((approach + departure) / DUST_BOX).round() * DUST_BOX;
    let closest = length - departure;
    Path { route, subject, pass, shift, limit, closest, length, closing_rate }
}
