//! What holds of the close route alone.

use std::collections::HashMap;

use super::*;
use crate::universe::{Companion, Planet};

fn close_leg(seed: u32, number: u64) -> Leg {
    Leg::new(Seed(seed), Route::Close, number)
}

/// The seconds from leaving warp until the subject has left the frame.
fn encounter_s(leg: &Leg) -> f64 {
    let course = leg.course(Lens::nominal(), Pace::default());
    course.exit_s() - course.seconds_to(leg.distance_when_across(3.0))
}

/// The share of a window's frame in which the ground of the leg's track is seen at the best view.
fn ground_share(leg: &Leg, aspect: f64) -> f64 {
    let (lens, ball) = (lens_of(leg, aspect), leg.subject().track.unwrap().ball);
    let outline = Lens::outline(leg.centre(leg.distance(BEST)) + ball.centre, ball.radius);
    let cells =
        (0..900).map(|cell| DVec2::new(f64::from(cell % 30), f64::from(cell / 30)) / 14.5 - 1.0);
    cells
        .filter(|cell| (lens.centre + lens.half * *cell).distance(outline.centre) < outline.radius)
        .count() as f64
        / 900.0
}

/// How far the sun is from the planet's limb at `progress`, in degrees. It is below 0 while the sun is hidden.
fn sun_height_deg(leg: &Leg, progress: f64) -> f64 {
    let distance = leg.distance(progress);
    leg.pass().sun.unwrap().angle_between(leg.centre(distance)).to_degrees()
        - across_deg(leg, distance) / 2.0
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_seed_has_the_same_encounters_on_both_routes(leg in close_legs()) {
        let wide = Leg::new(leg.seed, Route::Wide, leg.number);
        let named = |leg: &Leg| {
            let encounter = &leg.encounter;
            (encounter.name.clone(), encounter.description(), encounter.planet().and_then(|planet| planet.ring))
        };
        prop_assert_eq!(named(&leg), named(&wide));
    }

    #[test]
    fn the_path_clears_ground_air_rings_rocks_and_tails(leg in close_legs()) {
        let (offset, Landmarks { radius, others, .. }) = (leg.pass().offset, landmarks(&leg));
        let miss = |point: DVec3| (offset + point.truncate()).length();
        let track = leg.subject().track;
        if let Some(track) = track {
            let height = miss(track.ball.centre) / track.ball.radius - 1.0;
            let has_air = track.ball.centre == DVec3::ZERO && leg.encounter.planet().is_some_and(|it| it.family.has_air());
            prop_assert!(height >= 2.0 * (track.relief + track.lumps) && height >= 0.03, "{height}");
            prop_assert!(!has_air || height > Track::TOP_OF_AIR, "{height}");
        }
        if track.is_none_or(|track| track.ball.centre != DVec3::ZERO) {
            let berth = if leg.encounter.kind() == Kind::Nebula { 1.05 } else { 1.25 };
            prop_assert!(miss(DVec3::ZERO) >= berth * radius);
        }
        let berth = if leg.pass().kind == PassKind::Rings { 0.06 } else { 0.25 };
        let is_underfoot = |point: &DVec3| track.is_some_and(|it| point.distance(it.ball.centre) < 1.01 * it.ball.radius);
        prop_assert!(others.into_iter().filter(|it| !is_underfoot(it)).all(|point| miss(point) >= berth * radius));
        if let Some(Planet { ring: Some(ring), pole, radius, .. }) = leg.encounter.planet() {
            let through_plane = offset.extend(-offset.dot(pole.truncate()) / pole.z);
            prop_assert!(through_plane.length() > (ring.outer + 0.1) * radius);
        }
    }

    #[test]
    fn a_pass_lasts_as_long_as_promised(leg in close_legs()) {
        let longest = match leg.pass().kind {
            PassKind::Low | PassKind::Moonrise | PassKind::Rings => 240.0,
            PassKind::Within => 180.0,
            _ => 140.0,
        };
        let seconds = encounter_s(&leg);
        prop_assert!((25.0..longest).contains(&seconds), "{seconds} for {:?}", leg.pass().kind);
    }

    #[test]
    fn every_window_shows_the_heading_and_the_middle_of_what_is_not_underfoot(leg in close_legs(), aspect in aspects()) {
        let lens = lens_of(&leg, aspect);
        prop_assert!(shows(lens, DVec3::NEG_Z));
        if !matches!(leg.pass().kind, PassKind::Low | PassKind::Backlit) {
            prop_assert!(shows(lens, leg.centre(leg.distance(BEST))));
        }
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn a_portrait_is_whole_and_large_in_every_window(leg in legs_with(Kinds::ALL, PassKind::Portrait)) {
        let (Landmarks { ground, others, .. }, centre) = (landmarks(&leg), leg.centre(leg.distance(BEST)));
        let is_moon = |point: &DVec3| {
            leg.subject().companions.iter().any(|it| point.distance(it.centre) < 1.01 * it.radius)
        };
        let points = Vec::from_iter(ground.into_iter().chain(others).filter(|it| !is_moon(it)).map(|it| centre + it));
        for aspect in ASPECTS {
            prop_assert!(points.iter().all(|point| shows(lens_of(&leg, aspect), *point)), "{aspect}");
        }
        let bounds = leg.subject().bounds(centre);
        prop_assert!((bounds.max - bounds.min).max_element() > 0.75 * 2.0 * Lens::nominal().half.y);
    }

    #[test]
    fn a_black_hole_is_seen_from_just_above_its_disc(leg in legs_with(Kind::BlackHole.into(), PassKind::Portrait)) {
        let Body::BlackHole(hole) = &leg.encounter.body else { unreachable!() };
        let above_deg = hole.pole.dot(-leg.centre(leg.distance(BEST)).normalize()).asin().to_degrees();
        prop_assert!((5.0..12.0).contains(&above_deg) && hole.pole.y > 0.7, "{above_deg}");
    }

    #[test]
    fn a_planets_ground_fills_about_half_of_every_window(leg in legs_with(Kind::Planet.into(), PassKind::Low)) {
        for aspect in ASPECTS {
            let share = ground_share(&leg, aspect);
            prop_assert!((0.28..0.85).contains(&share), "{share} at {aspect}");
        }
        prop_assert!(ground_share(&leg, 16.0 / 9.0) > 0.45);
    }

    #[test]
    fn the_strips_rows_go_where_the_frame_needs_them(
        leg in legs_with(Kind::Planet.into(), PassKind::Low), aspect in aspects(), progress in 0.2..0.8_f64,
    ) {
        let (track, lens) = (leg.subject().track.unwrap(), lens_of(&leg, aspect));
        let centre = leg.centre(leg.distance(progress));
        let (focus, ..) = track.nearest_in_frame(centre / track.ball.radius, lens);
        let behind = track.share_behind(focus, centre / track.ball.radius, lens);
        for point in underfoot(&leg, lens, centre) {
            let up = track.axes.transpose() * point;
            let beyond = (up.z.atan2(up.y) - focus) * track.ball.radius;
            // The angle over which a level's rows must be spread to hold this point.
            let spread_rad = (-beyond / behind).max(beyond / (1.0 - behind)) / (point + centre).length();
            prop_assert!(spread_rad < 1.55, "{spread_rad}");
        }
    }

    #[test]
    fn nothing_shades_the_ground_of_a_low_view(
        leg in prop::sample::select(&[PassKind::Low, PassKind::Moonrise]).prop_flat_map(|pass| legs_with(Kind::Planet.into(), pass)),
    ) {
        let (subject, sun) = (leg.subject(), leg.pass().sun.unwrap());
        let ground = subject.track.unwrap().ball;
        let planet = Companion { centre: DVec3::ZERO, radius: subject.radius };
        for ball in subject.companions.iter().chain([&planet]).filter(|it| **it != ground) {
            let apart = ball.centre - ground.centre;
            prop_assert!(apart.dot(sun) < 0.0 || apart.cross(sun).length() > ball.radius + ground.radius);
        }
    }

    #[test]
    fn a_planet_rises_behind_its_moon(leg in legs_with(Kind::Planet.into(), PassKind::Moonrise)) {
        let moon = leg.subject().track.unwrap().ball;
        let hidden_share = |progress: f64| {
            let centre = leg.centre(leg.distance(progress));
            let skyline = Lens::outline(centre + moon.centre, moon.radius);
            let planet = Lens::outline(centre, leg.subject().radius);
            (skyline.radius + planet.radius - planet.centre.distance(skyline.centre)) / (2.0 * planet.radius)
        };
        let shares = [0.44, BEST, 0.7].map(hidden_share);
        prop_assert!((0.15..0.75).contains(&shares[1]) && shares[2] < shares[1] - 0.15, "{shares:?}");
    }

    #[test]
    fn the_sun_goes_behind_a_backlit_planet_and_is_just_out_at_the_best_view(
        leg in legs_with(Kind::Planet.into(), PassKind::Backlit),
    ) {
        let before = Vec::from_iter((20..50).map(|percent| sun_height_deg(&leg, f64::from(percent) / 100.0)));
        prop_assert!(before[0] > 1.0 && before.iter().any(|height| *height < -1.0), "{before:?}");
        prop_assert!((0.0..1.0).contains(&sun_height_deg(&leg, BEST)));
        prop_assert!(ASPECTS.into_iter().all(|aspect| shows(lens_of(&leg, aspect), leg.pass().sun.unwrap())));
    }

    #[test]
    fn the_lens_glides_from_the_last_leg_that_was_visited_before_the_subject_shows(
        seed: u32, number in numbers(), kinds in prop::sample::subsequence(&Kind::ALL, 1..=6),
    ) {
        let only: Kinds = Vec::from_iter(kinds.into_iter().map(Kind::name)).join(",").parse().unwrap();
        let mut legs = only.legs_from(Seed(seed), number);
        let [last, leg] = [(); 2].map(|()| close_leg(seed, legs.next().unwrap()));
        let crossing = |distance| Region::crossing(Seed(seed), Route::Close, only, leg.number, distance);
        let expected = (last.region != leg.region).then_some(Crossing { from: last.region, progress: 0.0 });
        prop_assert_eq!(crossing(0.0), expected);
        let distances = (0..400).map(|step| f64::from(step) * 0.5);
        let progress = |distance| crossing(distance).map_or(1.0, |it| it.progress);
        for distance in distances {
            prop_assert!((0.0..0.01).contains(&(progress(distance + 0.5) - progress(distance))));
            prop_assert!(progress(distance) == 1.0 || leg.fade(distance) == 0.0);
        }
        prop_assert!(Region::crossing(Seed(seed), Route::Wide, only, leg.number, 0.0).is_none());
    }
}

#[test]
fn passes_come_in_their_shares_and_seldom_twice_running() {
    use PassKind::*;
    let deal = |seed, kind: Kind| {
        let encounters = Kinds::from(kind)
            .legs_from(Seed(seed), 0)
            .map(move |leg| Encounter::new(Seed(seed), leg));
        encounters.take(600).map(move |it| (PassKind::of(&it, Seed(seed), Route::Close), it))
    };
    let is_ringed = |it: &Encounter| it.planet().is_some_and(|planet| planet.ring.is_some());
    let is_field = |it: &Encounter| it.description().contains("field");
    let glows = |it: &Encounter| is_ringed(it) || it.planet().unwrap().family.has_air();
    type Among<'a> = &'a dyn Fn(&Encounter) -> bool;
    let shares: [(Kind, Among, PassKind, f64); 9] = [
        (Kind::Planet, &|it| !is_ringed(it), Low, 0.45),
        (Kind::Planet, &is_ringed, Rings, 0.6),
        (Kind::Planet, &|_| true, Moonrise, 0.15),
        (Kind::Planet, &glows, Backlit, 0.1),
        (Kind::Asteroid, &|it| !is_field(it), Low, 0.5),
        (Kind::Asteroid, &is_field, Within, 0.8),
        (Kind::Star, &|_| true, Low, 0.5),
        (Kind::Nebula, &|_| true, Within, 0.5),
        (Kind::Comet, &|_| true, Within, 0.5),
    ];
    for (kind, is_among, pass, share) in shares {
        let among = (0..4).flat_map(|seed| deal(seed, kind)).filter(|(_, it)| is_among(it));
        let (count, dealt) =
            among.fold((0.0, 0.0), |(all, dealt), it| (all + 1.0, dealt + f64::from(it.0 == pass)));
        assert!((dealt / count - share).abs() < 0.04, "{pass:?} of {kind:?}: {}", dealt / count);
    }
    for kind in [Kind::Planet, Kind::Nebula, Kind::Asteroid, Kind::Comet, Kind::Star] {
        let passes = Vec::from_iter(deal(5, kind).map(|(pass, _)| pass));
        let repeats = passes.windows(2).filter(|pair| pair[0] == pair[1]).count();
        assert!(repeats < 130, "{kind:?} repeats {repeats} times in 600");
    }
}

#[test]
fn every_family_has_every_pass_that_it_can() {
    let mut passes: HashMap<_, Vec<_>> = HashMap::new();
    for number in Kinds::from(Kind::Planet).legs_from(Seed(1), 0).take(40_000) {
        let encounter = Encounter::new(Seed(1), number);
        let seen = passes.entry(encounter.family()).or_default();
        let pass = PassKind::of(&encounter, Seed(1), Route::Close);
        seen.extend(Some(pass).filter(|pass| !seen.contains(pass)));
    }
    assert!(passes.len() == 12 && passes.values().all(|seen| seen.len() == 5), "{passes:?}");
}

#[test]
fn a_captions_figure_is_of_the_pass() {
    let first = |pass| {
        (1..)
            .map(|number| close_leg(1, number))
            .find(|leg| leg.pass().kind == pass && leg.encounter.planet().is_some())
            .unwrap()
    };
    let low = first(PassKind::Low);
    let planet = low.encounter.planet().unwrap();
    let height_km = (low.pass().offset.length() / planet.radius - 1.0) * planet.diameter_km / 2.0;
    assert_eq!(low.figure(), format!("passing {height_km:.0} km up"));
    assert!(first(PassKind::Rings).figure().ends_with(" km above the rings"));
    assert!(first(PassKind::Moonrise).figure().ends_with(" km above its moon"));
    assert!(first(PassKind::Portrait).figure().ends_with(" km across"));
}
