//! Ground as a pass meets it: how rough it is, how low the ship may go, and where the sun stands over it.

use std::ops::Range;

use bevy::math::{DVec2, DVec3};

use super::studio::Studio;
use crate::{
    flight::{Subject, Track},
    universe::{Companion, Family, Planet},
};

/// One sort of ground. Lengths are in the radii of its ball.
pub(super) struct Ground {
    relief: f64,
    lumps: f64,
    /// The ship's least height in a low pass. It is above the air, and twice the relief and the lumps.
    pub heights: Range<f64>,
}

/// A trip's first close view cannot wait for the lowest.
const OPENING_HEIGHT: f64 = 0.08;
/// About the Moon's.
const LIMB_RELIEF: f64 = 0.005;

pub(super) const CLOUDY: Ground = Ground { relief: 0.0, lumps: 0.0, heights: 0.042..0.07 };
pub(super) const GIANT: Ground = Ground { heights: 0.07..0.11, ..CLOUDY };
pub(super) const STAR: Ground = Ground { heights: 0.08..0.11, ..CLOUDY };
pub(super) const AIRLESS: Ground = Ground { relief: 0.017, lumps: 0.0, heights: 0.044..0.056 };
pub(super) const MOON: Ground = Ground { relief: 0.02, lumps: 0.0, heights: 0.055..0.07 };
pub(super) const ASTEROID: Ground = Ground { relief: 0.03, lumps: 0.05, heights: 0.16..0.18 };

/// Where the sun stands over the ground in the middle of the best view.
pub(super) struct Daylight {
    pub elevation_deg: Range<f64>,
    /// Its angle from straight ahead.
    pub azimuth_deg: Range<f64>,
}

impl Ground {
    pub fn of(planet: &Planet) -> Self {
        match planet.family {
            Family::GasGiant(_) => GIANT,
            family if family.has_air() => CLOUDY,
            _ => AIRLESS,
        }
    }

    /// The same for a world that is seen whole, whose limb would look chewed with the relief that suits a skyline.
    pub fn seen_whole(self) -> Self {
        Self { relief: self.relief.min(LIMB_RELIEF), ..self }
    }

    /// How far its highest ground can be from its centre.
    pub fn tallest(&self) -> f64 {
        1.0 + self.relief + self.lumps
    }

    /// The track over `ball`, where the subject's centre passes at `offset`.
    pub fn track(&self, ball: Companion, offset: DVec2) -> Track {
        Track { relief: self.relief, lumps: self.lumps, ..Track::new(ball, offset) }
    }

    /// Has the ship see the ground of the subject's main body, whose mean radius is `radius`. That stands
    /// still, so that its light can be baked.
    pub fn lay_under(&self, subject: &mut Subject, radius: f64, offset: DVec2) {
        subject.track = Some(self.track(Companion { centre: DVec3::ZERO, radius }, offset));
        subject.surface_speed = 0.0;
    }

    /// The centre of a ball of `radius` at the best view of a low pass, which comes when closest
    /// approach is this many `horizons` ahead: the distance to the horizon from there.
    pub fn low_centre(
        &self,
        radius: f64,
        bearing: DVec2,
        horizons: Range<f64>,
        studio: &mut Studio,
    ) -> DVec3 {
        let height = if studio.opens {
            OPENING_HEIGHT.max(1.25 * self.heights.end)
        } else {
            studio.stream.within(self.heights.clone())
        };
        let horizons = studio.stream.within(horizons);
        (bearing * (1.0 + height)).extend(-horizons * (2.0 * height).sqrt()) * radius
    }
}

impl Daylight {
    /// The unit vector towards the sun, on the side `side` of the heading, with the subject at `centre`.
    pub fn sun(&self, track: &Track, centre: DVec3, side: f64, studio: &mut Studio) -> DVec3 {
        let up = track.up_in_view(centre);
        let ahead = DVec3::NEG_Z.reject_from_normalized(up).normalize();
        let (rise, level) = libm::sincos(studio.angle(self.elevation_deg.clone()));
        let (aside, onwards) = libm::sincos(studio.angle(self.azimuth_deg.clone()));
        up * rise + (ahead * onwards + ahead.cross(up) * side * aside) * level
    }
}
