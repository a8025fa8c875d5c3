//! What lies at infinity: the far stars and the galactic band. Only a new region changes them, and
//! only a black hole moves them.
//!
//! In a crossing the stars of one region fade into those of the next. There is one map for the band, so that
//! fades out in the first half, and the next is baked and fades in during the second.

use bevy::{
    prelude::*,
    render::render_resource::{AsBindGroup, ShaderType},
};

use super::{
    Autopilot, Ship,
    encounter::{EncounterSystems, deadline},
};
use crate::{
    bake::{Bake, Detail, Map, Recipe, add_recipe},
    bodies::starlight,
    flight::{Lens, Region, Route, smoothstep},
    frame::{Half, Layer, Material, MaterialPlugin, Proxy, Quads, Tier, shown},
    moment::{FrameSystems, Moment},
    universe::FarStar,
};

/// The light of the faintest star, summed over its pixels in a 1080-line frame.
const FAINTEST_LIGHT: f32 = 0.075;

const GALAXY: Recipe = Recipe::Flat("yonder::galaxy::light");
/// The part of the sky that the backdrop covers, in the coordinates of `galaxy.wgsl`.
const BACKDROP_HALF_SIZE: Vec2 = Vec2::new(0.88, 0.42);
const BACKDROP_BRIGHTNESS: f32 = 0.085;

/// How one sort of region's band differs from the usual, as factors.
#[derive(Clone, Copy)]
struct BandLook {
    brightness: f32,
    thickness: f32,
    bulge: f32,
    /// The glow of hydrogen along it.
    knots: f32,
    /// The size of the galaxies beyond it.
    galaxies: f32,
}

const IN_THE_DISC: BandLook =
    BandLook { brightness: 1.0, thickness: 1.0, bulge: 1.0, knots: 1.0, galaxies: 1.0 };
const NEAR_THE_CORE: BandLook =
    BandLook { brightness: 1.35, thickness: 1.25, bulge: 2.0, ..IN_THE_DISC };
const IN_AN_ARM: BandLook =
    BandLook { brightness: 1.25, thickness: 1.2, bulge: 0.2, knots: 4.0, ..IN_THE_DISC };
const AT_THE_RIM: BandLook =
    BandLook { brightness: 0.8, thickness: 0.55, bulge: 0.8, knots: 0.3, galaxies: 2.3 };
const BAND_LOOKS: [BandLook; 4] = [IN_THE_DISC, NEAR_THE_CORE, IN_AN_ARM, AT_THE_RIM];

/// The band of the region that the ship is mostly in. The stars are its children.
#[derive(Component)]
#[require(Visibility)]
pub struct Sky {
    region: Region,
    /// The region whose stars also show, in a crossing.
    other: Option<Region>,
    brightness: f32,
    /// `gravity` in `gravity.wgsl`: zero unless a black hole is near.
    pub(super) gravity: Vec4,
}

/// Draws the far stars, or the second image of them that a black hole makes. `Stars` in `stars.wgsl`
/// explains the fields.
#[derive(Component, AsBindGroup, Clone, PartialEq)]
struct StarMaterial {
    #[uniform(0)]
    gravity: Vec4,
    #[uniform(0)]
    shift: Vec2,
    #[uniform(0)]
    side: f32,
    #[uniform(0)]
    brightness: f32,
}

impl Material for StarMaterial {
    const SHADER: &str = "sky/stars.wgsl";
    const LAYER: Layer = Layer::Sky;
    const PROXY: Proxy = Proxy::Quads;
}

/// Draws the galactic band. `Backdrop` in `backdrop.wgsl` explains the fields.
#[derive(Component, AsBindGroup, Clone, Default, PartialEq)]
pub struct BackdropMaterial {
    #[uniform(0)]
    band_from_world: Mat3,
    #[uniform(0)]
    gravity: Vec4,
    #[uniform(0)]
    half_size: Vec2,
    #[uniform(0)]
    shift: Vec2,
    #[uniform(0)]
    brightness: f32,
    #[uniform(0)]
    finest_level: f32,
    #[texture(1)]
    #[sampler(2)]
    picture: Handle<Image>,
}

impl Material for BackdropMaterial {
    const SHADER: &str = "sky/backdrop.wgsl";
    const LAYER: Layer = Layer::Backdrop;
    const PROXY: Proxy = Proxy::Ribbon;
}

/// `Galaxy` in `galaxy.wgsl`.
#[derive(ShaderType)]
struct Galaxy {
    origin: Vec3,
    bulge_longitude: f32,
    half_size: Vec2,
    far_galaxies: i32,
    dustiness: f32,
    thickness: f32,
    bulge: f32,
    knots: f32,
    galaxies: f32,
}

#[derive(Resource, Deref)]
struct BackdropMap(Map);

pub(super) fn plugin(app: &mut App) {
    add_recipe(app, Half::Voyage, GALAXY);
    app.add_plugins((
        MaterialPlugin::<StarMaterial>::default(),
        MaterialPlugin::<BackdropMaterial>::default(),
    ))
    .add_systems(Startup, |world: &mut World| {
        let map = Map::sheet(world, UVec2::new(2048, 640));
        world.insert_resource(BackdropMap(map));
    })
    .add_systems(Update, mount_sky.in_set(FrameSystems::Mount))
    .add_systems(Update, pose_sky.in_set(FrameSystems::Pose).after(EncounterSystems::Pose));
}

/// Marks the stars of the region that the ship is not mostly in.
#[derive(Component)]
struct OtherStars;

/// The region that the ship is mostly in with its share of the sky, and any other.
fn regions(ship: &Ship, autopilot: &Autopilot) -> (Region, f64, Option<Region>) {
    let own = autopilot.leg().region;
    match ship.crossing {
        // The next region's stars wait until they show, since the leg's first frame has enough to spawn.
        Some(crossing) if crossing.progress == 0.0 => (crossing.from, 1.0, None),
        Some(crossing) if crossing.progress < 0.5 => {
            (crossing.from, 1.0 - crossing.progress, Some(own))
        }
        Some(crossing) => (own, crossing.progress, Some(crossing.from)),
        None => (own, 1.0, None),
    }
}

fn mount_sky(
    mut commands: Commands,
    mounted: Option<Single<(Entity, &mut Sky)>>,
    other_stars: Query<Entity, With<OtherStars>>,
    ship: Single<(&Ship, &Autopilot)>,
    (map, mut images): (Res<BackdropMap>, ResMut<Assets<Image>>),
) {
    let (region, _, other) = regions(ship.0, ship.1);
    let entity = match mounted.map(Single::into_inner) {
        Some((_, sky)) if (sky.region, sky.other) == (region, other) => return,
        Some((entity, mut sky)) if sky.region == region => {
            sky.other = other;
            other_stars.iter().for_each(|stars| commands.entity(stars).despawn());
            entity
        }
        mounted => {
            mounted.inspect(|(entity, _)| commands.entity(*entity).despawn());
            commands.spawn(sky(region, other, &map, &mut images)).id()
        }
    };
    if let Some(other) = other {
        commands.entity(entity).with_child((stars(other, &mut images), OtherStars));
    }
}

fn sky(
    region: Region,
    other: Option<Region>,
    map: &Map,
    images: &mut Assets<Image>,
) -> impl Bundle {
    let mut stream = region.dice.stream("galaxy");
    let look = match region.route {
        Route::Close => *region.dice.stream("band look").pick(&BAND_LOOKS),
        Route::Wide => IN_THE_DISC,
    };
    let galaxy = Galaxy {
        origin: stream.noise_origin(),
        bulge_longitude: stream.within_f32(-0.6..0.6),
        half_size: BACKDROP_HALF_SIZE,
        far_galaxies: *stream.pick(&[1, 2, 2, 3]),
        dustiness: stream.within_f32(0.8..1.3),
        thickness: look.thickness,
        bulge: look.bulge,
        knots: look.knots,
        galaxies: look.galaxies,
    };
    let pole = region.galactic_pole().as_vec3();
    let along = pole.cross(-Lens::ray_through(region.shift).as_vec3()).normalize();
    let backdrop = BackdropMaterial {
        band_from_world: Mat3::from_cols(along, pole, along.cross(pole)).transpose(),
        half_size: BACKDROP_HALF_SIZE,
        shift: region.shift.as_vec2(),
        picture: map.image.clone(),
        ..default()
    };
    let (first_image, quads) = stars(region, images);
    let second_image = (StarMaterial { side: -1.0, ..first_image }, quads.clone());
    (
        Name::new("Sky"),
        Sky {
            region,
            other,
            brightness: BACKDROP_BRIGHTNESS * look.brightness,
            gravity: Vec4::ZERO,
        },
        Bake::new(map.jobs(GALAXY, &galaxy)),
        children![backdrop, (first_image, quads), second_image],
    )
}

fn stars(region: Region, images: &mut Assets<Image>) -> (StarMaterial, Quads) {
    let material = StarMaterial {
        gravity: Vec4::ZERO,
        shift: region.shift.as_vec2(),
        side: 1.0,
        brightness: 0.0,
    };
    (material, Quads::new(images, region.far_stars().into_iter().map(quad)))
}

fn quad(star: FarStar) -> (Vec4, Vec3) {
    (
        star.direction.as_vec3().extend(0.0),
        starlight(star.kelvin) * star.flux as f32 * FAINTEST_LIGHT,
    )
}

fn pose_sky(
    sky: Single<(&mut Sky, &mut Bake, &Detail)>,
    (moment, tier): (Res<Moment>, Res<Tier>),
    backdrop: Single<(&mut BackdropMaterial, &mut Visibility), Without<StarMaterial>>,
    mut stars: Query<(&mut StarMaterial, &mut Visibility, Has<OtherStars>)>,
    ship: Single<(&Ship, &Autopilot)>,
) {
    let (_, share, _) = regions(ship.0, ship.1);
    let (mut sky, mut bake, detail) = sky.into_inner();
    bake.deadline_s = deadline(&moment, 0.0);
    // A black hole sets this anew in each frame.
    let gravity = std::mem::take(&mut sky.gravity);
    let (mut backdrop, mut visibility) = backdrop.into_inner();
    visibility.set_if_neq(shown(tier.effects > 0.0 && detail.presence > 0.0));
    backdrop.gravity = gravity;
    backdrop.brightness =
        sky.brightness * (detail.presence * smoothstep(0.5, 1.0, share)) as f32 * tier.effects;
    backdrop.finest_level = detail.finest_level as f32;
    for (mut stars, mut visibility, is_other) in &mut stars {
        stars.brightness = if is_other { 1.0 - share } else { share } as f32;
        stars.gravity = gravity;
        if stars.side < 0.0 {
            visibility.set_if_neq(shown(gravity.w > 0.0));
        }
    }
}
