//! Properties of the camera's way, for any date and shape of window, and of how it is driven.

use std::sync::LazyLock;

use bevy::math::{DVec2, DVec3, Vec3Swizzles};
use proptest::{prelude::*, test_runner::RngSeed};

use super::{site::Site, *};
use crate::{
    astro::{AU_KM, EARTH_RADIUS_KM, Ephemeris, Utc, World, tests::ephemeris},
    flight::At,
};

static EPHEMERIS: LazyLock<Ephemeris> = LazyLock::new(ephemeris);
const OPEN: Road = Road { open: 0.0..=5.0, can_land: true };

fn rigs() -> impl Strategy<Value = (Utc, Rig)> {
    (0.0..3.2e9, (9.0f64 / 21.0).ln()..(32.0f64 / 9.0).ln()).prop_map(|(seconds, shape)| {
        let utc = Utc::FIRST.after(seconds);
        (utc, Rig::new(&EPHEMERIS, utc, shape.exp()))
    })
}

fn shots(rig: &Rig, per_hop: u32) -> impl Iterator<Item = Shot> {
    (0..=5 * per_hop).map(move |step| rig.shot(f64::from(step) / f64::from(per_hop)))
}

/// How far the picture of things at the distance of `scene`'s origin moves, in half-frames.
fn shift(scene: Scene, a: &Shot, b: &Shot) -> f64 {
    let (from, to) = (a.pose(scene), b.pose(scene));
    let corners = [DVec2::ONE, DVec2::NEG_ONE, DVec2::new(1.0, -1.0)];
    let shifts = corners.map(|corner| {
        let ray = (corner * from.half_tans(a.rig.aspect)).extend(-1.0);
        let point = from.position + from.orientation * ray * from.position.length();
        from.project(point).unwrap().distance(to.project(point).unwrap())
    });
    shifts.into_iter().fold(0.0, f64::max)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_seams_agree_to_a_tenth_of_a_pixel((_, rig) in rigs()) {
        for scene in Scene::ALL {
            let [before, after] = [-1e-9, 1e-9].map(|nudge| rig.shot((scene.depth() + nudge).clamp(0.0, 5.0)));
            // Half of an 8K frame's shorter side.
            prop_assert!(shift(scene, &before, &after) * 2160.0 < 0.1, "{scene:?}");
            let rest = rig.rests[scene as usize];
            prop_assert!(after.pose(scene).position.distance(rest.position) < 1e-6 * rest.position.length());
        }
    }

    #[test]
    fn the_anchor_stays_in_frame_and_the_view_narrows_smoothly((_, rig) in rigs()) {
        let shots: Vec<_> = shots(&rig, 400).collect();
        for [shot, next] in shots.array_windows() {
            let inner = Scene::ALL[shot.depth as usize + 1];
            let anchor = shot.pose(inner).project(DVec3::ZERO).unwrap();
            prop_assert!(anchor.abs().max_element() < 0.9, "{} at {anchor}", shot.depth);
            prop_assert!(shift(inner, shot, next) < 0.45, "{}", shot.depth);
            prop_assert!((0.85..1.15).contains(&(next.width_m / shot.width_m)), "{}", shot.depth);
        }
        let orders = (shots[0].width_m / shots[2000].width_m).log10();
        prop_assert!((21.0..21.7).contains(&orders), "{orders}");
        prop_assert!((shots[2000].width_m / monitor_size(rig.aspect).x - 1.0).abs() < 1e-9);
    }

    #[test]
    fn the_camera_clears_the_sun_the_planets_and_the_moon((utc, rig) in rigs()) {
        let place = |world| EPHEMERIS.position_km(world, utc);
        let others = World::ALL.map(|world| match world {
            World::Earth => DVec3::ZERO,
            World::Moon => place(World::Earth) + place(world),
            _ => place(world),
        });
        for shot in shots(&rig, 400) {
            let eye = shot.pose(Scene::Solar).position * AU_KM;
            for (world, centre) in World::ALL.into_iter().zip(others) {
                let clearance_km = if world == World::Moon { 10_000.0 } else { 1_400_000.0 };
                prop_assert!(eye.distance(centre) > clearance_km, "{world:?} at {}", shot.depth);
            }
            prop_assert!(shot.pose(Scene::Earth).position.length() > EARTH_RADIUS_KM + 0.003);
        }
    }
}

fn any_rig() -> Rig {
    Rig::new(&EPHEMERIS, Utc::FIRST, 16.0 / 9.0)
}

#[test]
fn the_camera_rests_near_stanfords_zenith() {
    let rig = any_rig();
    assert!(rig.rests[2].position.angle_between(rig.anchors[2].position).to_degrees() < 45.0);
}

#[test]
fn the_camera_clears_every_roof_and_tree_and_goes_in_by_the_window() {
    let (site, rig) = (Site::default(), any_rig());
    let (window, half) = WINDOW;
    let mut steps_in_the_wall = 0;
    for shot in shots(&rig, 500).filter(|shot| shot.depth > 2.8) {
        let (eye, indoors) = (shot.pose(Scene::Campus).position, shot.pose(Scene::Room).position);
        if indoors.cmpgt(ROOM[0] + 0.25).all() && indoors.cmplt(ROOM[1] - 0.25).all() {
            continue;
        }
        if (eye.y - window.y).abs() < 1.5 && ((eye - window).xz().abs() + 0.3).cmplt(half).all() {
            steps_in_the_wall += 1;
            continue;
        }
        let eye = eye.as_vec3();
        for building in &site.buildings {
            assert!(
                eye.z > building.ridge + 3.0 || !building.plan.inflate(1.0).contains(eye.xy()),
                "{}",
                shot.depth
            );
        }
        assert!(eye.xy().distance(site::TOWER.0) > 20.0 || eye.z > site::TOWER.1 + 10.0);
        if shot.depth > 3.1 {
            assert!(
                site.trees.iter().all(|tree| eye.distance(tree.crown) > tree.radius + 2.0),
                "{}",
                shot.depth
            );
        }
    }
    assert!(steps_in_the_wall > 10);
}

#[test]
fn at_most_two_scenes_exist_and_all_that_show_are_among_them() {
    for depth in (0..=500).map(|step| f64::from(step) / 100.0) {
        let mounted: Vec<_> = Scene::mounted_at(depth).collect();
        assert!(mounted.len() <= 2 && mounted.is_empty() == (depth == 5.0));
        assert!(
            Scene::ALL[..5].iter().all(|scene| !scene.is_seen_at(depth) || mounted.contains(scene))
        );
    }
}

#[test]
fn lengths_read_as_people_say_them() {
    let lengths = [0.666, 0.9996, 42.4, 999.0, 2.84e7, 3.1e10, 1.496e11, 4.5e15, 9.46e15, 1.23e21];
    let said = [
        "67 cm",
        "1 m",
        "42 m",
        "1 km",
        "28,000 km",
        "31 million km",
        "1 AU",
        "30,000 AU",
        "1 light-year",
        "130,000 light-years",
    ];
    assert_eq!(lengths.map(friendly_length), said);
}

/// The depth and the drive after each frame of `seconds`, with `input` called before each.
fn drive(
    mut drive: Drive,
    mut depth: f64,
    (hertz, seconds): (u32, u32),
    mut input: impl FnMut(&mut Drive, f64, f64),
) -> Vec<(f64, Drive)> {
    let frames = (0..hertz * seconds).map(|frame| {
        input(&mut drive, depth, f64::from(frame) / f64::from(hertz));
        depth = drive.advance(depth, 1.0 / f64::from(hertz), &OPEN);
        (depth, drive.clone())
    });
    frames.collect()
}

fn flick(notches: f64) -> impl FnMut(&mut Drive, f64, f64) {
    move |drive, depth, seconds| {
        if [0.0, 0.1, 0.2].contains(&seconds) {
            drive.push(depth, notches);
        }
    }
}

#[test]
fn a_flick_coasts_alike_at_any_frame_rate_and_snaps_to_the_nearest_stop() {
    let [slow, usual, fast] =
        [30, 60, 240].map(|hertz| drive(Drive::default(), 5.0, (hertz, 4), flick(-1.0)));
    for (index, (depth, _)) in slow.iter().enumerate() {
        assert!(
            (depth - usual[2 * index + 1].0).abs() < 0.005
                && (depth - fast[8 * index + 7].0).abs() < 0.005
        );
    }
    assert!(usual.array_windows().all(|[a, b]| (0.0..0.045).contains(&(a.0 - b.0))));
    assert_eq!((usual[239].0, usual[239].1.is_still()), (4.0, true));

    assert_eq!(
        drive(Drive::default(), 1.0, (60, 9), flick(-3.0))[539].0,
        0.0,
        "a hard flick leaves any stop"
    );
    let nudged = drive(Drive::default(), 5.0, (60, 4), flick(-0.3));
    assert!(nudged[40].0 < 4.85 && nudged[239].0 == 5.0);
    assert_eq!(
        drive(Drive::default(), 2.5, (60, 3), |_, _, _| {})[179].0,
        2.5,
        "a link's depth holds"
    );
}

#[test]
fn a_trackpads_many_small_pushes_go_as_far_as_the_wheels_few_large_ones() {
    let wheel = drive(Drive::default(), 2.0, (60, 1), flick(1.0));
    let pad = drive(Drive::default(), 2.0, (60, 1), |drive, depth, seconds| {
        if seconds < 0.25 {
            drive.push(depth, 0.2);
        }
    });
    assert!(wheel[55].0 > 2.15 && (wheel[55].0 - pad[55].0).abs() < 0.005);
}

#[test]
fn a_long_jump_streaks_lands_just_short_and_dives_in() {
    let frames = drive(Drive::default(), 5.0, (60, 4), |drive, depth, seconds| {
        if seconds == 0.0 {
            drive.go_to(depth, 1.0);
        }
    });
    let leap = frames.array_windows().position(|[a, b]| a.0 - b.0 > 1.0).unwrap();
    assert!(frames[leap].1.blackout > 0.95 && frames[leap].1.streaks < -0.95);
    assert!(frames.iter().all(|(depth, _)| *depth > 4.0 || (1.0..1.2).contains(depth)));
    let (depth, drive) = &frames[239];
    assert_eq!((*depth, drive.blackout, drive.streaks), (1.0, 0.0, 0.0));
}

#[test]
fn hammering_the_keys_cannot_flash_the_screen() {
    for (cuts, presses_per_s) in
        [(false, 30.0), (false, 4.0), (false, 1.5), (true, 30.0), (true, 4.0)]
    {
        let mut start = Drive::default();
        start.cuts = cuts;
        let frames = drive(start, 5.0, (60, 10), |drive, depth, seconds| {
            if (seconds * presses_per_s).fract() < presses_per_s / 60.0 {
                drive.go_to(depth, [0.0, 3.0, 5.0][(seconds * presses_per_s) as usize % 3]);
            }
        });
        for second in frames.windows(60) {
            let leaps = second.array_windows().filter(|[a, b]| (a.0 - b.0).abs() > 0.1).count();
            let blackouts = second.iter().map(|(_, drive)| drive.blackout);
            let swing: f64 =
                blackouts.clone().zip(blackouts.skip(1)).map(|(a, b)| (a - b).abs()).sum();
            assert!(swing < 2.0 && (leaps <= 2 || !cuts), "{cuts} {presses_per_s}");
        }
    }
}

#[test]
fn reduced_motion_makes_one_cut_for_each_gesture() {
    let mut start = Drive::default();
    start.cuts = true;
    let frames = drive(start, 5.0, (60, 6), |drive, depth, seconds| {
        if seconds % 3.0 < 2.0 {
            drive.push(depth, -0.1);
        }
    });
    let mut depths: Vec<_> = frames.iter().map(|(depth, _)| *depth).collect();
    depths.dedup();
    assert_eq!(depths, [5.0, 4.0, 3.0]);
    assert!(frames.iter().all(|(_, drive)| drive.streaks == 0.0));
}

#[test]
fn the_camera_waits_where_the_road_ends_and_goes_on_when_it_opens() {
    let shut = Road { open: 2.42..=5.0, can_land: false };
    let mut drive = Drive::default();
    drive.go_to(3.0, 0.0);
    assert_eq!(
        (drive.advance(3.0, 5.0, &shut), drive.blackout),
        (3.0, 0.0),
        "a jump waits for its data"
    );
    drive.go_to(3.0, 2.0);
    let depth = drive.advance(3.0, 20.0, &shut);
    assert_eq!((depth, drive.advance(depth, 5.0, &OPEN)), (2.42, 2.0));
}

#[test]
fn the_tour_rests_at_every_stop_and_watches_an_encounter_between_rounds() {
    let (mut tour, mut rests) = (Tour::default(), Vec::new());
    let at = |seconds: f64| At { leg: (seconds / 80.0) as u64, progress: (seconds / 80.0).fract() };
    let frames = drive(Drive::default(), 5.0, (4, 400), |drive, depth, seconds| {
        tour.steer(drive, depth, at(seconds).progress, 0.25);
        rests.extend(drive.is_still().then_some(depth));
    });
    rests.dedup();
    assert_eq!(rests[..12], [4.0, 3.0, 2.0, 1.0, 0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 4.0, 3.0]);
    let watched = (0..)
        .zip(&frames)
        .any(|(frame, (depth, _))| *depth == 5.0 && at(f64::from(frame) / 4.0).progress == 0.5);
    assert!(watched);
}
