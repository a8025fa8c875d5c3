//! The whole subject, as large as fits the safe area, so that no window crops it.

use std::ops::Range;

use bevy::math::{DQuat, DVec2, DVec3};

use super::{
    ground::Ground,
    studio::{ATTACHMENT_BERTH, MOON_BERTH, Studio},
};
use crate::{
    flight::{Lens, Pass, PassKind, Subject},
    universe::{Body, Star},
};

/// How much of the safe area the first try fills. Each that the path does not clear is this much smaller.
const FILL: Range<f64> = 0.94..0.99;
const SHRINKING: f64 = 0.992;
/// The angle above its disc from which a black hole is seen, and the same for a ring.
const ACCRETING_DEG: Range<f64> = 6.5..11.0;
const RINGED_DEG: Range<f64> = 13.0..27.0;

/// The least pass distance, in the main body's radii. Only a bare planet has ground that bears a closer look.
fn least_radii(body: &Body) -> f64 {
    match body {
        Body::Planet(planet) if planet.ring.is_none() => 1.17,
        Body::Planet(_) => 1.5,
        Body::Star(_) => 1.3,
        _ => 1.27,
    }
}

pub(super) fn compose(body: &mut Body, studio: &mut Studio) -> (Subject, Pass) {
    let mut fill = studio.stream.within(FILL);
    let (mut subject, centre) = loop {
        let nudge = DVec2::new(
            studio.stream.within(-0.6..1.0) * studio.side,
            studio.stream.within(-0.8..0.5),
        );
        let (subject, centre) = fit(body, fill, nudge, studio);
        let offset = centre.truncate();
        if offset.length() >= least_radii(body) * subject.radius
            && subject.clears_attachments(offset, ATTACHMENT_BERTH * subject.radius)
        {
            break (subject, centre);
        }
        fill *= SHRINKING;
    };
    subject.clear_path(centre.truncate(), MOON_BERTH * subject.radius);
    if let Body::Planet(planet) = body
        && planet.ring.is_none()
    {
        Ground::of(planet).seen_whole().lay_under(&mut subject, planet.radius, centre.truncate());
    }
    let pass = studio.lit_pass(PassKind::Portrait, &subject, centre);
    (subject, pass)
}

/// Stands `body` where it fills `fill` of the safe area's width or height. `nudge` says where it is in the
/// room that is left, from -1 to 1 each way.
fn fit(body: &mut Body, fill: f64, nudge: DVec2, studio: &mut Studio) -> (Subject, DVec3) {
    let middle = Lens::safe_centre(studio.shift);
    let mut sight = Lens::ray_through(middle);
    pose(body, sight, studio);
    let mut subject = Subject::from(&*body);
    let (mut place, mut distance) = (middle, 3.0 * subject.extent());
    // Each round leaves a third or less of the last one's error.
    for _ in 0..8 {
        let bounds = subject.bounds(sight * distance);
        let half = (bounds.max - bounds.min) / 2.0;
        let filled = (half / Lens::SAFE_HALF).max_element();
        let room = Lens::SAFE_HALF * FILL.end - half * fill / filled;
        place += middle + nudge * room - bounds.min.midpoint(bounds.max);
        distance *= libm::pow(filled / fill, 0.8);
        let last_sight = std::mem::replace(&mut sight, Lens::ray_through(place));
        // A black hole's disc must keep its angle to the line of sight.
        if let Body::BlackHole(hole) = body {
            hole.pole = DQuat::from_rotation_arc(last_sight, sight) * hole.pole;
            subject = Subject::from(&*body);
        }
    }
    (subject, sight * distance)
}

/// Turns `body` to show its best side along `sight`.
fn pose(body: &mut Body, sight: DVec3, studio: &mut Studio) {
    match body {
        Body::Planet(planet) if planet.ring.is_some() => {
            planet.tip_to(studio.pole_above(sight, RINGED_DEG, 42.0));
        }
        Body::Planet(planet) => planet.tip_to(studio.pole_above(sight, -24.0..24.0, 38.0)),
        Body::BlackHole(hole) => hole.pole = studio.pole_above(sight, ACCRETING_DEG, 24.0),
        Body::Comet(comet) => {
            // The tails lie along a diagonal of the safe area, square on to the camera.
            let slant =
                DQuat::from_axis_angle(sight, studio.angle(18.0..42.0) * studio.stream.sign());
            comet.away = slant * sight.cross(DVec3::Y).normalize() * studio.stream.sign();
            comet.astern = sight.cross(comet.away) * studio.stream.sign();
        }
        Body::Star(Star { partner: Some((partner, _)), .. }) => {
            let aside =
                DQuat::from_axis_angle(sight, studio.angle(-35.0..35.0)) * sight.cross(DVec3::Y);
            let direction = (sight + aside.normalize() * 2.0 * studio.stream.sign()).normalize();
            partner.centre = direction * partner.centre.length();
        }
        Body::Star(_) | Body::Nebula(_) | Body::Asteroid(_) => {}
    }
}
