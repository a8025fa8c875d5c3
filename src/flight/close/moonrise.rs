//! Low over a moon, with its planet beyond. As the ship goes on, the skyline sinks and the planet rises.

use std::ops::Range;

use bevy::math::DVec2;

use super::{
    ground::{self, Daylight},
    studio::{ATTACHMENT_BERTH, MOON_BERTH, Studio, pass_at},
};
use crate::{
    flight::{Lens, Pass, PassKind, Subject},
    universe::{Body, Companion, Planet},
};

/// Where the planet stands in the lens plane: to the side of the heading, and below it.
const ASIDE: Range<f64> = 0.29..0.34;
const BELOW: Range<f64> = 0.045..0.07;
/// The angle from the planet's middle to its limb, without and with a ring.
const HALF_DEG: [Range<f64>; 2] = [17.0..20.0, 11.5..13.5];
/// From the side away from the planet, which leaves that gibbous.
const DAYLIGHT: Daylight = Daylight { elevation_deg: 14.0..22.0, azimuth_deg: 62.0..95.0 };

pub(super) fn compose(planet: &mut Planet, studio: &mut Studio) -> (Subject, Pass) {
    let place = DVec2::new(studio.side * studio.stream.within(ASIDE), -studio.stream.within(BELOW));
    let half_rad = studio.angle(HALF_DEG[usize::from(planet.ring.is_some())].clone());
    let sight = Lens::ray_through(place);
    let centre = sight * planet.radius / libm::sin(half_rad);
    let mut subject = loop {
        // A moon is near the plane of the equator, so from there a ring is nearly edge-on.
        planet.tip_to(studio.pole_above(sight, 7.0..15.0, 30.0));
        let subject = Subject::from(&Body::Planet(planet.clone()));
        if subject.clears_attachments(centre.truncate(), ATTACHMENT_BERTH * planet.radius) {
            break subject;
        }
    };

    let radius = subject.companions.remove(0).radius;
    let seen = ground::MOON.low_centre(radius, studio.bearing(-2.0..6.0), 1.0..1.25, studio);
    let moon = Companion { centre: seen - centre, radius };
    let track = ground::MOON.track(moon, centre.truncate());
    let sun = DAYLIGHT.sun(&track, centre, -studio.side, studio);
    subject.clear_path(centre.truncate(), MOON_BERTH * planet.radius);
    subject.clear_light(moon, sun);
    subject.companions.insert(0, moon);
    subject.track = Some(track);
    (subject, pass_at(PassKind::Moonrise, centre, Some(sun)))
}
