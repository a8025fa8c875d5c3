//! Low over a planet, an asteroid or a star.

use std::ops::Range;

use bevy::math::DVec3;

use super::{
    ground::{self, Daylight, Ground},
    studio::{MOON_BERTH, Studio, pass_at},
};
use crate::{
    flight::{Pass, PassKind, Subject, Track, lighting::DISC_LIGHT},
    universe::{Asteroid, Body, Companion, Family, Planet, Star},
};

/// How far the horizon is tilted.
const TILT_DEG: Range<f64> = 6.0..36.0;
/// When the best view comes, as [`Ground::low_centre`] takes it. A trip's first cannot wait as long.
const HORIZONS: [Range<f64>; 2] = [0.6..1.05, 1.7..1.8];
/// The sine of the latitude in the middle of the best view, which keeps it off the ice.
const LATITUDE: Range<f64> = 0.12..0.72;

const MORNING: Daylight = Daylight { elevation_deg: 26.0..38.0, azimuth_deg: 70.0..120.0 };
const RAKING: Daylight = Daylight { elevation_deg: 14.0..24.0, azimuth_deg: 60.0..112.0 };
/// The ship flies out of the night and towards the sun.
const DAWN: Daylight = Daylight { elevation_deg: 13.0..22.0, azimuth_deg: 22.0..55.0 };
/// It flies away from the sun, and the day ends before the pass does.
const DUSK: Daylight = Daylight { elevation_deg: 13.0..19.0, azimuth_deg: 118.0..145.0 };
/// What is below shines by itself, and the day is still at the horizon.
const NIGHT: Daylight = Daylight { elevation_deg: -11.0..-7.0, azimuth_deg: 15.0..45.0 };
const TWILIGHT: Daylight = Daylight { elevation_deg: 2.0..7.0, azimuth_deg: 35.0..80.0 };

fn daylights(body: &Body) -> &'static [(f64, Daylight)] {
    let Body::Planet(planet) = body else { return &[(0.75, RAKING), (0.25, DAWN)] };
    match planet.family {
        Family::Volcanic => &[(0.55, TWILIGHT), (0.45, RAKING)],
        Family::Terran | Family::Exotic => {
            &[(0.15, MORNING), (0.3, RAKING), (0.25, DAWN), (0.17, DUSK), (0.13, NIGHT)]
        }
        family if family.has_air() => {
            &[(0.15, MORNING), (0.35, RAKING), (0.28, DAWN), (0.22, DUSK)]
        }
        _ => &[(0.7, RAKING), (0.15, DAWN), (0.15, DUSK)],
    }
}

pub(super) fn compose(body: &mut Body, studio: &mut Studio) -> (Subject, Pass) {
    let (ground, radius) = match body {
        Body::Planet(planet) => (Ground::of(planet), planet.radius),
        Body::Star(_) => (ground::STAR, Star::RADIUS),
        _ => (ground::ASTEROID, Asteroid::RADIUS / ground::ASTEROID.tallest()),
    };
    let centre = ground.low_centre(
        radius,
        studio.bearing(TILT_DEG),
        HORIZONS[usize::from(studio.opens)].clone(),
        studio,
    );
    let track = ground.track(Companion { centre: DVec3::ZERO, radius }, centre.truncate());
    let daylight =
        if studio.opens { &RAKING } else { studio.stream.pick_by_share(daylights(body)) };
    let sun = daylight.sun(&track, centre, studio.stream.sign(), studio);
    match body {
        Body::Planet(planet) => tip_planet(planet, &track, centre, sun, studio),
        Body::Star(Star { partner: Some((partner, _)), .. }) => {
            raise_partner(partner, centre, studio)
        }
        _ => {}
    }
    let mut subject = Subject::from(&*body);
    ground.lay_under(&mut subject, radius, centre.truncate());
    subject.clear_path(centre.truncate(), MOON_BERTH * radius);
    let sun = Some(sun).filter(|_| !matches!(body, Body::Star(_)));
    if let Some(sun) = sun {
        subject.clear_light(track.ball, sun);
    }
    (subject, pass_at(PassKind::Low, centre, sun))
}

/// Left upright, every planet would be crossed at its pole.
fn tip_planet(planet: &mut Planet, track: &Track, centre: DVec3, sun: DVec3, studio: &mut Studio) {
    let in_view = track.up_in_view(centre);
    let is_fit = |pole: &DVec3| {
        LATITUDE.contains(&pole.dot(in_view).abs()) && pole.dot(sun).abs() <= DISC_LIGHT.end
    };
    let mut poles = std::iter::repeat_with(|| studio.stream.direction());
    planet.tip_to(poles.find(is_fit).expect("they have no end"));
}

/// Stands a star's partner above its horizon.
fn raise_partner(partner: &mut Companion, centre: DVec3, studio: &mut Studio) {
    let aside = studio.bearing(98.0..108.0) * studio.stream.within(1.25..1.6);
    let across = aside - centre.truncate();
    partner.centre =
        across.extend(-(partner.centre.length_squared() - across.length_squared()).max(1.0).sqrt());
}
