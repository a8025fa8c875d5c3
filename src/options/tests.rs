//! Values and links as people type and paste them.

use bevy::math::UVec2;

use super::*;

fn with(name: &str, value: &str) -> Result<Options, BadValue> {
    let mut options = Options::default();
    let spec = OPTIONS.iter().find(|spec| spec.name == name).unwrap();
    spec.apply(&mut options, value).map(|()| options)
}

fn linked(link: &str) -> (Options, Vec<&'static str>) {
    let mut options = Options::default();
    let skipped = options.apply_link(link).unwrap();
    (options, skipped.iter().map(|bad| bad.name).collect())
}

#[test]
fn every_example_is_valid_and_changes_something() {
    for spec in OPTIONS {
        assert_ne!(with(spec.name, spec.example).unwrap(), Options::default(), "{}", spec.name);
    }
}

#[test]
fn values_are_read_as_people_type_them() {
    let at = |text| with("at", text).unwrap().at.unwrap().to_string();
    let typed = [" 3.5 ", "+3.50", ".5", "3.", "003", "1e12", "1.25e1", "-0"];
    assert_eq!(typed.map(at), ["3.5", "3.5", "0.5", "3", "3", "1000000000000", "12.5", "0"]);
    for text in ["640x480", "640X480", " 640 × 480 "] {
        assert_eq!(with("size", text).unwrap().size, Some(UVec2::new(640, 480)));
    }
    for text in ["nebula,black-hole", " Black Holes, nebulae,", "blackhole,nebula,NEBULAS"] {
        assert_eq!(with("only", text).unwrap().only.to_string(), "nebula,black-hole");
    }
    assert_eq!(with("only", "").unwrap().only, Kinds::ALL);
    assert_eq!(with("speed", "FAST").unwrap().speed, Speed::Fast);
    assert_eq!(
        ["", "On", "off"].map(|text| with("paused", text).unwrap().paused),
        [true, true, false]
    );
}

#[test]
fn bad_values_name_their_option_and_give_an_example() {
    let bad: [(&str, &[&str]); 9] = [
        ("depth", &["", "-0.1", "5.01", "NaN", "moon", "2,5"]),
        ("utc", &["", "1949-12-31", "2051-01-01", "yesterday"]),
        ("only", &["moon", "planet;comet", "planet comet"]),
        ("at", &["", "-1", "-0.5", "NaN", "inf", "1e13", "1000000000000.000001", "3,5", "1.2.3"]),
        ("fps", &["9", "241", "59.5", "sixty"]),
        ("size", &["0x10", "8193x10", "10", "-1x5", "1x2x3"]),
        ("speed", &["warp", ""]),
        ("motion", &["none"]),
        ("overlay", &["maybe"]),
    ];
    for (name, values) in bad {
        for value in values {
            let message = with(name, value).unwrap_err().message("--");
            assert!(message.starts_with(&format!("--{name} ")), "{message}");
            assert!(message.contains(&format!("for example --{name}=")), "{message}");
        }
    }
    assert!(with("at", "3,5").unwrap_err().to_string().contains("comma"));
}

#[test]
fn a_link_survives_chat_apps_and_mail() {
    let at = At { leg: 3, progress: 0.5 };
    let clean =
        (Options { seed: Some(Seed(0xc0ffee)), at: Some(at), ..Options::default() }, vec![]);
    for link in [
        &link_to(Seed(0xc0ffee), at, Kinds::ALL),
        "seed=c0ffee&at=3.5",
        "https://example.org/a/yonder/?seed=C0FFEE&at=3.5#top",
        "https://example.org/?utm_source=x&seed=c0ffee&amp;at=3.5&fbclid=a%3Db",
        " <https://example.org/?seed=c0ffee&at=3.5>\r\n",
        "(https://example.org/?Seed=c0ffee&at=3%2E5).",
        "?seed=c0ffee&at=3.5%29",
        "?seed=c0ffee&at=3.5.&utm_medium=mail",
        "?seed=c0ffee&amp;amp;at=3.5",
        "?seed=0xc0ffee.&utm_source=x&at=3.5",
        "?seed=1&at=9&seed=c0ffee&at=3.5",
    ] {
        assert_eq!(linked(link), clean, "{link}");
    }
    assert_eq!(linked("?seed=Far+away%21").0.seed, Seed::named("far away!"));
}

#[test]
fn a_bad_value_in_a_link_is_skipped_and_the_rest_applies() {
    let (options, skipped) = linked("?at=5&at=soon&speed=slow&fps=1&paused");
    assert_eq!(options, Options { speed: Speed::Slow, paused: true, ..Options::default() });
    assert_eq!(skipped, ["at", "fps"]);
}

#[test]
fn a_link_sets_nothing_native_and_cannot_restore_motion() {
    assert_eq!(linked("?fullscreen&size=10x10&motion=full").0, Options::default());
    assert_eq!(linked("?motion=reduced").0.motion, Motion::Reduced);
}

#[test]
fn a_stray_word_is_not_a_link() {
    assert_eq!(Options::default().apply_link("shoot"), Err(NotALink));
    assert_eq!(Options::default().apply_link("https://example.org/"), Ok(vec![]));
}

#[test]
fn the_address_keeps_what_was_asked_for_plus_the_seed() {
    let address = |link, is_new_trip| address_for(link, Seed(0xab), is_new_trip);
    assert_eq!(address("", false), "?seed=000000ab");
    let link = "?utm_source=x&at=2.5&amp;seed=AB&fps=1&size=9x9&paused).";
    assert_eq!(address(link, false), "?seed=000000ab&at=2.5&paused");
    assert_eq!(address(link, true), "?seed=000000ab&paused");
    assert_eq!(address("?speed=slow&seed=Random", true), "?seed=random&speed=slow");
}

#[test]
fn a_snapshot_restores_the_viewers_own_choices() {
    let (seed, at) = (Some(Seed(7)), Some(At { leg: 9, progress: 0.25 }));
    let running = Options {
        seed,
        at,
        speed: Speed::Fast,
        motion: Motion::Full,
        overlay: true,
        fps: 30,
        depth: 2.25,
        tour: true,
        ..Options::default()
    };
    let (mut resumed, _) = linked(
        "?seed=1&motion=reduced&paused&fps=45&only=star&quality=low&depth=0&utc=2000-01-01&sound=off",
    );
    resumed.restore(&running.snapshot());
    assert_eq!(resumed, running);
}

#[test]
fn depth_and_date_go_through_a_link() {
    let utc = "2001-02-03T04:05:06Z".parse().ok();
    let clean = (Options { depth: 2.0, utc, ..Options::default() }, vec![]);
    assert_eq!(zoom_part(1.999_999_9, utc), "&depth=2&utc=2001-02-03T04:05:06Z");
    for link in [
        &zoom_part(2.0, utc),
        "?depth=Earth&utc=2001-02-03T06%3A05%3A06+02:00).",
        "depth=2.&utc=2001-02-03+04:05:06",
    ] {
        assert_eq!(linked(link), clean, "{link}");
    }
    assert_eq!(zoom_part(5.0, None), "");
}

#[test]
fn a_link_cannot_undo_the_viewers_mute() {
    let mut muted = Options { sound: false, ..Options::default() };
    muted.apply_link("?sound=on").unwrap();
    assert!(!muted.sound && !linked("?sound=off").0.sound);
}
