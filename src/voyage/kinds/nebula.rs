//! A nebula: baked layers of cloud, and the stars inside it.

use bevy::{
    math::{DQuat, DVec3},
    prelude::*,
    render::render_resource::{AsBindGroup, ShaderType},
};

use super::NewStage;
use crate::{
    bake::{Job, Map, Recipe, add_recipe},
    bodies::black_body,
    flight::{Lens, ease},
    frame::{Half, Layer, Material, MaterialPlugin, Proxy, Quads},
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
#[derive(Component, AsBindGroup, Clone, Default, PartialEq)]
struct NebulaMaterial {
    #[uniform(0)]
    cloud_from_view: Mat3,
    #[uniform(0)]
    camera: Vec3,
    #[uniform(0)]
    fade: f32,
    #[uniform(0)]
    outline: Vec3,
    #[uniform(0)]
    finest_level: f32,
    #[texture(1, dimension = "cube")]
    #[sampler(2)]
    layers: Handle<Image>,
}

impl Material for NebulaMaterial {
    const SHADER: &str = "nebula/nebula.wgsl";
    const LAYER: Layer = Layer::Halo;
    const PROXY: Proxy = Proxy::Ribbon;
    const IS_SOFT: bool = true;
}

#[derive(Component, AsBindGroup, Clone, Default, PartialEq)]
struct ClusterMaterial {
    #[uniform(0)]
    centre_and_brightness: Vec4,
}

impl Material for ClusterMaterial {
    const SHADER: &str = "nebula/cluster.wgsl";
    const LAYER: Layer = Layer::Body;
    const PROXY: Proxy = Proxy::Quads;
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
    build: Vec3,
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
    add_recipe(app, Half::Voyage, CLOUD);
    add_recipe(app, Half::Voyage, SHELL);
    app.add_plugins((
        MaterialPlugin::<NebulaMaterial>::default(),
        MaterialPlugin::<ClusterMaterial>::default(),
    ))
    .add_systems(
        Update,
        (dress.in_set(EncounterSystems::Dress), pose.in_set(EncounterSystems::Pose)),
    );
}

/// The colours of an emission nebula's inner gas, outer gas and walls, as different filters show them.
fn emission_palettes() -> [[Vec3; 3]; 7] {
    let pink = HYDROGEN.lerp(HELIUM, 0.35).lerp(Vec3::ONE, 0.15);
    [
        [OXYGEN, HYDROGEN, GOLD.lerp(HYDROGEN, 0.45)],
        [pink, HYDROGEN, DUST.lerp(HYDROGEN, 0.4)],
        [OXYGEN.lerp(HELIUM, 0.4), GOLD * 0.7, GOLD],
        [pink, SCATTERED * 0.8, DUST.lerp(HYDROGEN, 0.2)],
        [GOLD.lerp(Vec3::ONE, 0.2), NITROGEN * 0.8, GOLD.lerp(NITROGEN, 0.5)],
        [HELIUM.lerp(Vec3::ONE, 0.2), HYDROGEN.lerp(HELIUM, 0.5) * 0.7, GOLD.lerp(HYDROGEN, 0.3)],
        [OXYGEN.lerp(GOLD, 0.3), OXYGEN.lerp(HELIUM, 0.5) * 0.55, DUST],
    ]
}

/// The bake of a nebula that will be seen best from `eye` core radii away.
fn jobs(map: &Map, nebula: &Nebula, eye: f32, stream: &mut Stream) -> Vec<Job> {
    let in_turn = |palettes: &[[Vec3; 3]]| palettes[(nebula.turn % palettes.len() as u64) as usize];
    let origin = stream.noise_origin();
    let cloud = |stream: &mut Stream, [inner, outer, wall]: [Vec3; 3], rims, combing| {
        let dustiness = stream.within_f32(-0.06..0.12);
        let build =
            Vec3::from([0.0..0.5, 0.15..0.6, 0.0..0.55].map(|range| stream.within_f32(range)));
        map.jobs(CLOUD, &Cloud { origin, eye, inner, rims, outer, combing, wall, dustiness, build })
    };
    let shell = |stream: &mut Stream,
                 [inner, middle, outer]: [Vec3; 3],
                 [wrinkle, filling, pinch, thickness]: [f32; 4]| {
        let axis = (stream.direction().as_vec3() * Vec3::new(1.0, 1.0, 0.8)).normalize();
        map.jobs(
            SHELL,
            &Shell { origin, eye, inner, wrinkle, middle, filling, outer, pinch, axis, thickness },
        )
    };
    let ionised = OXYGEN.lerp(HELIUM, stream.within_f32(0.1..0.8));
    match nebula.form {
        NebulaForm::Emission => {
            let colours = in_turn(&emission_palettes());
            cloud(stream, colours, 1.0, 0.0)
        }
        NebulaForm::Reflection => {
            // Dust takes the colour of its stars: most are blue, and some are red giants.
            let scattered =
                *stream.pick(&[SCATTERED, SCATTERED.lerp(OXYGEN, 0.4), GOLD.lerp(DUST, 0.3)]);
            let (outer, combing) =
                (SCATTERED.lerp(DUST, stream.within_f32(0.1..0.5)), stream.within_f32(0.4..1.0));
            cloud(stream, [scattered.lerp(Vec3::ONE, 0.15) * 1.3, outer, DUST * 0.7], 0.3, combing)
        }
        NebulaForm::Planetary => {
            let colours = in_turn(&[
                [ionised, GOLD, NITROGEN],
                [ionised, OXYGEN, HYDROGEN.lerp(HELIUM, 0.25) * 0.7],
                [HELIUM, HYDROGEN.lerp(HELIUM, 0.4), GOLD * 0.7],
                [GOLD.lerp(Vec3::ONE, 0.2), OXYGEN, HELIUM * 0.9],
                [OXYGEN, OXYGEN.lerp(GOLD, 0.5), DUST],
            ]);
            let [wrinkle, filling, thickness] =
                [0.08..0.17, 0.55..1.0, 0.006..0.016].map(|range| stream.within_f32(range));
            let pinch = *stream.pick(&[0.1, 0.3, 0.6, 0.95]);
            shell(stream, colours, [wrinkle, filling, pinch, thickness])
        }
        NebulaForm::Remnant => {
            let colours = in_turn(&[
                [ionised, GOLD * 0.35, HYDROGEN],
                [HELIUM, OXYGEN * 0.5, GOLD],
                [ionised, HELIUM * 0.5, NITROGEN],
            ]);
            shell(stream, colours, [0.24, 0.0, 0.1, 0.004])
        }
    }
}

/// A young cluster crowds the cavity of a cloud; a shell has only the dead star at its centre.
fn stars(form: NebulaForm, stream: &mut Stream) -> Vec<(Vec4, Vec3)> {
    let count = match form {
        NebulaForm::Emission => 160,
        NebulaForm::Reflection => 45,
        NebulaForm::Planetary | NebulaForm::Remnant => 1,
    };
    let star = |rank: i32| {
        let spread = (0.12 * f64::from(rank).sqrt()).min(1.0) * stream.within(0.25..1.0);
        let light = black_body(stream.within_f32(6_000.0..20_000.0)) * 130.0
            / (1.0 + rank as f32).powf(1.15);
        ((stream.direction() * spread * Nebula::CORE_RADIUS).as_vec3().extend(0.0), light)
    };
    (0..count).map(star).collect()
}

fn dress(mut stage: NewStage, mut images: ResMut<Assets<Image>>) {
    let Body::Nebula(nebula) = &stage.leg().encounter.body else { return };
    let (map, eye) = (&stage.maps.large.albedo, -best_centre(stage.leg()) / Nebula::CORE_RADIUS);
    let mut stream = stage.leg().encounter.dice.stream("look");
    let roll = DQuat::from_rotation_z(stream.within(-3.1..3.1));
    let cloud_from_view =
        Mat3::from_quat((roll * DQuat::from_rotation_arc(eye.normalize(), DVec3::Z)).as_quat());
    let material = NebulaMaterial { cloud_from_view, layers: map.image.clone(), ..default() };
    let jobs = jobs(map, nebula, eye.length() as f32, &mut stream);
    let cluster =
        (ClusterMaterial::default(), Quads::new(&mut images, stars(nebula.form, &mut stream)));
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
    nebula.outline = outline.into();
    nebula.camera = nebula.cloud_from_view * -centre.as_vec3();
    (nebula.fade, nebula.finest_level) = (fade, stage.finest_level);
    cluster.centre_and_brightness =
        stage.centre.as_vec3().extend(fade * (2.5 / centre.length() as f32).min(1.0));
}
