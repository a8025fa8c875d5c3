//! Properties of the flight, over seeded samples of trips, legs, window shapes and paces.

use bevy::math::DVec3;
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::universe::{Dice, Seed};

const ASPECTS: [f64; 6] = [9.0 / 16.0, 1.0, 4.0 / 3.0, 16.0 / 9.0, 21.0 / 9.0, 32.0 / 9.0];
const BEST: f64 = At::BEST_VIEW;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

/// Early legs and very late ones. Half are ringed, since rings are the hard case.
fn legs() -> impl Strategy<Value = Leg> {
    let numbers = prop_oneof![1..50_u64, 1..At::LIMIT.leg, Just(At::LIMIT.leg - 100)];
    (any::<u32>(), numbers, any::<bool>()).prop_map(|(seed, from, ringed)| {
        let fits = |number: &u64| {
            crate::universe::Planet::new(Seed(seed), *number).ring.is_some() == ringed
        };
        Leg::new(Seed(seed), (from..).find(fits).unwrap())
    })
}

fn lenses() -> impl Strategy<Value = Lens> {
    prop_oneof![prop::sample::select(&ASPECTS), ASPECTS[0]..ASPECTS[5]].prop_map(Lens::new)
}

fn paces() -> impl Strategy<Value = Pace> {
    (prop::sample::select(&Speed::ALL), any::<bool>())
        .prop_map(|(speed, reduced)| Pace { speed, reduced })
}

/// Points on the planet and its ring, in the planet's own axes, worked out without `Subject`.
fn landmarks(leg: &Leg) -> (Vec<DVec3>, Vec<DVec3>) {
    let mut stream = Dice::new(Seed(1), 1).stream("landmarks");
    let ground = (0..300).map(|_| stream.direction() * leg.planet.radius).collect();
    let ring = leg.planet.ring.iter().flat_map(|ring| {
        (0..300).map(move |i| {
            let radius = if i % 3 == 0 { ring.inner } else { ring.outer };
            DVec3::new(f64::from(i).cos(), 0.0, f64::from(i).sin()) * radius * leg.planet.radius
        })
    });
    (ground, ring.collect())
}

fn shows(lens: Lens, point: DVec3) -> bool {
    Lens::project(point).abs().cmple(lens.half).all()
}

fn across_deg(leg: &Leg, distance: f64) -> f64 {
    leg.subject().body_across_rad(leg.centre(distance)).to_degrees()
}

/// The fastest that any visible landmark moves across the sky, in degrees a second.
fn greatest_sweep(leg: &Leg, lens: Lens, pace: Pace) -> f64 {
    let (course, (ground, ring)) = (leg.course(lens, pace), landmarks(leg));
    let from_s = course.seconds_to(leg.distance_when_across(1.5)).max(0.0);
    let pose = |seconds: f64| {
        let distance = course.distance(seconds);
        (leg.centre(distance), leg.planet.orientation(leg.seconds(leg.at(distance).progress)))
    };
    let sweep_at = |step: u32| {
        let seconds = from_s + (course.duration_s() - 0.01 - from_s) * f64::from(step) / 120.0;
        let ((centre, turn), (next_centre, next_turn)) = (pose(seconds), pose(seconds + 0.01));
        let ground = ground
            .iter()
            .map(|p| (turn * p, next_turn * p))
            .filter(|(p, _)| p.dot(centre + *p) < 0.0);
        let ring = ring.iter().map(|p| (turn * p, turn * p));
        let seen = ground.chain(ring).filter(|(p, _)| shows(lens, centre + *p));
        seen.map(|(p, next)| (centre + p).normalize().distance((next_centre + next).normalize()))
            .fold(0.0, f64::max)
    };
    (0..120).map(sweep_at).fold(0.0, f64::max).to_degrees() / 0.01
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn the_path_clears_the_planet_and_its_ring(leg in legs()) {
        let (offset, radius) = (leg.pass().offset, leg.planet.radius);
        prop_assert!(offset.length() >= 1.25 * radius);
        if let Some(ring) = leg.planet.ring {
            // Seen along the path, the ring is an ellipse, which the path must miss by the margin.
            let turn = leg.planet.orientation(0.0);
            for i in 0..2000 {
                let reach = ring.outer * radius * (f64::from(i) / 1999.0).powf(0.25);
                let point = turn * DVec3::new(f64::from(i).cos(), 0.0, f64::from(i).sin()) * reach;
                prop_assert!((offset + point.truncate()).length() >= 0.25 * radius);
            }
        }
    }

    #[test]
    fn cruises_and_encounters_last_as_long_as_promised(leg in legs()) {
        let course = leg.course(Lens::nominal(), Pace::default());
        let braking_s = course.seconds_to(leg.distance_when_across(3.0));
        let climb_s = course.duration_s() - course.exit_s();
        // Whether or not the climb out of an encounter counts as cruise.
        prop_assert!(braking_s >= 32.0 && braking_s + climb_s <= 48.0, "{braking_s} + {climb_s}");
        let encounter_s = course.exit_s() - braking_s;
        prop_assert!((20.0..=70.0).contains(&encounter_s), "{encounter_s}");
    }

    #[test]
    fn every_window_shape_shows_the_middle_of_the_best_view(leg in legs()) {
        for aspect in ASPECTS {
            prop_assert!(shows(Lens::new(aspect), leg.centre(leg.distance(BEST))), "{aspect}");
        }
    }

    #[test]
    fn a_trip_opens_with_a_planet_that_is_soon_close(seed: u32) {
        let leg = Leg::new(Seed(seed), 0);
        let course = leg.course(Lens::nominal(), Pace::default());
        let (at_start, after_ten) = (across_deg(&leg, 0.0), across_deg(&leg, course.distance(10.0)));
        prop_assert!(after_ten > 2.0 && after_ten > 2.5 * at_start, "{at_start} to {after_ten}");
        prop_assert_eq!(leg.fade(course.distance(5.0)), 1.0);
        // The window takes a moment to start.
        prop_assert!(leg.seconds(BEST) <= 38.5, "{}", leg.seconds(BEST));
    }
}

proptest! {
    #![proptest_config(config(96))]

    #[test]
    fn no_visible_point_sweeps_too_fast(leg in legs(), lens in lenses(), pace in paces()) {
        let sweep = greatest_sweep(&leg, lens, pace);
        prop_assert!(sweep > 0.2 && sweep <= if pace.reduced { 2.0 } else { 8.0 }, "{sweep}");
    }

    #[test]
    fn speed_is_smooth_and_legs_join_unseen(leg in legs(), lens in lenses(), pace in paces()) {
        let course = leg.course(lens, pace);
        let frames = (course.duration_s() * 60.0) as u32;
        let distances: Vec<_> = (0..=frames).map(|frame| course.distance(f64::from(frame) / 60.0)).collect();
        let log_speeds: Vec<_> = distances.windows(2).map(|pair| (pair[1] - pair[0]).ln()).collect();
        for three in log_speeds.windows(3) {
            prop_assert!((three[1] - three[0]).abs() < 0.075, "speed jumps: {three:?}");
            prop_assert!((three[2] - 2.0 * three[1] + three[0]).abs() < 0.003, "acceleration jumps: {three:?}");
        }
        for end_s in [0.0, course.duration_s()] {
            prop_assert!((course.speed(end_s) / (WARP_SPEED * pace.cruise()) - 1.0).abs() < 1e-4);
        }
        prop_assert_eq!((leg.fade(0.0), leg.fade(leg.length()), leg.length() % DUST_BOX), (0.0, 0.0, 0.0));
    }

    #[test]
    fn the_ship_is_fast_until_three_degrees_and_climbs_once_the_subject_has_left(leg in legs(), lens in lenses()) {
        let course = leg.course(lens, Pace::default());
        let braking_s = course.seconds_to(leg.distance_when_across(3.0));
        prop_assert!(course.speed(braking_s) > 0.999 * WARP_SPEED);

        let (ground, ring) = landmarks(&leg);
        let turn = leg.planet.orientation(0.0);
        let is_seen = |seconds: f64, swelling: f64| {
            let centre = leg.centre(course.distance(seconds));
            let lens = Lens { half: lens.half * swelling };
            ground.iter().chain(&ring).any(|point| shows(lens, centre + turn * *point))
        };
        prop_assert!(!is_seen(course.exit_s(), 1.0));
        // The landmarks are sparse, so the frame is swollen to catch the last of them.
        prop_assert!(is_seen(course.exit_s(), 1.25));
        prop_assert!(course.speed(course.exit_s()) < 0.05 * WARP_SPEED);
        prop_assert!(course.speed(course.exit_s() + 5.1) > 0.999 * WARP_SPEED);
    }
}

proptest! {
    #![proptest_config(config(8))]

    #[test]
    fn every_frame_rate_flies_the_same_flight(leg in legs(), lens in lenses(), pace in paces()) {
        let after = |hertz: u32| {
            let mut pilot = Pilot::new(leg.seed, leg.number, lens, pace);
            let start = At { leg: leg.number, progress: 0.3 };
            (0..hertz * 100).fold(start, |at, _| pilot.fly(at.progress, 1.0 / f64::from(hertz)))
        };
        let usual = after(60);
        for other in [after(1), after(30), after(240)] {
            prop_assert_eq!(other.leg, usual.leg);
            prop_assert!((other.progress - usual.progress).abs() < 1e-7, "{other} and {usual}");
        }
    }
}

#[test]
fn at_least_half_of_the_planets_are_35_degrees_across_at_their_best() {
    for seed in 0..4 {
        let legs = (0..96).map(|number| Leg::new(Seed(seed), number));
        let close = legs.filter(|leg| across_deg(leg, leg.distance(BEST)) >= 35.0).count();
        assert!((48..90).contains(&close), "{close} of 96");
    }
}

#[test]
fn a_narrow_window_leaves_a_pass_to_the_side_sooner_than_a_wide_one() {
    let leg = Leg::new(Seed(1), 0);
    let exits = [9.0 / 16.0, 16.0 / 9.0, 32.0 / 9.0]
        .map(|aspect| leg.course(Lens::new(aspect), Pace::default()))
        .map(|course| course.distance(course.exit_s()));
    assert!(exits[0] + 0.2 < exits[1] && exits[1] + 0.2 < exits[2], "{exits:?}");
}

#[test]
fn common_windows_see_sixty_degrees_from_top_to_bottom() {
    let top = DVec3::new(0.0, 30_f64.to_radians().tan(), -1.0);
    for aspect in [4.0 / 3.0, 16.0 / 10.0, 16.0 / 9.0, 21.0 / 9.0] {
        assert!((Lens::project(top).y - Lens::new(aspect).half.y).abs() < 1e-12, "{aspect}");
    }
}

#[test]
fn a_sphere_off_the_axis_is_drawn_round() {
    let centre = DVec3::new(1.4, 0.5, -2.0);
    let outline = Lens::outline(centre, 1.0);
    let (u, v) = centre.normalize().any_orthonormal_pair();
    let tangent = (centre.length_squared() - 1.0).sqrt();
    for angle in (0..12).map(f64::from) {
        let grazing = centre.normalize() * tangent + u * angle.cos() + v * angle.sin();
        assert!((Lens::project(grazing).distance(outline.centre) - outline.radius).abs() < 1e-12);
    }
}

#[test]
fn a_late_leg_keeps_all_of_its_decimals() {
    let at: At = "999999999999.123456789".parse().unwrap();
    assert_eq!(at, At { leg: 999_999_999_999, progress: 0.123_456_789 });
    assert_eq!(at.to_string(), "999999999999.123456789");
    assert_eq!(At { leg: 10, progress: 0.0 }.to_string(), "10");
    assert_eq!(At { leg: 3, progress: 1.0_f64.next_down() }.to_string(), "3.999999999");
}
