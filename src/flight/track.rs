//! The ground that the ship passes over.
//!
//! A straight path stays above one great circle of a ball. The track's axes have +Y up through the
//! point of closest approach, +Z along the heading, and +X across. Lengths are in the ball's radii, and a
//! *longitude* is the angle along that circle, which runs from -90° far off to 0 at closest approach.

use std::f64::consts::FRAC_PI_2;

use bevy::math::{DMat3, DVec2, DVec3};

use super::Lens;
use crate::universe::Companion;

/// Just short of 90°, where the track's coordinates have their poles.
const GREATEST_ARC: f64 = 1.565;
/// The least and the most ground that counts as behind. The least allows for the mesh's cells.
const BEHIND: [f64; 2] = [0.08, 0.5];

/// A ball that is passed so near that its ground is seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track {
    /// Where it stands beside the subject's centre, and the mean radius of its ground.
    pub ball: Companion,
    /// How far its craters and hills may reach above or below that.
    pub relief: f64,
    /// The same for the lumps of a body that is too small to be round.
    pub lumps: f64,
    /// The turn from the track's axes to the ship's.
    pub axes: DMat3,
    /// The ship's height at closest approach.
    pub height: f64,
}

impl Track {
    /// In a low pass no air is drawn above this height.
    pub const TOP_OF_AIR: f64 = 0.024;

    /// The track over a smooth `ball`, where the subject's centre passes at `offset`.
    pub(super) fn new(ball: Companion, offset: DVec2) -> Self {
        let to_ball = (offset + ball.centre.truncate()).extend(0.0);
        let up = -to_ball.normalize();
        let axes = DMat3::from_cols(up.cross(DVec3::NEG_Z), up, DVec3::NEG_Z);
        Self { ball, relief: 0.0, lumps: 0.0, axes, height: to_ball.length() / ball.radius - 1.0 }
    }

    /// The vertical, in the ship's axes, in the middle of a low view that has the subject's centre at `centre`.
    pub fn up_in_view(&self, centre: DVec3) -> DVec3 {
        self.axes
            * Self::up_at(self.longitude_in_view((centre + self.ball.centre) / self.ball.radius))
    }

    /// The vertical at `longitude` on the track, in its axes.
    pub fn up_at(longitude: f64) -> DVec3 {
        let (sin, cos) = libm::sincos(longitude);
        DVec3::new(0.0, cos, sin)
    }

    /// The ship's longitude, and its distance from the ball's centre. Here and below, `centre` is that of the
    /// ball, from the camera and in its own radii.
    pub fn ship(&self, centre: DVec3) -> (f64, f64) {
        (libm::atan2(centre.z, 1.0 + self.height), centre.length())
    }

    /// The angle round the ball from below the ship to the furthest ground that can be seen from `distance`.
    pub fn arc_to_skyline(&self, distance: f64) -> f64 {
        // The highest ground never stands right behind the lowest.
        let unevenness = 0.6 * (self.relief + self.lumps);
        let lowest = 1.0 - unevenness;
        (libm::acos(lowest / distance) + libm::acos(lowest / (1.0 + unevenness))).min(GREATEST_ARC)
    }

    /// The longitude of the ground in the middle of a low view.
    pub fn longitude_in_view(&self, centre: DVec3) -> f64 {
        let (longitude, distance) = self.ship(centre);
        longitude + 0.45 * libm::acos(1.0 / distance)
    }

    /// About the nearest ground that `lens` shows, or failing that the horizon: its longitude, its distance, and
    /// the cosine of the angle from the vertical at which it is seen.
    pub fn nearest_in_frame(&self, centre: DVec3, lens: Lens) -> (f64, f64, f64) {
        let (longitude, distance) = self.ship(centre);
        // The frame's edge crosses the track, and its corner is nearer but to one side.
        let edge_rad = libm::atan(lens.edge_towards(-self.axes.y_axis.truncate()))
            + 0.5 * libm::asin(lens.corner_sine());
        let Sightline { from_nadir, range, mu } =
            Sightline::new(distance, longitude + FRAC_PI_2 - edge_rad);
        (longitude + libm::acos(mu) - from_nadir, range, mu)
    }

    /// The share of the ground that `lens` shows that is behind the longitude `focus`. Ground counts by the
    /// angle that it takes up, so the further it is the less.
    pub fn share_behind(&self, focus: f64, centre: DVec3, lens: Lens) -> f64 {
        // High ground comes into the frame from further behind.
        let highest = 1.0 + self.relief + self.lumps;
        let beyond_focus = |ray: DVec3| {
            let ground = ground_towards(ray, centre / highest) * highest;
            let up = self.axes.transpose() * (ground - centre);
            (libm::atan2(up.z, up.y) - focus) / ground.length()
        };
        let behind =
            lens.corners().map(|it| -beyond_focus(Lens::ray_through(it))).fold(0.0, f64::max);
        let ahead = beyond_focus(DVec3::NEG_Z).max(f64::EPSILON);
        (behind / (behind + ahead)).clamp(BEHIND[0], BEHIND[1])
    }
}

/// A line of sight to the ground: its angle from straight down, its length, and the cosine of its angle from the
/// vertical where it lands.
struct Sightline {
    from_nadir: f64,
    range: f64,
    mu: f64,
}

impl Sightline {
    /// The one from `distance` that is nearest to the angle `from_nadir`.
    fn new(distance: f64, from_nadir: f64) -> Self {
        let from_nadir = from_nadir.clamp(0.0, libm::asin(1.0 / distance));
        let (sin, cos) = libm::sincos(from_nadir);
        let mu = (1.0 - (distance * sin).powi(2)).max(0.0).sqrt();
        Self { from_nadir, range: distance * cos - mu, mu }
    }
}

/// Where `ray` meets the unit ball at `centre`, or if it misses, the limb on that side. Both are from the camera.
fn ground_towards(ray: DVec3, centre: DVec3) -> DVec3 {
    let (down, distance) = centre.normalize_and_length();
    let Sightline { from_nadir, range, .. } = Sightline::new(distance, ray.angle_between(down));
    let (sin, cos) = libm::sincos(from_nadir);
    (down * cos + ray.reject_from_normalized(down).normalize_or_zero() * sin) * range
}
