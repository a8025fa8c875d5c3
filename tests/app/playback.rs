//! How intents and the clock move the moment.

use bevy::prelude::*;
use yonder::{
    flight::{At, Leg, Pace, Speed, WARP_SPEED},
    frame::Curtain,
    moment::{Intent, Moment, Sight},
    options::{Motion, Setting},
    sound::Sound,
    universe::{Kind, Kinds},
    voyage::{Renewal, Ship},
    zoom::Zoom,
};

use crate::rig::*;

const TINY: UVec2 = UVec2::new(32, 18);

fn flying() -> Rig {
    let mut rig = Rig::new("?", TINY);
    rig.jump(1, 0.0);
    rig.fade_in();
    rig
}

#[test]
fn a_given_moment_holds_until_it_has_been_finished_for_three_seconds() {
    let leg = leg_where(|encounter| encounter.kind() == Kind::BlackHole).number;
    let mut rig = Rig::new(&format!("?at={leg}.5"), TINY);
    let asked = rig.at();
    let waited = rig.tick_until(0.25, |rig| rig.get::<Sight>().is_finished);
    assert!(waited > 20 && rig.at() == asked);
    assert_eq!(rig.tick_until(0.25, |rig| rig.at() != asked), 12);
}

#[test]
fn a_slow_frame_counts_in_full_and_a_sleep_does_not() {
    let mut rig = flying();
    let mut flown = |seconds| {
        let before = rig.one::<Ship>().distance;
        rig.tick(seconds);
        (rig.one::<Ship>().distance - before) / WARP_SPEED
    };
    assert!((flown(0.6) - 0.6).abs() < 1e-6);
    flown(0.02);
    assert!(flown(3600.0) < 0.021);
    assert!((flown(1.5) - 1.0).abs() < 1e-6, "very slow frames still move the ship");
}

#[test]
fn pausing_freezes_the_picture_and_a_new_speed_is_taken_up_gradually() {
    let mut rig = flying();
    rig.ask(Intent::StepSpeed(1));
    let speeds: Vec<_> =
        (0..60).map(|_| (rig.tick(0.05), rig.one::<Ship>().speed / WARP_SPEED).1).collect();
    assert!(speeds[0] < 1.06 && speeds.is_sorted() && speeds[59] > 1.399, "{speeds:?}");

    rig.ask(Intent::TogglePause);
    rig.tick(0.5);
    let at = rig.at();
    rig.ask(Intent::StepSpeed(-2));
    rig.tick(0.5);
    assert_eq!(rig.at(), at);
    assert!(rig.one::<Ship>().speed > 1.399 * WARP_SPEED, "streaks keep their length");
}

#[test]
fn skips_land_just_before_an_encounter_or_when_paused_on_its_best_view() {
    let mut rig = flying();
    let mut after = |intents: &[Intent]| {
        intents.iter().for_each(|intent| rig.ask(*intent));
        rig.tick(0.0);
        let Moment { seed, at, .. } = rig.get();
        assert_eq!(rig.get::<Sight>().name, Leg::new(seed, at.leg).encounter.name);
        at.to_string()
    };
    let arrival = |leg| Leg::new(SEED, leg).arrival().to_string();
    assert_eq!(after(&[Intent::Next]), arrival(1), "leg 1's encounter was still ahead");
    assert_eq!(after(&[Intent::Next, Intent::Next]), arrival(3));
    assert_eq!(after(&[Intent::Previous]), arrival(2));
    assert_eq!(after(&[Intent::Previous; 4]), arrival(0));
    assert_eq!(after(&[Intent::TogglePause, Intent::Next, Intent::Next]), "1.5");
    assert_eq!(after(&[Intent::TogglePause, Intent::NewTrip]), At::default().to_string());
    assert_ne!(rig.get::<Moment>().seed, SEED);
}

#[test]
fn only_leaves_out_other_legs_but_shows_a_given_moment() {
    let mut rig = Rig::new("?only=comet,star&paused", TINY);
    assert_eq!(rig.at().to_string(), "9");
    let mut after = |intent| (rig.ask(intent), rig.tick(0.0), rig.at().to_string()).2;
    assert_eq!([Intent::Next, Intent::Next, Intent::Next].map(&mut after), ["9.5", "12.5", "16.5"]);
    assert_eq!([Intent::Previous; 3].map(&mut after), ["12.5", "9.5", "9.5"]);
    assert_eq!(rig.get::<Moment>().link(), "?seed=00000001&at=9.5&only=comet,star");
    assert_eq!(Rig::new("?only=comet&at=3.5", TINY).at().to_string(), "3.5");
}

#[test]
fn lower_quality_draws_the_same_picture_more_softly() {
    let [high, medium, low] = ["high", "medium", "low"].map(|quality| {
        let mut rig = Rig::new(&format!("?at=10.5&quality={quality}"), MEDIUM);
        rig.app.insert_resource(yonder::bake::FinestLevel(2));
        rig.still().unwrap()
    });
    let sharpness = |picture: &yonder::frame::Picture| -> f64 {
        picture.pixels.array_windows().map(|[a, b]| f64::from(difference(*a, *b)).powi(2)).sum()
    };
    assert!(
        sharpness(&high) > 1.2 * sharpness(&medium) && sharpness(&medium) > 1.2 * sharpness(&low)
    );
    for softer in [&medium, &low] {
        assert!((0.8..1.1).contains(&(total_light(softer) / total_light(&high))));
    }
}

#[test]
fn a_random_trip_fades_into_a_new_one_in_the_first_cruise_after_twenty_minutes() {
    assert!(!Rig::new("?seed=1", SMALL).app.world().contains_resource::<Renewal>());
    let mut rig = Rig::new("?seed=random", TINY);
    rig.fade_in();
    rig.stop_baking();
    rig.app.world_mut().resource_mut::<Moment>().seed = SEED;
    rig.tick(0.0);
    rig.jump(10, 0.8);
    rig.app.insert_resource(Renewal { flown_s: 1199.0 });

    rig.tick_until(0.5, |rig| *rig.get::<Curtain>() < 1.0);
    assert_eq!((rig.at().leg, rig.get::<Moment>().seed), (11, SEED));
    assert!(rig.one::<Ship>().speed > 0.99 * WARP_SPEED);
    let mut last = *rig.get::<Curtain>();
    rig.tick_until(0.1, |rig| {
        let now = *rig.get::<Curtain>();
        assert!((now - std::mem::replace(&mut last, now)).abs() < 0.07);
        now == 1.0
    });
    assert_ne!(rig.get::<Moment>().seed, SEED);
    assert!(rig.app.world().resource::<Renewal>().flown_s < 2.0);
}

#[test]
fn each_setting_takes_effect_at_once() {
    let mut rig = Rig::new("?paused", SMALL);
    let only = Kinds::ALL.with(Kind::Comet, false);
    rig.ask(Intent::Visit(Kind::Comet, false));
    for setting in [
        Setting::Speed(Speed::Slow),
        Setting::Motion(Motion::Reduced),
        Setting::Sound(false),
        Setting::Constellations(true),
    ] {
        rig.ask(Intent::Set(setting));
    }
    rig.tick(0.0);
    assert_eq!(rig.playback().pace(), Pace { speed: Speed::Slow, reduced: true });
    assert!(rig.get::<Moment>().only == only && !rig.get::<Sound>().is_on);
    assert!(rig.app.world().resource::<Zoom>().constellations);
}
