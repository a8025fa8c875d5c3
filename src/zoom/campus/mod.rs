//! Scene 3: the campus, and the land round it out to 1,200 km.
//!
//! The camera always comes down on the same spot, so the land is baked into one map in polar
//! coordinates whose texels grow with their distance from it. That is sharp at every height.

mod architecture;
mod builder;
mod materials;

use std::f32::consts::TAU;

use bevy::{math::DVec3, prelude::*, render::storage::ShaderBuffer};

use self::materials::*;
use super::{
    Library, PoseScenes, ZoomView, is_seen,
    parts::{Details, Part, Parts},
};
use crate::{
    bake::{Job, Map, Recipe, add_recipe},
    flight::smoothstep,
    frame::{
        Compositing, Geometry, Half, MaterialPlugin, Quads, SHADOW_FORMAT, render_target, shown,
    },
    moment::Labels,
    rig::{
        Scene, WINDOW,
        site::{Site, TOWER, Tree},
    },
};

const LAND: Recipe = Recipe::Flat("yonder::land::albedo");
const RELIEF: Recipe = Recipe::Flat("yonder::land::relief");
const FOLIAGE: Recipe = Recipe::Flat("yonder::foliage::crowns");
const FILES: [&str; 2] = ["region-plan.jpg", "region-colour.jpg"];
const LAND_SIZE: UVec2 = UVec2::new(3072, 4096);
const RELIEF_SIZE: UVec2 = UVec2::new(2048, 2816);
/// A row of square pictures of tree crowns.
const FOLIAGE_SIZE: UVec2 = UVec2::new(1024, 256);
const SHADOW_TEXELS: u32 = 2048;

/// The land fades in over Earth's globe between these depths, and what stands on it between the next.
const LAND_ARRIVES: [f64; 2] = [2.06, 2.24];
const BUILDINGS_ARRIVE: [f64; 2] = [2.6, 2.72];
/// The sun moves for the shadows in steps of this many radians, so that they are seldom redrawn.
const SUN_STEP: f32 = 0.0004;
/// The bearing from the Quad towards the hills that the resting camera looks at, in turns.
const AHEAD: f32 = 0.69;

pub(super) fn plugin(app: &mut App) {
    for recipe in [LAND, RELIEF, FOLIAGE] {
        add_recipe(app, Half::Zoom, recipe);
    }
    app.world_mut().resource_mut::<Parts>().push(Part {
        scene: Some(Scene::Campus),
        files: &FILES,
        spawn: spawn_campus,
    });
    app.add_plugins((
        MaterialPlugin::<Ground>::default(),
        MaterialPlugin::<Buildings>::default(),
        MaterialPlugin::<Trees>::default(),
        MaterialPlugin::<BuildingShadows>::default(),
        MaterialPlugin::<TreeShadows>::default(),
    ))
    .add_systems(Update, pose_campus.run_if(is_seen(Scene::Campus)).in_set(PoseScenes));
}

/// A polar grid in the coordinates of the land's map, finest where hills make the skyline.
fn land_grid(buffers: &mut Assets<ShaderBuffer>) -> Geometry {
    const SPOKES: u32 = 256;
    let rings: Vec<_> = [(0, 0.0, 0.06), (4, 0.24, 0.006), (56, 0.576, 0.0212)]
        .iter()
        .zip([4, 56, 77])
        .flat_map(|(&(first, start, step), end)| {
            (first..end).map(move |ring| start + step * (ring - first) as f32)
        })
        .collect();
    let spoke = |index: u32| {
        let turn = index as f32 / SPOKES as f32 - 0.5;
        AHEAD + turn - 0.78 * (TAU * turn).sin() / TAU
    };
    let vertices: Vec<_> = rings
        .iter()
        .flat_map(|out| (0..SPOKES).map(|index| Vec4::new(spoke(index), *out, 0.0, 0.0)))
        .collect();
    let quad = |inner: u32| {
        let next = inner - inner % SPOKES + (inner + 1) % SPOKES;
        [inner, inner + SPOKES, next + SPOKES, inner, next + SPOKES, next]
    };
    let indices: Vec<_> = (0..vertices.len() as u32 - SPOKES).flat_map(quad).collect();
    Geometry::new(buffers, &vertices, &indices)
}

fn spawn_campus(world: &mut World, root: Entity) -> Option<Vec<Job>> {
    let region = [Library::picture(world, FILES[0])?, Library::picture(world, FILES[1])?];
    let [albedo, relief, crowns] =
        [LAND_SIZE, RELIEF_SIZE, FOLIAGE_SIZE].map(|size| Map::sheet(world, size));
    let shadows = world
        .resource_mut::<Assets<Image>>()
        .add(render_target(UVec2::splat(SHADOW_TEXELS), SHADOW_FORMAT));

    let mut site = Site::default();
    // Far to near, as the camera always faces the same way: crowns are blended, not depth-tested.
    let farness = |tree: &Tree| tree.crown.xy().dot(Vec2::from_angle(TAU * AHEAD));
    site.trees.sort_by(|a, b| farness(b).total_cmp(&farness(a)));
    let quad = |tree: &Tree| {
        (tree.crown.extend(if tree.is_palm { -tree.radius } else { tree.radius }), Vec3::ZERO)
    };
    let trees = Quads::new(&mut world.resource_mut(), site.trees.iter().map(quad));
    let buffers = &mut *world.resource_mut::<Assets<ShaderBuffer>>();
    let (grid, mesh) = (land_grid(buffers), architecture::build(&site).upload(buffers));

    let (campus, crowns_image) = (Campus::default(), crowns.image.clone());
    world
        .entity_mut(root)
        .with_child((
            Ground {
                campus,
                shadows: shadows.clone(),
                albedo: albedo.image.clone(),
                relief: relief.image.clone(),
            },
            grid,
        ))
        .with_child((Buildings { campus, shadows: shadows.clone() }, mesh.clone()))
        .with_child((Trees { campus, shadows, crowns: crowns_image.clone() }, trees.clone()))
        .with_child((BuildingShadows { campus }, mesh))
        .with_child((TreeShadows { campus, crowns: crowns_image }, trees));
    let jobs = [(albedo, LAND), (relief, RELIEF), (crowns, FOLIAGE)]
        .map(|(map, recipe)| map.jobs(recipe, &Vec4::ZERO));
    Some(jobs.into_iter().flatten().map(|job| job.reading(&region)).collect())
}

type Standing = Or<(With<Buildings>, With<Trees>)>;

fn pose_campus(
    view: Res<ZoomView>,
    mut ground: Single<&mut Ground>,
    mut standing: (
        Single<&mut Buildings>,
        Single<&mut Trees>,
        Single<&mut BuildingShadows>,
        Single<&mut TreeShadows>,
    ),
    mut visibilities: Query<&mut Visibility, Standing>,
    details: Details,
    mut compositing: ResMut<Compositing>,
    mut labels: ResMut<Labels>,
) {
    let (depth, detail) = (view.depth, details.of(Scene::Campus));
    let campus = Campus {
        daylight: view.daylight,
        view_from_campus: view.view_from(Scene::Campus),
        eye: view.pose(Scene::Campus).position.as_vec3(),
        finest_level: detail.finest_level as f32,
        shadow_sun: (view.daylight.sun / SUN_STEP).round().normalize(),
        standing: smoothstep(BUILDINGS_ARRIVE[0], BUILDINGS_ARRIVE[1], depth) as f32,
        pane: smoothstep(3.55, Scene::Room.seen().start + 0.05, depth) as f32,
    };
    (ground.campus, standing.0.campus, standing.1.campus) = (campus, campus, campus);
    (standing.2.campus, standing.3.campus) = (campus, campus);
    visibilities.iter_mut().for_each(|mut each| _ = each.set_if_neq(shown(campus.standing > 0.0)));
    compositing.solidity = smoothstep(LAND_ARRIVES[0], LAND_ARRIVES[1], depth) as f32;
    // The trees' shadows are cut from the coarse level of their bake.
    compositing.shadows = (campus.standing > 0.0 && detail.presence > 0.0)
        .then(|| (ground.shadows.clone(), campus.shadow_sun));

    let opacity = smoothstep(2.85, 2.95, depth) * smoothstep(3.08, 3.02, depth);
    let places = [
        ("Memorial Church", DVec3::new(-2.0, -34.0, 27.0)),
        ("Hoover Tower", TOWER.0.extend(TOWER.1).as_dvec3()),
        ("The Oval", DVec3::new(-2.0, 297.0, 0.0)),
        ("The window", WINDOW.0),
    ];
    labels.extend(
        places
            .into_iter()
            .filter_map(|(name, place)| view.label(name, Scene::Campus, place, opacity, None)),
    );
}

#[cfg(test)]
crate::checks::same_in_wgsl! {
    "campus/campus.wgsl": SHADOW_TEXELS = SHADOW_TEXELS;
    "campus/foliage.wgsl": CROWNS = FOLIAGE_SIZE.x / FOLIAGE_SIZE.y;
    "campus/ground.wgsl": EARTH_RADIUS = 1e3 * crate::astro::EARTH_RADIUS_KM;
    "campus/land.wgsl":
        ALBEDO_ROWS_PER_COLUMN = LAND_SIZE.y as f32 / LAND_SIZE.x as f32,
        RELIEF_ROWS_PER_COLUMN = RELIEF_SIZE.y as f32 / RELIEF_SIZE.x as f32;
}
