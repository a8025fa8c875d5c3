//! The shape of a rock: how far its surface is from its centre in each direction.

use bevy::prelude::*;
use noise::{NoiseFn, Perlin};

use crate::universe::Stream;

/// Lumps: cycles for each radian, and their height.
const LUMPS: [(f64, f32); 5] = [(0.9, 0.2), (1.9, 0.11), (4.1, 0.05), (8.7, 0.02), (17.0, 0.007)];

/// One or two lobes along X, broken, dented and roughened by noise.
pub(super) struct Form {
    perlin: Perlin,
    /// The centre and the semi-axes of each lobe. All of them hold the origin.
    lobes: Vec<(Vec3, Vec3)>,
    /// The direction and the angular radius of each great crater.
    basins: Vec<(Vec3, f32)>,
    /// The normal of each plane along which it broke, over that plane's share of the way out.
    fractures: Vec<Vec3>,
}

impl Form {
    pub fn new(mut stream: Stream, two_lobed_odds: f64) -> Self {
        let mut axes = |x, rest: std::ops::Range<f32>| {
            Vec3::new(x, stream.within_f32(rest.clone()), stream.within_f32(rest))
        };
        let single = vec![(Vec3::ZERO, axes(1.0, 0.5..0.85))];
        let pair =
            vec![(Vec3::X * -0.42, axes(0.6, 0.48..0.6)), (Vec3::X * 0.46, axes(0.55, 0.38..0.48))];
        Self {
            perlin: Perlin::new(stream.bits()),
            lobes: if stream.chance(two_lobed_odds) { pair } else { single },
            basins: (0..14)
                .map(|_| (stream.direction().as_vec3(), 0.1 / stream.within_f32(0.2..0.8)))
                .collect(),
            fractures: (0..9)
                .map(|_| stream.direction().as_vec3() / stream.within_f32(0.8..0.95))
                .collect(),
        }
    }

    /// The distance to the surface in the direction `up`.
    pub fn radius(&self, up: Vec3) -> f32 {
        let lobe_reach = |&(centre, axes): &(Vec3, Vec3)| {
            let (ray, centre) = (up / axes, centre / axes);
            let (a, b) = (ray.length_squared(), ray.dot(centre));
            (b + (b * b + a * (1.0 - centre.length_squared())).sqrt()) / a
        };
        // High powers make a union, and an intersection, with rounded joins.
        let body =
            self.lobes.iter().map(|lobe| lobe_reach(lobe).powi(6)).sum::<f32>().powf(1.0 / 6.0);
        let cut = self.fractures.iter().map(|plane| up.dot(*plane).max(0.0).powi(24)).sum::<f32>();
        let lump = |&(cycles, height): &(f64, f32)| {
            height * self.perlin.get((up.as_dvec3() * cycles + cycles).to_array()) as f32
        };
        let basin = |&(centre, size): &(Vec3, f32)| {
            let x = up.distance_squared(centre) / (size * size);
            size * (0.06 * (-6.0 * (x - 1.0).powi(2)).exp() - 0.26 * (-2.2 * x * x).exp())
        };
        let relief = LUMPS.iter().map(lump).chain(self.basins.iter().map(basin)).sum::<f32>();
        body * (1.0 + cut).powf(-1.0 / 24.0) * (1.0 + relief)
    }
}
