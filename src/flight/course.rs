//! Time against distance over one leg, for one window shape and one pace.
//!
//! The ship is in warp until the subject is 3° across. It then eases into a speed that bounds the
//! sweep of every point, and climbs back into warp from the moment that the subject leaves the frame.

use std::ops::Range;

use bevy::math::DVec2;

use super::{Lens, Pace, Pass, Route, Shape, Subject, boundary, smoothstep, sweep::Sweep};

/// The speed of a cruise at normal pace, in units of length a second.
pub const WARP_SPEED: f64 = 12.0;

/// The ship leaves warp when the subject is this wide.
pub(super) const BRAKING_DEG: f64 = 3.0;
/// Braking is over when this share of the distance is left.
const BRAKING_LEFT: f64 = 0.36;
/// The climb back to warp covers less than this, at any pace.
pub(super) const CLIMB_LENGTH: f64 = 34.0;
const TABLE_STEP_S: f64 = 0.1;

/// What sets the speed in an encounter.
#[derive(Clone, Debug)]
pub(super) enum SpeedLimit {
    /// The gap to the nearest of these shapes, as if it were in the corner of the frame.
    Gap(Vec<Shape>),
    /// The [`Sweep`] of what is in the frame.
    Sweep {
        /// How much the ship lingers at the best view.
        dwell: f64,
    },
}

/// The fixed geometry of a leg.
#[derive(Clone, Debug)]
pub(super) struct Path {
    pub route: Route,
    pub subject: Subject,
    pub pass: Pass,
    /// The lens shift that the pass is composed for.
    pub shift: DVec2,
    pub limit: SpeedLimit,
    /// The distance from the start of the leg to closest approach.
    pub closest: f64,
    pub length: f64,
    /// The bound on sweep during the encounter, in radians a second at normal pace.
    pub closing_rate: f64,
}

impl Path {
    /// The distance into the leg at which the subject is `degrees` across.
    pub fn distance_when_across(&self, degrees: f64) -> f64 {
        self.closest - self.subject.ahead_when_across(degrees, self.pass.offset)
    }

    pub fn nominal_course(&self) -> Course {
        Course::plot(self, Lens::nominal(), Pace::default())
    }

    /// The time from leaving warp to the subject leaving the frame.
    pub fn encounter_s(&self, course: &Course) -> f64 {
        course.exit_s - course.seconds_to(self.distance_when_across(BRAKING_DEG))
    }

    /// The distance to the nearest surface with `ahead` left to closest approach, rounded down where
    /// two are about as near so that it has no kink.
    fn gap(&self, nearest: &[Shape], ahead: f64) -> f64 {
        // Multiplied out, since `powi` differs between platforms.
        let twelfth_power = |x: f64| {
            let cube = x * x * x;
            cube * cube * cube * cube
        };
        let gaps = nearest.iter().map(|shape| shape.gap(self.pass.centre(ahead)));
        libm::pow(gaps.map(|gap| twelfth_power(gap).recip()).sum(), -1.0 / 12.0)
    }

    /// The speed at which nothing that `lens` shows sweeps faster than `rate`, by the distance left to closest
    /// approach, over the `stretch` of those that matters. `warp` is the most that is of any use.
    fn speeds(
        &self,
        lens: Lens,
        rate: f64,
        stretch: Range<f64>,
        warp: f64,
    ) -> Box<dyn Fn(f64) -> f64 + '_> {
        match &self.limit {
            SpeedLimit::Gap(nearest) => {
                // A point θ off the heading sweeps at speed × sin θ / its distance.
                let rate = rate / lens.corner_sine();
                Box::new(move |ahead| rate * self.gap(nearest, ahead))
            }
            SpeedLimit::Sweep { dwell } => {
                let sweep = Sweep::survey(&self.subject, &self.pass, lens, stretch, *dwell);
                Box::new(move |ahead| libm::hypot(sweep.at(ahead) / rate, 1.0 / warp).recip())
            }
        }
    }

    /// The distance into the leg at which the last of the subject leaves the frame.
    fn exit(&self, lens: Lens) -> f64 {
        let has_left = |ahead| !self.subject.is_in_frame(self.pass.centre(ahead), lens);
        let far = 100.0 * self.pass.offset.length();
        self.closest - boundary(far, -self.subject.extent(), has_left)
    }
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    distance: f64,
    speed: f64,
}

/// A table of where the ship is at each time.
#[derive(Clone, Debug)]
pub struct Course {
    samples: Vec<Sample>,
    exit_s: f64,
    duration_s: f64,
}

impl Course {
    pub(super) fn plot(path: &Path, lens: Lens, pace: Pace) -> Self {
        let (lens, warp) = (lens.shifted(path.shift), WARP_SPEED * pace.cruise());
        let braking_ahead = path.closest - path.distance_when_across(BRAKING_DEG);
        let (brake_from, brake_to) = (
            braking_ahead + pace.early_braking(),
            braking_ahead * BRAKING_LEFT + pace.early_braking(),
        );
        let (exit, rate) = (path.exit(lens), path.closing_rate * pace.encounter());
        let bounded_speed = path.speeds(lens, rate, path.closest - exit..brake_from, warp);
        let climb_s = path.route.climb_s() / pace.cruise();
        let speed = |since_exit_s: f64, distance: f64| {
            let ahead = path.closest - distance;
            let climbed = smoothstep(0.0, climb_s, since_exit_s);
            let braked = smoothstep(brake_from, brake_to, ahead) * (1.0 - climbed);
            if braked == 0.0 {
                return warp;
            }
            // Blending logarithms makes a hundredfold change of speed feel even.
            warp * libm::pow((bounded_speed(ahead) / warp).min(1.0), braked)
        };

        let mut exit_s = f64::INFINITY;
        let mut samples = vec![Sample { distance: 0.0, speed: speed(-exit_s, 0.0) }];
        let mut last = samples[0];
        while last.distance < path.length {
            let (now_s, h) = ((samples.len() - 1) as f64 * TABLE_STEP_S, TABLE_STEP_S);
            if exit_s.is_infinite() && last.distance + last.speed * h >= exit {
                exit_s = now_s + (exit - last.distance) / last.speed;
            }
            // One step of Kutta's third-order method.
            let midway = speed(now_s + h / 2.0 - exit_s, last.distance + last.speed * h / 2.0);
            let end = speed(now_s + h - exit_s, last.distance + (2.0 * midway - last.speed) * h);
            let distance = last.distance + (last.speed + 4.0 * midway + end) * h / 6.0;
            last = Sample { distance, speed: speed(now_s + h - exit_s, distance) };
            samples.push(last);
        }
        let mut course = Self { samples, exit_s, duration_s: 0.0 };
        course.duration_s = course.seconds_to(path.length);
        course
    }

    /// How long the leg takes.
    pub fn duration_s(&self) -> f64 {
        self.duration_s
    }

    /// When the subject leaves the frame and the climb begins.
    pub fn exit_s(&self) -> f64 {
        self.exit_s
    }

    /// The distance flown after `seconds`.
    pub fn distance(&self, seconds: f64) -> f64 {
        self.interpolate(seconds).distance
    }

    /// The speed after `seconds`.
    pub fn speed(&self, seconds: f64) -> f64 {
        self.interpolate(seconds).speed
    }

    /// The time that it takes to fly `distance`: the inverse of [`Self::distance`].
    pub fn seconds_to(&self, distance: f64) -> f64 {
        let after = self.samples.partition_point(|sample| sample.distance < distance);
        (0..5).fold(after as f64 * TABLE_STEP_S, |seconds, _| {
            let guess = self.interpolate(seconds);
            seconds + (distance - guess.distance) / guess.speed
        })
    }

    /// Cubic Hermite interpolation, which keeps the speed continuous.
    fn interpolate(&self, seconds: f64) -> Sample {
        let steps = seconds / TABLE_STEP_S;
        let index = (steps as usize).min(self.samples.len() - 2);
        let (a, b, t) = (self.samples[index], self.samples[index + 1], steps - index as f64);
        let mean = (b.distance - a.distance) / TABLE_STEP_S;
        let (square, cube) = (3.0 * mean - 2.0 * a.speed - b.speed, a.speed + b.speed - 2.0 * mean);
        Sample {
            distance: a.distance + TABLE_STEP_S * t * (a.speed + t * (square + t * cube)),
            speed: a.speed + t * (2.0 * square + 3.0 * t * cube),
        }
    }
}
