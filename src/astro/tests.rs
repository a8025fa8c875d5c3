//! The real sky, against a table computed with Skyfield from DE440 and against well-known stars.

use bevy::math::DVec3;

use super::*;

const EPHEMERIS: &[u8] = include_bytes!("../../assets/zoom/ephemeris.bin");
const STARS: &[u8] = include_bytes!("../../assets/zoom/stars.bin");
const NEIGHBOURS: &[u8] = include_bytes!("../../assets/zoom/neighbours.bin");

pub(crate) fn ephemeris() -> Ephemeris {
    Ephemeris::read(EPHEMERIS).unwrap()
}

fn reference() -> Vec<(Utc, Vec<f64>)> {
    let rows =
        include_str!("../../tests/data/ephemeris-reference.csv").lines().skip(1).map(|line| {
            let mut cells = line.split(',');
            (
                cells.next().unwrap().parse().unwrap(),
                cells.skip(2).map(|cell| cell.parse().unwrap()).collect(),
            )
        });
    let rows: Vec<_> = rows.collect();
    assert_eq!(rows.len(), 200);
    rows
}

fn arcseconds(radians: f64) -> f64 {
    radians.to_degrees() * 3600.0
}

#[test]
fn planets_are_within_ten_arcseconds_and_the_moon_within_twenty_kilometres() {
    let (ephemeris, reference) = (ephemeris(), reference());
    for world in World::ALL {
        let errors = reference.iter().map(|(utc, cells)| {
            let truth = DVec3::from_slice(&cells[3 * world as usize..]);
            let miss_km = ephemeris.position_km(world, *utc).distance(truth);
            if world == World::Moon { miss_km } else { arcseconds(miss_km / truth.length()) }
        });
        let worst = errors.fold(0.0, f64::max);
        println!("{world:?}: {worst:.2}");
        assert!(worst < if world == World::Moon { 20.0 } else { 10.0 }, "{world:?}: {worst}");
    }
}

#[test]
fn the_subsolar_point_is_within_a_twentieth_of_a_degree() {
    let ephemeris = ephemeris();
    let errors = reference().into_iter().map(|(utc, cells)| {
        let (latitude, longitude) = ephemeris.subsolar_deg(utc);
        direction(longitude, latitude).distance(direction(cells[31], cells[30])).to_degrees()
    });
    let worst = errors.fold(0.0, f64::max);
    println!("{worst:.4}°");
    assert!(worst < 0.05, "{worst}");
}

#[test]
fn segments_join_and_the_whole_range_is_covered() {
    let ephemeris = ephemeris();
    // The Moon's 800 segments cover 36,906 days.
    let first_join_s = (-18_270.0 + 36_906.0 / 800.0 - Utc::FIRST.ephemeris_days()) * 86_400.0;
    let places: Vec<_> = (-200..200)
        .map(|step| Utc::FIRST.after(first_join_s + 0.01 * f64::from(step)))
        .map(|utc| ephemeris.position_km(World::Moon, utc))
        .collect();
    assert!(places.array_windows().all(|[a, b]| a.distance(*b) < 0.012));
    for (world, utc) in
        World::ALL.into_iter().flat_map(|world| [(world, Utc::FIRST), (world, Utc::LAST)])
    {
        assert!(ephemeris.orbit_km(world, utc).onwards.is_finite());
    }
}

#[test]
fn a_planet_follows_its_drawn_orbit() {
    let (ephemeris, utc) = (ephemeris(), "2001-01-01".parse::<Utc>().unwrap());
    let orbit = ephemeris.orbit_km(World::Mercury, utc);
    for days in [10.0, 30.0, 60.0] {
        let later = ephemeris.position_km(World::Mercury, utc.after(days * 86_400.0));
        let points = (0..6283).map(|step| f64::from(step) / 1000.0).map(|angle| {
            orbit.place + orbit.inwards * (1.0 - angle.cos()) + orbit.onwards * angle.sin()
        });
        assert!(points.map(|point| point.distance(later)).fold(f64::MAX, f64::min) < 50_000.0);
    }
}

#[test]
fn the_files_are_within_their_budgets_and_cut_ones_are_refused() {
    assert!(EPHEMERIS.len() <= 400_000 && STARS.len() <= 32_000 && NEIGHBOURS.len() <= 300_000);
    assert!(Ephemeris::read(&EPHEMERIS[..EPHEMERIS.len() - 1]).is_none());
    assert!(Ephemeris::read(b"<h1>Please log in to this network</h1>").is_none());
    assert!(Catalogue::read(STARS, &NEIGHBOURS[..NEIGHBOURS.len() - 1]).is_none());
}

#[test]
fn famous_stars_have_their_place_brightness_colour_and_distance() {
    let catalogue = Catalogue::read(STARS, NEIGHBOURS).unwrap();
    for (right_ascension, declination, magnitude, kelvins, parsecs) in [
        (101.287_16, -16.716_12, -1.44, 9_000.0..11_000.0, 2.64), // Sirius
        (88.792_94, 7.407_06, 0.45, 3_300.0..4_000.0, 152.7),     // Betelgeuse
        (37.954_56, 89.264_11, 1.97, 5_400.0..6_400.0, 132.6),    // Polaris
    ] {
        let miss = |star: &&RealStar| {
            arcseconds(star.place_pc.normalize().distance(direction(right_ascension, declination)))
        };
        let star = catalogue.stars.iter().find(|star| miss(star) < 20.0).unwrap();
        assert!(
            (star.magnitude - magnitude).abs() < 0.04 && kelvins.contains(&star.kelvin),
            "{star:?}"
        );
        assert!((star.place_pc.length() / parsecs - 1.0).abs() < 0.01, "{star:?}");
    }
    assert!(catalogue.stars.len() > 40_000 && catalogue.figures.len() > 600);
    assert!(catalogue.figures.iter().all(|[a, b]| a.place_pc.angle_between(b.place_pc) < 0.5));
}

#[test]
fn the_galaxys_axes_put_its_centre_in_sagittarius() {
    let (latitude, longitude) =
        latitude_and_longitude(galactic_from_icrf() * direction(266.416_83, -29.007_81));
    assert!((latitude + 0.046).abs() < 0.002 && (longitude + 0.056).abs() < 0.002);
}

#[test]
fn dates_run_from_1950_to_2050() {
    assert_eq!("1950-01-01".parse(), Ok(Utc::FIRST));
    assert_eq!("2050-12-31T23:59:59.9".parse(), Ok(Utc::LAST));
    for text in ["1949-12-31T23:59:59", "2051-01-01", "1950-01-01 00:30 +1"] {
        assert!(text.parse::<Utc>().unwrap_err().contains("1950 to 2050"), "{text}");
    }
    assert_eq!(Utc::LAST.after(9.0), Utc::LAST);
}
