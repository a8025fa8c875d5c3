//! Light and shadow on planets, judged by their pixels.

use bevy::math::{DVec3, UVec2};
use yonder::{
    bodies::AtmosphereMaterial,
    flight::{At, Leg, Lens},
    universe::Family,
    voyage::DustMaterial,
};

use crate::rig::*;

fn best_centre(leg: &Leg) -> DVec3 {
    leg.centre(leg.distance(At::BEST_VIEW))
}

fn at_best_view(leg: &Leg, size: UVec2) -> Rig {
    let mut rig = Rig::new("?paused", size);
    rig.visit(leg.number);
    rig.fade_in();
    rig
}

#[test]
fn the_atmosphere_is_drawn_only_past_the_edge() {
    let leg = leg_where(|planet| planet.family == Family::Terran && planet.ring.is_none());
    let mut rig = at_best_view(&leg, MEDIUM);
    rig.entity_with::<yonder::bake::Bake>().remove::<yonder::bake::Bake>();
    rig.hide_sky();
    let with_air = rig.look();
    rig.entity_with::<AtmosphereMaterial>().remove::<AtmosphereMaterial>();
    let without = rig.look();

    let outline = Lens::outline(best_centre(&leg), leg.planet.radius);
    let mut blue = 0;
    for ((place, with_air), without) in placed_pixels(&with_air).zip(without.pixels) {
        let radii = place.distance(outline.centre) / outline.radius;
        assert!(radii > 0.985 || with_air == without, "the shell shows over the disc");
        assert!(radii < 1.015 || brightness(without) == 0, "the disc is where the model says");
        assert!(radii < 1.08 || brightness(with_air) == 0, "the limb is thin");
        blue += u32::from(radii > 1.008 && with_air[2] > with_air[0].saturating_add(15));
    }
    assert!(blue > 200, "{blue}");
}

#[test]
fn no_star_or_mote_shows_through_a_planet() {
    let leg = leg_where(|planet| planet.family == Family::Lunar && planet.ring.is_none());
    let mut rig = at_best_view(&leg, MEDIUM);
    rig.entity_with::<yonder::bake::Bake>().remove::<yonder::bake::Bake>();
    let with_sky = rig.look();
    rig.hide_sky();
    let outline = Lens::outline(best_centre(&leg), leg.planet.radius);
    let changed = placed_pixels(&with_sky).zip(rig.look().pixels).filter(|((_, a), b)| a != b);
    let radii: Vec<_> =
        changed.map(|((place, _), _)| place.distance(outline.centre) / outline.radius).collect();
    assert!(radii.len() > 500 && radii.iter().all(|radii| *radii > 0.985));
}

#[test]
fn a_ring_is_banded_and_lies_in_the_planets_shadow_on_the_side_away_from_the_sun() {
    let leg =
        leg_where(|planet| planet.ring.is_some() && matches!(planet.family, Family::GasGiant(_)));
    let mut rig = at_best_view(&leg, UVec2::new(960, 540));
    rig.hide::<DustMaterial>();
    let picture = rig.look();
    let (ring, radius, sun) = (leg.planet.ring.unwrap(), leg.planet.radius, leg.pass().sun);
    let (u, v) = leg.planet.pole.any_orthonormal_pair();

    let (mut shadowed, mut lit) = (Vec::new(), Vec::new());
    for i in 0..4000 {
        let reach = ring.inner + (ring.outer - ring.inner) * (0.35 + 0.6 * f64::from(i) / 4000.0);
        let place = (u * f64::from(i).cos() + v * f64::from(i).sin()) * reach;
        let point = best_centre(&leg) + place * radius;
        let is_over_disc = best_centre(&leg).reject_from(point).length() < 1.1 * radius;
        let from_shadow_axis = (place - sun * place.dot(sun).min(0.0)).length();
        match pixel_at(&picture, point).filter(|_| !is_over_disc).map(brightness) {
            Some(light) if from_shadow_axis < 0.9 => shadowed.push(light),
            Some(light) if from_shadow_axis > 1.1 => lit.push(light),
            _ => {}
        }
    }
    let percentile = |values: &mut Vec<u8>, share: usize| {
        assert!(values.len() > 50);
        values.sort();
        values[values.len() * share / 100]
    };
    assert!(percentile(&mut shadowed, 90) < 15 && percentile(&mut lit, 50) > 60);
    assert!(percentile(&mut lit, 90) - percentile(&mut lit, 10) > 30, "it has bands");
}
