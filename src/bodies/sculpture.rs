//! Rocks' meshes, shaped by noise a little in each frame.

use std::sync::LazyLock;

use bevy::{prelude::*, render::storage::ShaderBuffer};
use noise::{NoiseFn, Perlin};

use crate::{bake::Withheld, frame::Geometry, universe::Stream};

/// About a millisecond's work on a slow, single-threaded browser.
const VERTICES_PER_FRAME: usize = 700;
const TRIANGLES_PER_FRAME: usize = 6_000;
const TWO_LOBED_ODDS: f64 = 0.35;
/// Lumps: cycles for each radian, and their height.
const LUMPS: [(f64, f32); 5] = [(0.9, 0.2), (1.9, 0.11), (4.1, 0.05), (8.7, 0.02), (17.0, 0.007)];

/// How many vertices a rock has.
#[derive(Clone, Copy, Debug)]
pub enum Grade {
    /// 640, for one that is a few pixels wide.
    Rough,
    /// 2,600.
    Middling,
    /// 25,000, which leave no facet on the outline of one that fills the frame.
    Fine,
}

/// The sphere that each grade starts from. They are made at start-up, since one takes a whole frame.
pub(super) static BALLS: LazyLock<[Ball; 3]> = LazyLock::new(|| [7, 15, 49].map(Ball::new));

pub(super) struct Ball {
    points: Vec<Vec3>,
    corners: Vec<u32>,
}

impl Ball {
    fn new(subdivisions: u32) -> Self {
        let mesh = Sphere::new(1.0).mesh().ico(subdivisions).expect("Bevy's limit is 80");
        let points = mesh.attribute(Mesh::ATTRIBUTE_POSITION).and_then(|all| all.as_float3());
        Self {
            points: points.expect("a sphere has them").iter().copied().map(Vec3::from).collect(),
            corners: mesh.indices().expect("so it has").iter().map(|at| at as u32).collect(),
        }
    }
}

/// A rock's mesh in the making. When it is done it fits the unit sphere and becomes [`Geometry`];
/// until then its parent's bake is [`Withheld`].
#[derive(Component)]
pub struct Sculpture {
    ball: &'static Ball,
    /// The place and the normal of each point of the ball that has been shaped.
    vertices: Vec<[Vec4; 2]>,
    /// How far the furthest of those is from the origin.
    reach: f32,
    /// How many triangles have been added to their corners' normals, and vertices scaled to fit.
    faced: usize,
    fitted: usize,
    perlin: Perlin,
    /// The centre and the semi-axes of each lobe. All of them hold the origin.
    lobes: Vec<(Vec3, Vec3)>,
    /// The direction and the angular radius of each great crater.
    basins: Vec<(Vec3, f32)>,
    /// The normal of each plane along which it broke, over that plane's share of the way out.
    fractures: Vec<Vec3>,
}

impl Sculpture {
    /// A rock that is yet to be shaped.
    pub fn new(mut stream: Stream, grade: Grade) -> Self {
        let mut axes = |x, rest: std::ops::Range<f32>| {
            Vec3::new(x, stream.within_f32(rest.clone()), stream.within_f32(rest))
        };
        let single = vec![(Vec3::ZERO, axes(1.0, 0.5..0.85))];
        let pair =
            vec![(Vec3::X * -0.42, axes(0.6, 0.48..0.6)), (Vec3::X * 0.46, axes(0.55, 0.38..0.48))];
        Self {
            ball: &BALLS[grade as usize],
            vertices: Vec::new(),
            reach: 0.0,
            faced: 0,
            fitted: 0,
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

    /// Does a frame's share of the work, and says whether there was none left.
    fn work(&mut self) -> bool {
        let (points, triangles) = (&self.ball.points, self.ball.corners.as_chunks::<3>().0);
        if self.vertices.len() < points.len() {
            for up in points[self.vertices.len()..].iter().take(VERTICES_PER_FRAME) {
                let place = self.surface(*up);
                self.reach = self.reach.max(place.length());
                self.vertices.push([place.extend(0.0), Vec4::ZERO]);
            }
        } else if self.faced < triangles.len() {
            for triangle in triangles[self.faced..].iter().take(TRIANGLES_PER_FRAME) {
                let [a, b, c] = triangle.map(|corner| self.vertices[corner as usize][0].xyz());
                let area = (b - a).cross(c - a).extend(0.0);
                triangle.iter().for_each(|corner| self.vertices[*corner as usize][1] += area);
                self.faced += 1;
            }
        } else if self.fitted < points.len() {
            for [place, normal] in self.vertices[self.fitted..].iter_mut().take(TRIANGLES_PER_FRAME)
            {
                (*place, *normal) = (*place / self.reach, normal.normalize());
                self.fitted += 1;
            }
        } else {
            return true;
        }
        false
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
        if sculpture.work() {
            let geometry =
                Geometry::new(&mut buffers, &sculpture.vertices, &sculpture.ball.corners);
            commands.entity(entity).insert(geometry).remove::<Sculpture>();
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
            let mut sculpture =
                Sculpture::new(Dice::new(Seed(1), leg).stream("shape"), Grade::Middling);
            assert_eq!((0..).position(|_| sculpture.work()), Some(6));
            assert!(sculpture.vertices.iter().all(|[place, normal]| place.dot(*normal) > 0.0));
            let radii: Vec<_> =
                sculpture.vertices.iter().map(|[place, _]| place.length()).collect();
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
