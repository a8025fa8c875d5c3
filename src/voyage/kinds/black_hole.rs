//! A black hole: its shadow, its disc, and its pull on the sky.

use bevy::{
    math::{DQuat, DVec3},
    prelude::*,
    render::render_resource::AsBindGroup,
};

use super::{NewStage, bending};
use crate::{
    bake::{Recipe, add_recipe},
    flight::Lens,
    frame::{Half, Layer, Material, MaterialPlugin, Proxy},
    universe::{BlackHole, Body},
    voyage::{Autopilot, Sky, Stage, encounter::EncounterSystems},
};

const DISC: Recipe = Recipe::Flat("yonder::accretion::disc");
/// The disc's bent image, and the glow round it, stay inside a sphere of this radius.
const IMAGE_RADIUS: f64 = 9.0 * BlackHole::HORIZON;

/// A smaller Einstein angle is under a pixel, and not worth drawing the sky again for.
const UNSEEN_BENDING_RAD: f32 = 2e-4;

/// `BlackHole` in `black_hole.wgsl`.
#[derive(Component, AsBindGroup, Clone, Default, PartialEq)]
struct BlackHoleMaterial {
    #[uniform(0)]
    disc_from_view: Mat3,
    #[uniform(0)]
    camera: Vec3,
    #[uniform(0)]
    fade: f32,
    #[uniform(0)]
    colour: Vec3,
    #[uniform(0)]
    finest_level: f32,
    #[uniform(0)]
    bounds: Vec4,
    #[uniform(0)]
    seconds: f32,
    #[texture(1)]
    #[sampler(2)]
    paths: Handle<Image>,
    #[texture(3)]
    #[sampler(4)]
    disc: Handle<Image>,
}

impl Material for BlackHoleMaterial {
    const SHADER: &str = "black_hole/black_hole.wgsl";
    const LAYER: Layer = Layer::Body;
    const PROXY: Proxy = Proxy::Quad;
}

#[derive(Resource)]
struct LightPaths(Handle<Image>);

pub(super) fn plugin(app: &mut App) {
    add_recipe(app, Half::Voyage, DISC);
    let paths = app.world_mut().resource_mut::<Assets<Image>>().add(bending::table());
    app.insert_resource(LightPaths(paths))
        .add_plugins(MaterialPlugin::<BlackHoleMaterial>::default())
        .add_systems(
            Update,
            (
                spawn_black_hole.in_set(EncounterSystems::Spawn),
                pose_black_hole.in_set(EncounterSystems::Pose),
            ),
        );
}

fn spawn_black_hole(mut stage: NewStage, paths: Res<LightPaths>) {
    let Body::BlackHole(hole) = &stage.leg().encounter.body else { return };
    let mut stream = stage.leg().encounter.dice.stream("look");
    let green = stream.within_f32(0.4..0.74);
    let material = BlackHoleMaterial {
        disc_from_view: Mat3::from_quat(DQuat::from_rotation_arc(hole.pole, DVec3::Y).as_quat()),
        colour: if hole.is_supermassive {
            Vec3::new(1.0, green, 0.8 * green * green)
        } else {
            Vec3::new(0.6 * green + 0.24, 0.6 * green + 0.39, 1.0)
        },
        paths: paths.0.clone(),
        disc: stage.maps.sheet.image.clone(),
        ..default()
    };
    let jobs = stage.maps.sheet.jobs(DISC, &stream.noise_origin().extend(0.0));
    stage.bake([jobs]).with_child(material);
}

fn pose_black_hole(
    stage: Single<&Stage>,
    autopilot: Single<&Autopilot>,
    mut hole: Single<&mut BlackHoleMaterial>,
    mut sky: Single<&mut Sky>,
) {
    let centre = stage.centre / BlackHole::HORIZON;
    let bounds = autopilot.leg().subject().bounds(stage.centre);
    let image = Lens::outline(stage.centre, IMAGE_RADIUS);
    // Bending pushes even the near side of the disc a little outwards.
    hole.bounds = bounds.union(image.into()).swollen(0.03).into();
    hole.camera = hole.disc_from_view * -centre.as_vec3();
    (hole.fade, hole.finest_level, hole.seconds) =
        (stage.fade, stage.finest_level, stage.seconds as f32);
    // Light from infinity bends less on its way to a camera that has the hole abeam or astern.
    let ahead = (0.5 - 0.5 * centre.normalize().z).powi(2);
    let strength = (2.0 * ahead / centre.length()) as f32 * stage.fade.powi(2);
    if strength > UNSEEN_BENDING_RAD.powi(2) {
        sky.gravity = centre.normalize().as_vec3().extend(strength);
    }
}
