//! What makes frames cheap must not show, and several cameras share one scene.

use bevy::{camera::RenderTarget, prelude::*};
use yonder::{
    bake::{Bake, COARSE_LEVEL, FinestLevel},
    frame::{MainCamera, Picture, Tier},
    moment::{Intent, Moment},
    options::Options,
    shell::{Headless, census},
    universe::Kind,
    voyage::{DustMaterial, Stage},
};

use super::harness::*;

fn coarse(link: &str, size: UVec2) -> Harness {
    let mut harness = Harness::new(link, size);
    harness.app.insert_resource(FinestLevel(COARSE_LEVEL));
    harness
}

#[test]
fn a_scene_at_rest_is_kept_only_until_something_changes() {
    let mut harness = coarse("?depth=3&utc=2026-10-20T06:00&paused", UVec2::new(320, 180));
    let night = harness.still().unwrap();
    assert!(harness.look() == night);
    harness.ask(Intent::ToggleConstellations);
    harness.tick(1.0);
    assert!(harness.look() != night);

    let mut moment = harness.app.world_mut().resource_mut::<Moment>();
    moment.utc = moment.utc.after(14.0 * 3600.0);
    assert!(total_light(&harness.look()) > 3.0 * total_light(&night));
}

#[test]
fn a_nebula_drawn_small_and_enlarged_looks_the_same() {
    let leg = leg_where(|encounter| encounter.kind() == Kind::Nebula).number;
    let mut harness = coarse(&format!("?at={leg}.5&paused"), UVec2::splat(1800));
    let enlarged = harness.still().unwrap();
    // Maps that are finer need a larger frame before it pays.
    harness.app.world_mut().resource_mut::<Tier>().fineness = 2;
    let direct = harness.look();
    assert!(enlarged != direct && total_light(&direct) > 0.005);
    // Only the crests of the finest filaments are a little softer.
    let over = |levels| differences(&enlarged, &direct).filter(|each| *each > levels).count();
    assert!(over(6) < direct.pixels.len() / 5_000 && over(20) == 0, "{} {}", over(6), over(20));
}

#[test]
fn a_second_camera_has_its_own_framing_and_bakes_nothing_more() {
    let (link, tall) = ("?at=10.5&paused", UVec2::new(90, 160));
    // The dust's streaks follow the pace, which follows the lenses.
    let dustless = |size| {
        let mut harness = coarse(link, size);
        harness.tick(0.0);
        harness.hide::<DustMaterial>();
        harness
    };
    let mut harness = dustless(MEDIUM);
    let wide = harness.still().unwrap();
    let images = |harness: &Harness| {
        census(&harness.app).into_iter().find(|count| count.0 == "image assets").unwrap().1
    };
    let before = images(&harness);

    let world = harness.app.world_mut();
    let target = world.resource_mut::<Assets<Image>>().add(Picture::target(tall));
    world.spawn((MainCamera::default(), RenderTarget::from(target.clone())));
    assert!(harness.still().unwrap() == wide && images(&harness) == before + 1);
    assert!(harness.read(&target, 0, 0).unwrap() == dustless(tall).still().unwrap());
}

#[test]
fn a_large_picture_has_finer_maps() {
    let finest_side = |size| {
        let options = Options { seed: Some(SEED), size: Some(size), ..default() };
        let mut headless = Headless::for_pictures(options).unwrap();
        headless.resize(SMALL);
        headless.step(default()).unwrap();
        let world = headless.app.world_mut();
        let bake = world.query_filtered::<&Bake, With<Stage>>().single(world).unwrap();
        bake.pending().iter().map(|job| job.size.x).max().unwrap()
    };
    assert_eq!([UVec2::new(2560, 1440), UVec2::new(3840, 2160)].map(finest_side), [1024, 2048]);
}
