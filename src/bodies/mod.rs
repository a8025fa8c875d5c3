//! Planets and suns: their looks, their bakes and their materials.
//!
//! A scene spawns a [`Globe`] and keeps its [`Placement`] up to date; the rest happens here.

mod globe;
mod light;
mod look;
mod maps;
mod materials;
mod ring;
mod sun;

use bevy::prelude::*;

pub use globe::{Globe, GlobeSpawner, Placement};
pub use light::{black_body, sunlight};
pub use maps::{Detail, PlanetMaps};
pub use materials::AtmosphereMaterial;
pub use sun::SunMaterial;

use crate::{bake::add_recipe, frame::MaterialPlugin, moment::FrameSystems};

/// The systems that turn each [`Placement`] into uniforms. Scenes place their bodies before it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PoseBodies;

pub(crate) fn plugin(app: &mut App) {
    for recipe in look::RECIPES {
        add_recipe(app, recipe);
    }
    app.add_plugins((
        MaterialPlugin::<materials::SurfaceMaterial>::default(),
        MaterialPlugin::<materials::AtmosphereMaterial>::default(),
        MaterialPlugin::<materials::RingMaterial>::default(),
        MaterialPlugin::<SunMaterial>::default(),
    ))
    .configure_sets(Update, PoseBodies.in_set(FrameSystems::Pose))
    .add_systems(Startup, |world: &mut World| _ = world.init_resource::<PlanetMaps>())
    .add_systems(Update, (maps::reveal_detail, globe::pose_globes).chain().in_set(PoseBodies));
}
