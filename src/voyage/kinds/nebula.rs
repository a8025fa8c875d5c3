//! A nebula: baked layers of cloud, and the stars inside it.

use bevy::{
    math::{DQuat, DVec3},
    prelude::*,
    render::{
        render_resource::{AsBindGroup, ShaderType},
        storage::ShaderBuffer,
    },
};

use super::NewStage;
use crate::{
    bake::{Job, Map, Recipe, add_recipe},
    bodies::black_body,
    flight::{Bounds, Lens, ease},
    frame::{Instances, Layer, Material, MaterialPlugin, Proxy},
    universe::{Body, Nebula, NebulaForm, Stream},
    voyage::{
        Stage,
        encounter::{EncounterSystems, best_centre},
    },
};

const CLOUD: Recipe = Recipe::Flat("yonder::cloud::layer");
const SHELL: Recipe = Recipe::Flat("yonder::shell::layer");
/// Seen from the side, the layers reach about this many core radii.
const REACH: f64 = 1.25;
/// Layers cannot be seen edge-on, so the last wisps fade as the centre comes abeam.
const ABEAM_COS: std::ops::Range<f64> = 0.05..0.42;

/// Emission lines, a little paler than pure light of their wavelength, as film shows them.
const HYDROGEN: Vec3 = Vec3::new(1.0, 0.16, 0.2);
const OXYGEN: Vec3 = Vec3::new(0.16, 0.72, 0.8);
const NITROGEN: Vec3 = Vec3::new(1.0, 0.2, 0.09);
const HELIUM: Vec3 = Vec3::new(0.22, 0.42, 1.0);
/// Hydrogen and oxygen together, and starlight on dust.
const GOLD: Vec3 = Vec3::new(1.0, 0.55, 0.22);
const SCATTERED: Vec3 = Vec3::new(0.25, 0.48, 1.0);
const DUST: Vec3 = Vec3::new(0.62, 0.42, 0.3);

/// `Nebula` in `nebula.wgsl`.
#[derive(Component, AsBindGroup, Clone, Default)]
struct NebulaMaterial {
    #[uniform(0)]
    cloud_from_view: Mat3,
    #[uniform(0)]
    camera: Vec3,
    #[uniform(0)]
    fade: f32,
    #[uniform(0)]
    bounds: Vec4,
    #[uniform(0)]
    finest_level: f32,
    #[texture(1, dimension = "cube")]
    #[sampler(2)]
    layers: Handle<Image>,
}

impl Material for NebulaMaterial {
    const SHADER: &str = "nebula/nebula.wgsl";
    const LAYER: Layer = Layer::Halo;
    const PROXY: Proxy = Proxy::Quad;
}

#[derive(Component, AsBindGroup, Clone, Default)]
struct ClusterMaterial {
    #[uniform(0)]
    centre_and_brightness: Vec4,
}

impl Material for ClusterMaterial {
    const SHADER: &str = "nebula/cluster.wgsl";
    const LAYER: Layer = Layer::Body;
    const PROXY: Proxy = Proxy::InstancedQuads(2);
}

/// `Cloud` in `cloud.wgsl`.
#[derive(ShaderType)]
struct Cloud {
    origin: Vec3,
    eye: f32,
    inner: Vec3,
    rims: f32,
    outer: Vec3,
    combing: f32,
    wall: Vec3,
    dustiness: f32,
}

/// `Shell` in `shell.wgsl`.
#[derive(ShaderType)]
struct Shell {
    origin: Vec3,
    eye: f32,
    inner: Vec3,
    wrinkle: f32,
    middle: Vec3,
    filling: f32,
    outer: Vec3,
    pinch: f32,
    axis: Vec3,
    thickness: f32,
}

pub(super) fn plugin(app: &mut App) {
    add_recipe(app, CLOUD);
    add_recipe(app, SHELL);
    app.add_plugins((
        MaterialPlugin::<NebulaMaterial>::default(),
        MaterialPlugin::<ClusterMaterial>::default(),
    ))
    .add_systems(
        Update,
        (dress.in_set(EncounterSystems::Dress), pose.in_set(EncounterSystems::Pose)),
    );
}

/// The bake of a nebula that will be seen best from `eye` core radii away.
fn jobs(map: &Map, form: NebulaForm, eye: f32, stream: &mut Stream) -> Vec<Job> {
    let (origin, axis) = (
        stream.noise_origin(),
        (stream.direction().as_vec3() * Vec3::new(1.0, 1.0, 0.8)).normalize(),
    );
    let dustiness = stream.within_f32(-0.04..0.08);
    match form {
        NebulaForm::Emission => {
            let pink = HYDROGEN.lerp(HELIUM, 0.35).lerp(Vec3::ONE, 0.15);
            let [inner, outer, wall] = *stream.pick(&[
                [OXYGEN, HYDROGEN, GOLD.lerp(HYDROGEN, 0.45)],
                [pink, HYDROGEN, DUST.lerp(HYDROGEN, 0.4)],
                [OXYGEN.lerp(HELIUM, 0.4), GOLD * 0.7, GOLD],
            ]);
            map.jobs(
                CLOUD,
                &Cloud { origin, eye, inner, rims: 1.0, outer, combing: 0.0, wall, dustiness },
            )
        }
        NebulaForm::Reflection => {
            let (inner, outer) = (SCATTERED.lerp(Vec3::ONE, 0.15) * 1.3, SCATTERED.lerp(DUST, 0.2));
            map.jobs(
                CLOUD,
                &Cloud {
                    origin,
                    eye,
                    inner,
                    rims: 0.2,
                    outer,
                    combing: stream.within_f32(0.4..1.0),
                    wall: DUST * 0.7,
                    dustiness,
                },
            )
        }
        NebulaForm::Planetary => {
            let (inner, pinch) = (
                OXYGEN.lerp(HELIUM, stream.within_f32(0.1..0.8)),
                *stream.pick(&[0.15, 0.3, 0.95]),
            );
            map.jobs(
                SHELL,
                &Shell {
                    origin,
                    eye,
                    inner,
                    wrinkle: 0.09,
                    middle: GOLD,
                    filling: 1.0,
                    outer: NITROGEN,
                    pinch,
                    axis,
                    thickness: 0.02,
                },
            )
        }
        NebulaForm::Remnant => {
            let (inner, middle) = (OXYGEN.lerp(HELIUM, 0.3), GOLD * stream.within_f32(0.1..0.6));
            map.jobs(
                SHELL,
                &Shell {
                    origin,
                    eye,
                    inner,
                    wrinkle: 0.24,
                    middle,
                    filling: 0.0,
                    outer: HYDROGEN,
                    pinch: 0.1,
                    axis,
                    thickness: 0.004,
                },
            )
        }
    }
}

/// A young cluster crowds the cavity of a cloud; a shell has only the dead star at its centre.
fn stars(form: NebulaForm, stream: &mut Stream) -> Vec<[Vec4; 2]> {
    let count = match form {
        NebulaForm::Emission => 160,
        NebulaForm::Reflection => 45,
        NebulaForm::Planetary | NebulaForm::Remnant => 1,
    };
    let star = |rank: i32| {
        let spread = (0.12 * f64::from(rank).sqrt()).min(1.0) * stream.within(0.25..1.0);
        let light = black_body(stream.within_f32(6_000.0..20_000.0)) * 130.0
            / (1.0 + rank as f32).powf(1.15);
        [
            (stream.direction() * spread * Nebula::CORE_RADIUS).as_vec3().extend(0.0),
            light.extend(0.0),
        ]
    };
    (0..count).map(star).collect()
}

fn dress(mut stage: NewStage, mut buffers: ResMut<Assets<ShaderBuffer>>) {
    let Body::Nebula(nebula) = &stage.leg().encounter.body else { return };
    let (map, eye) = (&stage.maps.large.albedo, -best_centre(stage.leg()) / Nebula::CORE_RADIUS);
    let mut stream = stage.leg().encounter.dice.stream("look");
    let roll = DQuat::from_rotation_z(stream.within(-3.1..3.1));
    let cloud_from_view =
        Mat3::from_quat((roll * DQuat::from_rotation_arc(eye.normalize(), DVec3::Z)).as_quat());
    let material = NebulaMaterial { cloud_from_view, layers: map.image.clone(), ..default() };
    let jobs = jobs(map, nebula.form, eye.length() as f32, &mut stream);
    let cluster = (
        ClusterMaterial::default(),
        Instances::new(&mut buffers, &stars(nebula.form, &mut stream)),
    );
    stage.bake([jobs]).with_child(material).with_child(cluster);
}

fn pose(
    stage: Single<&Stage>,
    mut nebula: Single<&mut NebulaMaterial>,
    mut cluster: Single<&mut ClusterMaterial>,
) {
    let centre = stage.centre / Nebula::CORE_RADIUS;
    let fade = stage.fade * ease(ABEAM_COS.start, ABEAM_COS.end, -centre.normalize().z) as f32;
    let mut outline = Lens::outline(centre, REACH);
    outline.radius *= 1.15;
    nebula.bounds = Bounds::from(outline).into();
    nebula.camera = nebula.cloud_from_view * -centre.as_vec3();
    (nebula.fade, nebula.finest_level) = (fade, stage.finest_level);
    cluster.centre_and_brightness =
        stage.centre.as_vec3().extend(fade * (2.5 / centre.length() as f32).min(1.0));
}
