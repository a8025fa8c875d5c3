//! Where each scene stands in the last, and where the camera rests in each.

use bevy::math::{DMat3, DQuat, DVec2, DVec3};

use super::{Anchor, Pose};
use crate::astro::{
    AU_KM, EARTH_RADIUS_KM, Ephemeris, PARSEC_KM, Utc, World, direction, earth_orientation,
    galactic_from_icrf, icrf_from_ecliptic,
};

/// The Sun's place in the galaxy (GRAVITY Collaboration 2019; Bennett and Bovy 2019).
pub const SUN_PC: DVec3 = DVec3::new(-8_178.0, 0.0, 20.8);
/// The longitude and latitude of the Main Quad, and the bearing of Palm Drive.
const STANFORD_DEG: (f64, f64) = (-122.170_25, 37.427_47);
const PALM_DRIVE_DEG: f64 = 15.0;

/// The lower and upper corners of the room's inside.
pub const ROOM: [DVec3; 2] = [DVec3::new(-1.5, -1.06, -0.3), DVec3::new(1.95, 1.5, 2.9)];
/// The middle of the open window in Roble Hall's north wall, on campus, and half its width and height.
pub const WINDOW: (DVec3, DVec2) = (DVec3::new(-263.5, -408.0, 5.3), DVec2::new(0.68, 0.82));
const WALL_THICKNESS: f64 = 0.3;
/// The camera's rest in the room. It backs out along the same line, which meets the window's middle.
const ROOM_EYE: DVec3 = DVec3::new(-0.42, 0.3, 2.05);

const MONITOR_AREA: f64 = 0.25;
const MONITOR_LARGEST: DVec2 = DVec2::new(0.98, 0.5);

/// The width and height in metres of a monitor that has the window's shape.
pub fn monitor_size(aspect: f64) -> DVec2 {
    let size = DVec2::new(aspect, 1.0) * (MONITOR_AREA / aspect).sqrt();
    size * (MONITOR_LARGEST / size).min_element().min(1.0)
}

/// The nest of scenes at one instant, for one shape of window.
#[derive(Clone, Copy, Debug)]
pub struct Rig {
    /// Where scene `n + 1` stands in scene `n`.
    pub anchors: [Anchor; 5],
    /// Where the camera rests in each scene.
    pub rests: [Pose; 6],
    /// The window's width over its height.
    pub aspect: f64,
}

impl Rig {
    /// The nest at `utc`.
    pub fn new(ephemeris: &Ephemeris, utc: Utc, aspect: f64) -> Self {
        let axes = |x, z: DVec3| DQuat::from_mat3(&DMat3::from_cols(x, z.cross(x), z));
        let zenith = direction(STANFORD_DEG.0, STANFORD_DEG.1);
        let compass = axes(DVec3::Z.cross(zenith).normalize(), zenith);
        let indoors = axes(DVec3::NEG_X, DVec3::Y);
        let window = ROOM_EYE * (ROOM[1].z + WALL_THICKNESS) / ROOM_EYE.z;
        let anchors = [
            (SUN_PC, galactic_from_icrf(), AU_KM / PARSEC_KM),
            (ephemeris.position_km(World::Earth, utc) / AU_KM, earth_orientation(utc), 1.0 / AU_KM),
            (
                zenith * EARTH_RADIUS_KM,
                compass * DQuat::from_rotation_z(-PALM_DRIVE_DEG.to_radians()),
                1e-3,
            ),
            (WINDOW.0 - indoors * window, indoors, 1.0),
            (DVec3::ZERO, DQuat::IDENTITY, monitor_size(aspect).min_element()),
        ];
        let anchors =
            anchors.map(|(position, orientation, scale)| Anchor { position, orientation, scale });
        Self { anchors, rests: rests(), aspect }
    }
}

fn rests() -> [Pose; 6] {
    let ecliptic = icrf_from_ecliptic();
    [
        // Over the Sun's side of the disc, with the bar beyond it.
        Pose::looking(
            direction(168.0, 44.0) * 35_000.0,
            DVec3::new(-2_800.0, 600.0, 0.0),
            DVec3::Z,
            0.36,
        ),
        // From here the middle of the Milky Way stands behind the planets.
        Pose::looking(
            ecliptic * direction(82.0, 22.0) * 56.0,
            ecliptic * DVec3::Z * -2.0,
            ecliptic * DVec3::Z,
            0.44,
        ),
        // Further north than the Sun, the Moon or a planet ever is, so none can be in the way.
        Pose::looking(direction(-106.0, 32.0) * 25_000.0, DVec3::ZERO, DVec3::Z, 0.31),
        // Over the Oval, with the dormitory behind the Quad and the foothills behind that.
        Pose::looking(DVec3::new(222.0, 455.0, 100.0), DVec3::new(52.0, 0.0, 18.0), DVec3::Z, 0.37),
        Pose::looking(ROOM_EYE, DVec3::new(0.1, -0.04, 0.0), DVec3::Y, 0.4),
        Pose::looking(DVec3::Z * 0.5 / 0.36, DVec3::ZERO, DVec3::Y, 0.36),
    ]
}

#[cfg(test)]
crate::checks::same_in_wgsl! {
    "campus/land.wgsl": COMPASS = bevy::math::Mat2::from_angle(-PALM_DRIVE_DEG.to_radians() as f32);
    "room/lighting.wgsl":
        ROOM_MIDDLE = ROOM[0].midpoint(ROOM[1]).as_vec3(),
        ROOM_HALF = (ROOM[1] - ROOM[0]).as_vec3() / 2.0;
}
