//! Rocks: meshes shaped by noise a little each frame, and the material that tumbles and lights them.

use bevy::{
    mesh::VertexAttributeValues,
    prelude::*,
    render::{
        render_resource::{AsBindGroup, ShaderType},
        storage::ShaderBuffer,
    },
};
use noise::{NoiseFn, Perlin};

use crate::{
    bake::{Job, Map, Recipe, Withheld},
    frame::{Geometry, Layer, Material, Proxy},
    universe::Stream,
};

pub(super) const RELIEF: Recipe = Recipe::Sphere("yonder::regolith::relief");

/// About a millisecond's work on a slow, single-threaded browser.
const VERTICES_PER_FRAME: usize = 700;
const TWO_LOBED_ODDS: f64 = 0.35;
/// Lumps: cycles for each radian, and their height.
const LUMPS: [(f64, f32); 5] = [(0.9, 0.2), (1.9, 0.11), (4.1, 0.05), (8.7, 0.02), (17.0, 0.007)];

/// Draws a rock for each of its entity's instances. `rock.wgsl` explains the fields.
#[derive(Component, AsBindGroup, Clone, Default)]
#[expect(missing_docs, reason = "the shader explains them")]
pub struct RockMaterial {
    #[uniform(0)]
    pub centre: Vec3,
    #[uniform(0)]
    pub fade: f32,
    #[uniform(0)]
    pub sun: Vec3,
    #[uniform(0)]
    pub seconds: f32,
    #[uniform(0)]
    pub colour: Vec3,
    #[uniform(0)]
    pub finest_level: f32,
    #[uniform(0)]
    pub veil: Vec3,
    #[texture(1, dimension = "cube")]
    #[sampler(2)]
    pub relief: Handle<Image>,
}

impl Material for RockMaterial {
    const SHADER: &str = "rock/rock.wgsl";
    const LAYER: Layer = Layer::Body;
    const PROXY: Proxy = Proxy::InstancedMesh(3);
}

/// `Regolith` in `regolith.wgsl`.
#[derive(ShaderType)]
struct Regolith {
    origin: Vec3,
    cratering: f32,
    rubble: f32,
}

impl RockMaterial {
    /// The jobs that bake a rock's relief into `map`.
    pub fn jobs(map: &Map, mut stream: Stream) -> Vec<Job> {
        // A rock is either solid enough to keep its craters, or a heap of boulders.
        let solidity = stream.within_f32(0.0..1.0);
        let (cratering, rubble) = (0.55 + 0.45 * solidity, 0.75 - 0.6 * solidity);
        map.jobs(RELIEF, &Regolith { origin: stream.noise_origin(), cratering, rubble })
    }
}

/// A rock's mesh in the making. When it is done it fits the unit sphere and becomes [`Geometry`];
/// until then its parent's bake is [`Withheld`].
#[derive(Component)]
pub struct Sculpture {
    mesh: Mesh,
    shaped: usize,
    perlin: Perlin,
    /// The centre and the semi-axes of each lobe. All of them hold the origin.
    lobes: Vec<(Vec3, Vec3)>,
    /// The direction and the angular radius of each great crater.
    basins: Vec<(Vec3, f32)>,
    /// The normal of each plane along which it broke, over that plane's share of the way out.
    fractures: Vec<Vec3>,
}

impl Sculpture {
    /// A rock with `subdivisions` points along each edge of an icosahedron.
    pub fn new(mut stream: Stream, subdivisions: u32) -> Self {
        let mut axes = |x, rest: std::ops::Range<f32>| {
            Vec3::new(x, stream.within_f32(rest.clone()), stream.within_f32(rest))
        };
        let single = vec![(Vec3::ZERO, axes(1.0, 0.5..0.85))];
        let pair =
            vec![(Vec3::X * -0.42, axes(0.6, 0.48..0.6)), (Vec3::X * 0.46, axes(0.55, 0.38..0.48))];
        Self {
            mesh: Sphere::new(1.0)
                .mesh()
                .ico(subdivisions)
                .expect("it is under Bevy's limit of 80"),
            shaped: 0,
            perlin: Perlin::new(stream.bits()),
            lobes: if stream.chance(TWO_LOBED_ODDS) { pair } else { single },
            basins: (0..14)
                .map(|_| (stream.direction().as_vec3(), 0.1 / stream.within_f32(0.2..0.8)))
                .collect(),
            fractures: (0..9)
                .map(|_| stream.direction().as_vec3() / stream.within_f32(0.8..0.95))
                .collect(),
        }
    }

    /// The point of the surface that the point `up` of the sphere moves to.
    fn surface(&self, up: Vec3) -> Vec3 {
        // Aiming through the longest lobe's shape spreads the vertices evenly along the rock.
        let up = (up * Vec3::new(1.3, 1.0, 1.0)).normalize();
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
        up * body * (1.0 + cut).powf(-1.0 / 24.0) * (1.0 + relief)
    }

    fn points(&mut self) -> &mut [[f32; 3]] {
        match self.mesh.attribute_mut(Mesh::ATTRIBUTE_POSITION) {
            Some(VertexAttributeValues::Float32x3(points)) => points,
            _ => unreachable!("a sphere has positions"),
        }
    }

    /// Does a frame's share of the work, and returns the mesh if that finished it.
    fn work(&mut self) -> Option<&Mesh> {
        let count = self.mesh.count_vertices();
        if self.shaped < count {
            for index in self.shaped..count.min(self.shaped + VERTICES_PER_FRAME) {
                let up = Vec3::from(self.points()[index]);
                self.points()[index] = self.surface(up).into();
            }
            self.shaped += VERTICES_PER_FRAME;
            return None;
        }
        let reach =
            self.points().iter().map(|point| Vec3::from(*point).length()).fold(0.0, f32::max);
        self.mesh.scale_by(Vec3::splat(reach.recip()));
        self.mesh.compute_area_weighted_normals();
        Some(&self.mesh)
    }
}

pub(super) fn sculpt(
    mut commands: Commands,
    mut unfinished: Query<(Entity, &mut Sculpture, &ChildOf)>,
    mut buffers: ResMut<Assets<ShaderBuffer>>,
) {
    let is_last = unfinished.count() == 1;
    if let Some((entity, mut sculpture, parent)) = unfinished.iter_mut().next() {
        commands.entity(parent.0).insert(Withheld);
        if let Some(mesh) = sculpture.work() {
            commands.entity(entity).insert(Geometry::new(&mut buffers, mesh)).remove::<Sculpture>();
            if is_last {
                commands.entity(parent.0).remove::<Withheld>();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::universe::{Dice, Seed};

    #[test]
    fn a_rock_is_built_over_frames_and_just_fits_its_keep_out_sphere() {
        for leg in 0..12 {
            let mut sculpture = Sculpture::new(Dice::new(Seed(1), leg).stream("shape"), 15);
            assert_eq!((0..).position(|_| sculpture.work().is_some()), Some(4));
            let radii: Vec<_> =
                sculpture.points().iter().map(|point| Vec3::from(*point).length()).collect();
            let (least, greatest) = (
                radii.iter().copied().fold(1.0, f32::min),
                radii.iter().copied().fold(0.0, f32::max),
            );
            assert!(
                (0.15..0.8).contains(&least) && (greatest - 1.0).abs() < 1e-5,
                "{least} to {greatest}"
            );
        }
    }
}
