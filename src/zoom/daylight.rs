//! The light at Stanford, from the height of the real sun.
//!
//! The colours are a table, set by eye as a camera that adapts would show them. That keeps the
//! campus readable at night, which a physical sky would not.

use bevy::{math::DVec3, prelude::*, render::render_resource::ShaderType};

use crate::{
    flight::smoothstep,
    rig::{Scene, Shot},
};

/// The camera's eye adapts from space to the ground over these depths.
const DESCENT: [f64; 2] = [2.36, 2.7];

/// The sun's height in degrees; then sunlight, skylight, the zenith, the horizon, and the glow round the sun.
#[rustfmt::skip]
const SKIES: [(f32, [[f32; 3]; 5]); 7] = [
    (-16.0, [[0.0, 0.0, 0.0], [0.05, 0.072, 0.135], [0.0012, 0.0026, 0.008], [0.013, 0.015, 0.027], [0.0, 0.0, 0.0]]),
    (-8.0, [[0.0, 0.0, 0.0], [0.07, 0.095, 0.18], [0.005, 0.013, 0.045], [0.035, 0.04, 0.08], [0.2, 0.07, 0.025]]),
    (-3.0, [[0.0, 0.0, 0.0], [0.17, 0.19, 0.31], [0.02, 0.05, 0.15], [0.13, 0.125, 0.2], [0.75, 0.25, 0.05]]),
    (0.5, [[1.0, 0.3, 0.07], [0.28, 0.28, 0.38], [0.05, 0.11, 0.28], [0.3, 0.25, 0.3], [0.95, 0.38, 0.08]]),
    (6.0, [[2.5, 1.35, 0.6], [0.34, 0.36, 0.45], [0.08, 0.18, 0.42], [0.46, 0.45, 0.48], [0.7, 0.4, 0.13]]),
    (20.0, [[2.2, 1.85, 1.38], [0.36, 0.41, 0.52], [0.08, 0.21, 0.56], [0.46, 0.57, 0.72], [0.22, 0.18, 0.1]]),
    (60.0, [[1.6, 1.48, 1.26], [0.38, 0.44, 0.55], [0.07, 0.2, 0.58], [0.44, 0.58, 0.78], [0.06, 0.06, 0.05]]),
];

/// `Daylight` in `daylight.wgsl`.
#[derive(ShaderType, Clone, Copy, Default, PartialEq)]
pub(super) struct Daylight {
    pub sun: Vec3,
    pub lamps: f32,
    pub sunlight: Vec3,
    pub descent: f32,
    pub skylight: Vec3,
    pub zenith: Vec3,
    pub horizon: Vec3,
    pub glow: Vec3,
}

impl Daylight {
    /// For a Sun that lies along `sunwards` from Earth.
    pub fn at(shot: &Shot, sunwards: DVec3) -> Self {
        let icrf_from_campus =
            shot.pose(Scene::Solar).orientation * shot.pose(Scene::Campus).orientation.inverse();
        let sun = (icrf_from_campus.inverse() * sunwards.normalize()).as_vec3();
        let height_deg = sun.z.asin().to_degrees();
        let colour = |column: usize| {
            let steps = SKIES.array_windows().map(|[(low, below), (high, above)]| {
                (Vec3::from(above[column]) - Vec3::from(below[column]))
                    * ((height_deg - low) / (high - low)).clamp(0.0, 1.0)
            });
            Vec3::from(SKIES[0].1[column]) + steps.sum::<Vec3>()
        };
        Self {
            sun,
            lamps: smoothstep(7.0, -4.0, height_deg.into()) as f32,
            sunlight: colour(0) * smoothstep(-0.5, 1.0, height_deg.into()) as f32,
            descent: smoothstep(DESCENT[0], DESCENT[1], shot.depth) as f32,
            skylight: colour(1),
            zenith: colour(2),
            horizon: colour(3),
            glow: colour(4),
        }
    }

    /// The share of the stars' light that is not lost in the sky's.
    pub fn starlight(&self) -> f32 {
        1.0.lerp((1.0 - self.zenith.z / 0.12).max(0.0).powi(3), self.descent)
    }
}
