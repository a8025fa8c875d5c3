//! Rocks' meshes, shaped by noise a little in each frame.

use std::sync::LazyLock;

use bevy::{prelude::*, render::storage::ShaderBuffer};
use half::f16;

use super::{RockMaterial, form::Form};
use crate::{
    bake::{Withheld, table},
    frame::Geometry,
    universe::Stream,
};

/// About a millisecond's work on a slow, single-threaded browser.
const VERTICES_PER_FRAME: usize = 700;
const TRIANGLES_PER_FRAME: usize = 6_000;
/// The side of each grade's table of radii.
const TABLE_SIDES: [u32; 3] = [24, 36, 96];
/// A whole field shares one rough mesh, and a hundred of the same peanut would give that away.
const TWO_LOBED_ODDS: [f64; 3] = [0.0, 0.35, 0.35];

/// How many vertices a rock has.
#[derive(Clone, Copy, Debug)]
pub enum Grade {
    /// A rock of 640 vertices, for one that is a few pixels wide.
    Rough,
    /// A rock of 2,600 vertices.
    Middling,
    /// A rock of 25,000 vertices, which leave no facet on the outline of one that fills the frame.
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
    /// The texels so far of the table that the rock's shadows are traced through.
    radii: Vec<f16>,
    table_side: u32,
    form: Form,
}

impl Sculpture {
    /// A rock that is yet to be shaped.
    pub fn new(stream: Stream, grade: Grade) -> Self {
        Self {
            ball: &BALLS[grade as usize],
            vertices: Vec::new(),
            reach: 0.0,
            faced: 0,
            fitted: 0,
            radii: Vec::new(),
            table_side: TABLE_SIDES[grade as usize],
            form: Form::new(stream, TWO_LOBED_ODDS[grade as usize]),
        }
    }

    /// Does a frame's share of the work, and says whether there was none left.
    fn work(&mut self) -> bool {
        let (points, triangles) = (&self.ball.points, self.ball.corners.as_chunks::<3>().0);
        let texels = 0..self.table_side.pow(2);
        if self.vertices.len() < points.len() {
            for up in points[self.vertices.len()..].iter().take(VERTICES_PER_FRAME) {
                // Aiming through the longest lobe's shape spreads the vertices evenly along the rock.
                let up = (*up * Vec3::new(1.3, 1.0, 1.0)).normalize();
                let place = up * self.form.radius(up);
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
        } else if self.radii.len() < texels.len() {
            for texel in texels.skip(self.radii.len()).take(VERTICES_PER_FRAME) {
                let radius = self.form.radius(table_direction(texel, self.table_side));
                self.radii.push(f16::from_f32(radius / self.reach));
            }
        } else {
            return true;
        }
        false
    }
}

/// The direction that a texel stands for. The table is an unfolded octahedron, with its outermost
/// texels on the cuts so that both sides of one agree. `radius_towards` in `rock.wgsl` reads it.
fn table_direction(texel: u32, side: u32) -> Vec3 {
    let flat = UVec2::new(texel % side, texel / side).as_vec2() / (side - 1) as f32 * 2.0 - 1.0;
    let height = 1.0 - flat.abs().element_sum();
    (flat + flat.signum() * height.min(0.0)).extend(height).normalize()
}

pub(super) fn sculpt_rocks(
    mut commands: Commands,
    mut unfinished: Query<(Entity, &mut Sculpture, &mut RockMaterial, &ChildOf)>,
    mut images: ResMut<Assets<Image>>,
    mut buffers: ResMut<Assets<ShaderBuffer>>,
) {
    let is_last = unfinished.count() == 1;
    if let Some((entity, mut sculpture, mut material, parent)) = unfinished.iter_mut().next() {
        commands.entity(parent.0).insert(Withheld);
        if sculpture.work() {
            let geometry =
                Geometry::new(&mut buffers, &sculpture.vertices, &sculpture.ball.corners);
            material.radii = images.add(table(sculpture.table_side, &sculpture.radii));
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
            assert_eq!((0..).position(|_| sculpture.work()), Some(8));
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
