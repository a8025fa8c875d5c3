//! The WGSL in `shaders/`, compiled into the binary.

use std::{borrow::Cow, collections::HashMap};

use bevy::{prelude::*, render::RenderApp};

macro_rules! sources {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../../../shaders/", $path))),)*]
    };
}

const SOURCES: &[(&str, &str)] = sources![
    "bake/compute.wgsl",
    "bake/fragment.wgsl",
    "bake/slice.wgsl",
    "black_hole/accretion.wgsl",
    "black_hole/black_hole.wgsl",
    "bodies/atmosphere.wgsl",
    "bodies/globe.wgsl",
    "bodies/ring.wgsl",
    "bodies/sun.wgsl",
    "bodies/surface.wgsl",
    "campus/building.wgsl",
    "campus/building_shadow.wgsl",
    "campus/campus.wgsl",
    "campus/finishes.wgsl",
    "campus/foliage.wgsl",
    "campus/ground.wgsl",
    "campus/land.wgsl",
    "campus/polar.wgsl",
    "campus/town.wgsl",
    "campus/tree.wgsl",
    "campus/tree_shadow.wgsl",
    "comet/comet.wgsl",
    "comet/orbit.wgsl",
    "comet/tails.wgsl",
    "earth/maps.wgsl",
    "frame/enlarge.wgsl",
    "frame/output.wgsl",
    "lib/cube.wgsl",
    "lib/galactic.wgsl",
    "lib/maps.wgsl",
    "lib/noise.wgsl",
    "lib/points.wgsl",
    "lib/quads.wgsl",
    "lib/view.wgsl",
    "milky_way/band.wgsl",
    "milky_way/milky_way.wgsl",
    "milky_way/spiral.wgsl",
    "nebula/cloud.wgsl",
    "nebula/cluster.wgsl",
    "nebula/haze.wgsl",
    "nebula/layers.wgsl",
    "nebula/nebula.wgsl",
    "nebula/shell.wgsl",
    "rock/regolith.wgsl",
    "rock/rock.wgsl",
    "room/block.wgsl",
    "room/lighting.wgsl",
    "room/patterns.wgsl",
    "room/room.wgsl",
    "sky/backdrop.wgsl",
    "sky/dust.wgsl",
    "sky/galaxy.wgsl",
    "sky/gravity.wgsl",
    "sky/stars.wgsl",
    "star/photosphere.wgsl",
    "star/star.wgsl",
    "surfaces/airless.wgsl",
    "surfaces/clouds.wgsl",
    "surfaces/craters.wgsl",
    "surfaces/giant.wgsl",
    "surfaces/terrain.wgsl",
    "zoom/curve.wgsl",
    "zoom/daylight.wgsl",
    "zoom/figures.wgsl",
    "zoom/heliopause.wgsl",
    "zoom/line.wgsl",
    "zoom/points.wgsl",
    "zoom/sky.wgsl",
    "zoom/sky_band.wgsl",
];

/// Every shader, by its path in `shaders/`. Holding the handles keeps the import libraries alive.
#[derive(Resource, Clone)]
pub struct Shaders(HashMap<&'static str, Handle<Shader>>);

impl Shaders {
    /// The shader at `path`, which must be one of the embedded ones.
    pub fn get(&self, path: &str) -> Handle<Shader> {
        self.0[path].clone()
    }
}

pub(super) fn plugin(app: &mut App) {
    let mut assets = app.world_mut().resource_mut::<Assets<Shader>>();
    let add = |&(path, text)| (path, assets.add(Shader::from_wgsl(source(path, text), path)));
    let shaders = Shaders(SOURCES.iter().map(add).collect());
    app.insert_resource(shaders.clone()).sub_app_mut(RenderApp).insert_resource(shaders);
}

fn source(path: &str, embedded: &'static str) -> Cow<'static, str> {
    if cfg!(feature = "live-shaders") {
        let file = format!("{}/shaders/{path}", env!("CARGO_MANIFEST_DIR"));
        std::fs::read_to_string(file).expect("live shaders need the checkout").into()
    } else {
        embedded.into()
    }
}
