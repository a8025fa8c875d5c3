//! What makes frames cheap must not show, and several cameras share one scene.

use bevy::{camera::RenderTarget, prelude::*, render::render_resource::TextureUsages};
use yonder::{
    bake::{Bake, COARSE_LEVEL, FinestLevel},
    flight::{Leg, Route},
    frame::{Fade, Half, MainCamera, Picture, Pipelines, Tier},
    moment::{Intent, Moment},
    options::{Options, Quality},
    shell::{Headless, census},
    universe::Kind,
    voyage::{DustMaterial, ForStills, Stage},
};

use super::harness::*;

fn coarse(link: &str, size: UVec2) -> Harness {
    let mut harness = Harness::new(link, size);
    harness.app.insert_resource(FinestLevel(COARSE_LEVEL));
    harness
}

/// The first leg of each kind, and of each sort that has a pipeline of its own.
fn legs_of_every_sort() -> Vec<u64> {
    let sorts = ["terran", "ringed", "icy", "nebula", "field", "comet", "companion", "black hole"];
    sorts.map(|word| leg_where(|encounter| encounter.description().contains(word)).number).into()
}

fn count(harness: &Harness, name: &str) -> usize {
    census(&harness.app).into_iter().find(|count| count.0 == name).unwrap().1
}

#[test]
fn the_sky_is_the_same_whether_it_is_drawn_anew_copied_or_drawn_round_a_planet() {
    let mut harness = coarse("?at=21.5&paused", MEDIUM);
    let drawn_anew = harness.still().unwrap();
    assert!(drawn_anew.pixels.iter().all(|pixel| pixel[3] == 255));

    // Like WebGPU's canvas, this takes no copies.
    let mut image = Picture::target(MEDIUM);
    image.texture_descriptor.usage -= TextureUsages::COPY_DST;
    let world = harness.app.world_mut();
    let target = world.resource_mut::<Assets<Image>>().add(image);
    world.spawn((MainCamera::default(), RenderTarget::from(target.clone())));
    let textures = count(&harness, "textures");
    for _ in 0..3 {
        assert!(harness.look() == drawn_anew);
        assert!(harness.read(&target, 0, 0).unwrap() == drawn_anew);
    }
    assert_eq!(count(&harness, "textures"), textures + 3, "the target, and a kept sky for each");
}

#[test]
fn a_lower_tier_softens_the_subject_and_neither_crops_it_nor_touches_the_stars() {
    let mut harness = coarse("?paused", MEDIUM);
    for leg in legs_of_every_sort() {
        harness.jump(leg, 0.5);
        harness.app.insert_resource(Tier::from(Quality::High));
        let high = harness.still().unwrap();
        harness.app.insert_resource(Tier::from(Quality::Medium));
        let medium = harness.look();
        let share = |is_so: fn(&u8) -> bool| {
            differences(&high, &medium).filter(is_so).count() as f64 / high.pixels.len() as f64
        };
        assert!((0.3..0.999).contains(&share(|levels| *levels == 0)), "leg {leg}");
        let light = total_light(&medium) / total_light(&high);
        assert!(
            (light - 1.0).abs() < 0.04 && share(|levels| *levels > 40) < 0.004,
            "leg {leg}: {light}"
        );
    }
}

#[test]
fn the_first_picture_waits_for_two_pipelines_and_no_encounter_compiles_any() {
    let mut harness = coarse("?seed=1", SMALL);
    harness.get::<Pipelines>().compile_ahead();
    harness.tick(0.0);
    assert!(harness.get::<Pipelines>().has_drawn());
    assert_eq!(count(&harness, "pipelines"), 2, "the stars and the dust");
    harness.tick_until(0.02, |harness| harness.get::<Fade>().shows_stars());
    assert_eq!(count(&harness, "pipelines"), 3, "only the kept sky, which fades in, joins them");

    harness.tick_until(0.0, |harness| harness.get::<Pipelines>().prepare(Half::Voyage));
    let compiled = count(&harness, "pipelines");
    for (leg, quality) in
        legs_of_every_sort().into_iter().zip([Quality::High, Quality::Medium].repeat(4))
    {
        harness.app.insert_resource(Tier::from(quality));
        harness.jump(leg, 0.5);
        harness.still().unwrap();
        assert_eq!(count(&harness, "pipelines"), compiled, "leg {leg}");
    }
}

#[test]
fn the_ship_stays_in_warp_until_its_first_encounter_can_be_drawn() {
    let mut harness = coarse("?seed=1", SMALL);
    harness.get::<Pipelines>().compile_ahead();
    let arrival = Leg::new(SEED, Route::Wide, 0).arrival();
    let frames = harness.tick_until(1.0, |harness| {
        assert!(harness.get::<Moment>().at < arrival);
        harness.get::<Pipelines>().prepare(Half::Voyage)
    });
    assert!(frames > 20);
    assert!(harness.tick_until(1.0, |harness| harness.get::<Moment>().at > arrival) < 5);
}

#[test]
fn a_still_of_a_cruise_does_not_wait_for_the_next_subject() {
    let mut harness = Harness::new("?at=7.05&paused", SMALL);
    harness.app.insert_resource(ForStills);
    let still = harness.still().unwrap();
    let world = harness.app.world_mut();
    let bake = world.query_filtered::<&Bake, With<Stage>>().single(world).unwrap();
    assert!(bake.progress(0) < 0.9);
    assert!(harness.whole_frame(default()).unwrap() == still);
}

#[test]
fn what_is_astern_is_not_spread_over_the_frame() {
    let mut harness = coarse("?paused", SMALL);
    for kind in [Kind::BlackHole, Kind::Comet] {
        let leg = leg_where(|encounter| encounter.kind() == kind);
        harness.jump(leg.number, 0.5);
        harness.still().unwrap();
        harness.hide_sky();
        let astern = (50..100).map(|step| f64::from(step) / 100.0).filter(|progress| {
            let distance = leg.distance(*progress);
            leg.centre(distance).z > 1.5 * leg.subject().extent() && leg.fade(distance) > 0.0
        });
        let mut looks = 0;
        for progress in astern {
            harness.jump(leg.number, progress);
            // A comet's sun may be ahead.
            assert!(total_light(&harness.look()) < 0.0005, "{kind:?} at {progress}");
            looks += 1;
        }
        assert!(looks > 0);
    }
}

#[test]
fn a_scene_at_rest_is_kept_only_until_something_changes() {
    let mut harness = coarse("?depth=3&utc=2026-10-20T06:00&paused", UVec2::new(320, 180));
    let night = harness.still().unwrap();
    let textures = count(&harness, "textures");
    assert!(harness.look() == night);
    assert_eq!(count(&harness, "textures"), textures, "the next redraw would allocate them again");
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
    let images = |harness: &Harness| count(harness, "image assets");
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
        let options =
            Options { seed: Some(SEED), route: Route::Wide, size: Some(size), ..default() };
        let mut headless = Headless::for_pictures(options).unwrap();
        headless.resize(SMALL);
        headless.step(default()).unwrap();
        let world = headless.app.world_mut();
        let bake = world.query_filtered::<&Bake, With<Stage>>().single(world).unwrap();
        bake.pending().iter().map(|job| job.size.x).max().unwrap()
    };
    assert_eq!([UVec2::new(2560, 1440), UVec2::new(3840, 2160)].map(finest_side), [1024, 2048]);
}
