//! What seeds contain, and the odds.

use std::collections::HashSet;

use super::*;
use crate::flight::Leg;

fn planets(seed: u32, count: u64) -> impl Iterator<Item = Planet> {
    (0..count).map(move |leg| Planet::new(Seed(seed), leg))
}

/// People's links rest on these. If one moves, mend the code, not the value.
#[test]
fn seeds_contain_what_they_always_have() {
    let describe = |(seed, number)| {
        let leg = Leg::new(Seed(seed), number);
        let Planet { name, family, radius, ring, .. } = &leg.planet;
        let (ring, offset, sun) = (ring.map(|ring| ring.outer), leg.pass().offset, leg.pass().sun);
        format!("{name} {family:?} {radius:.5} {ring:.5?} {offset:.5} {sun:.4} {}", leg.length())
    };
    let places = [(0, 0), (1, 8), (0xc0ffee, 1), (0xc0ffee, 25), (u32::MAX, 1_000_000_000_000)];
    assert_eq!(
        places.map(describe),
        [
            "Jasardon Ocean 0.96683 None [1.40126, 0.16639] [-0.9913, 0.0273, 0.1284] 144",
            "Kimel GasGiant(Gold) 1.11160 Some(2.12200) [2.96949, -0.28199] [-0.7555, 0.6012, -0.2604] 576",
            "Enirvar Volcanic 1.01133 Some(2.07581) [-2.31254, -0.96688] [0.9843, 0.1668, 0.0572] 576",
            "Ashis GasGiant(Jade) 1.16342 None [-1.56863, 0.25239] [0.9111, 0.3396, 0.2334] 552",
            "Honundar Exotic 0.94539 None [-1.02085, -0.64819] [0.3086, 0.3793, -0.8723] 504"
        ]
    );
    let star = far_stars(Seed(1))[3999];
    assert_eq!(
        format!("{:.5} {:.4} {:.0}", star.direction, star.flux, star.kelvin),
        "[0.62902, 0.45960, -0.62698] 2.2753 7065"
    );
    assert_eq!(Seed::named("Yonder").unwrap().to_string(), "cc5ab0d6");
}

#[test]
fn every_block_of_legs_has_every_family_and_palette() {
    let planets: Vec<_> = planets(7, 72).collect();
    for block in planets.chunks(24) {
        let families: HashSet<_> = block.iter().map(|planet| planet.family).collect();
        let giants = families.iter().filter(|family| matches!(family, Family::GasGiant(_))).count();
        assert_eq!((families.len() - giants, giants), (11, 7));
        assert_eq!(block.iter().filter(|planet| planet.family == Family::IcyDwarf).count(), 1);
    }
    assert!(planets[..24].iter().zip(&planets[24..]).any(|(a, b)| a.family != b.family));
}

#[test]
fn about_one_planet_in_six_has_a_ring() {
    let ringed = (0..10).flat_map(|seed| planets(seed, 600)).filter(|planet| planet.ring.is_some());
    assert!((900..1100).contains(&ringed.count()));
}

#[test]
fn names_are_varied_and_can_be_said() {
    let names: HashSet<_> = planets(3, 1000).map(|planet| planet.name).collect();
    assert!(names.len() > 980);
    for name in names {
        assert!((3..=13).contains(&name.len()) && name.starts_with(char::is_uppercase), "{name}");
        let is_vowel = |letter: char| "aeiouAEIOU".contains(letter);
        assert!(name.split(is_vowel).all(|run| run.len() <= 2), "{name}");
        assert!(name.split(|letter| !is_vowel(letter)).all(|run| run.len() <= 2), "{name}");
    }
}

#[test]
fn streams_differ_by_seed_leg_and_name() {
    let first = |(seed, leg, name)| Dice::new(Seed(seed), leg).stream(name).bits();
    let keys = [
        (1, 1, "ring"),
        (2, 1, "ring"),
        (1, 2, "ring"),
        (1, 1, "rinh"),
        (1, 1 + (1 << 32), "ring"),
    ];
    assert_eq!(HashSet::from(keys.map(first)).len(), keys.len());
}

#[test]
fn far_stars_are_mostly_faint() {
    let stars = far_stars(Seed(5));
    let brighter_than = |flux: f64| stars.iter().filter(|star| star.flux > flux).count();
    assert_eq!(stars.len(), 4000);
    assert!(brighter_than(3.0) < 1600 && (10..100).contains(&brighter_than(100.0)));
}

#[test]
fn a_seed_is_the_same_however_it_is_typed() {
    for text in ["c0ffee", "00C0FFEE", "0xC0ffee", " 0X00c0ffee\n"] {
        assert_eq!(Seed::named(text), Some(Seed(0xc0ffee)), "{text}");
    }
    for (a, b) in
        [("Café au lait", "  CAFE\u{301} AU LAIT "), ("Straße", "STRASSE"), ("ΟΔΟΣ", "οδοσ")]
    {
        assert_eq!(Seed::named(a), Seed::named(b));
    }
    for (a, b) in [("cafe au lait", "café au lait"), ("+1", "1"), ("000000001", "1"), ("0x", "0")]
    {
        assert_ne!(Seed::named(a), Seed::named(b));
    }
    assert_eq!(["", "  ", "Random"].map(Seed::named), [None; 3]);
}
