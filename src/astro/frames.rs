//! Units, and the turns between the sky's sets of axes.

use bevy::math::{DMat3, DQuat, DVec3};

use super::Utc;

/// The length of the astronomical unit, as the IAU defines it.
pub const AU_KM: f64 = 149_597_870.7;
/// The distance that light covers in a Julian year.
pub const LIGHT_YEAR_KM: f64 = 9_460_730_472_580.8;
/// The length of a parsec, from which one astronomical unit spans a second of arc.
pub const PARSEC_KM: f64 = AU_KM * 648_000.0 / std::f64::consts::PI;
/// Earth is taken for a sphere of its mean radius.
pub const EARTH_RADIUS_KM: f64 = 6_371.0;

const OBLIQUITY_DEG: f64 = 23.439_291;

/// The unit vector at a longitude and latitude, or a right ascension and declination.
pub fn direction(longitude_deg: f64, latitude_deg: f64) -> DVec3 {
    let (longitude, latitude) = (longitude_deg.to_radians(), latitude_deg.to_radians());
    DVec3::new(latitude.cos() * longitude.cos(), latitude.cos() * longitude.sin(), latitude.sin())
}

/// The latitude and longitude of a vector, in degrees.
pub fn latitude_and_longitude(vector: DVec3) -> (f64, f64) {
    (vector.normalize().z.asin().to_degrees(), vector.y.atan2(vector.x).to_degrees())
}

/// The turn to ICRF axes from axes in the plane of Earth's orbit.
pub fn icrf_from_ecliptic() -> DQuat {
    DQuat::from_rotation_x(OBLIQUITY_DEG.to_radians())
}

/// To axes with X towards the centre of the galaxy and Z to its north pole.
pub fn galactic_from_icrf() -> DQuat {
    let pole = direction(192.859_48, 27.128_25);
    let centre = direction(266.404_99, -28.936_17).reject_from_normalized(pole).normalize();
    DQuat::from_mat3(&DMat3::from_cols(centre, pole.cross(centre), pole)).inverse()
}

/// The turn from Earth's axes (X through Greenwich, Z north) to the ICRF: sidereal time, then
/// precession (Lieske 1977). Nutation is under 0.005° and is left out.
pub fn earth_orientation(utc: Utc) -> DQuat {
    let days = utc.solar_days();
    let centuries = days / 36_525.0;
    let arcseconds = |linear: f64, square: f64| {
        ((linear + square * centuries) * centuries / 3600.0).to_radians()
    };
    let sidereal = (280.460_618_37 + 360.985_647_366_29 * days).to_radians();
    DQuat::from_rotation_z(-arcseconds(2306.2181, 0.30188))
        * DQuat::from_rotation_y(arcseconds(2004.3109, -0.42665))
        * DQuat::from_rotation_z(sidereal - arcseconds(2306.2181, 1.09468))
}
