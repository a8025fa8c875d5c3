//! A planet as an entity: its bake, and a surface, an atmosphere and a ring that follow its place.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    math::{DQuat, DVec3},
    prelude::*,
};

use super::{
    Detail, PlanetMaps,
    look::Look,
    materials::{AtmosphereMaterial, GlobeUniform, RingMaterial, SurfaceMaterial},
    ring, sunlight,
};
use crate::{
    flight::{Lens, Shape},
    universe::Planet,
};

/// The air is drawn out to this many scale heights.
const SHELL_SCALE_HEIGHTS: f32 = 9.0;

/// A baked planet.
#[derive(Component)]
#[require(Placement, Detail::NONE)]
pub struct Globe;

/// Where a [`Globe`] stands, in view space.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Placement {
    /// Its centre, in its own radii.
    pub centre: DVec3,
    /// The turn from its axes to the view's.
    pub orientation: DQuat,
    /// How far its clouds have drifted east of its ground.
    pub cloud_drift_rad: f64,
    /// The unit vector towards its sun.
    pub sun: DVec3,
    /// From 0, absent, to 1.
    pub fade: f64,
}

/// Spawns [`Globe`]s.
#[derive(SystemParam)]
pub struct GlobeSpawner<'w, 's> {
    commands: Commands<'w, 's>,
    maps: Res<'w, PlanetMaps>,
    images: ResMut<'w, Assets<Image>>,
}

impl GlobeSpawner<'_, '_> {
    /// Spawns `planet` and starts its bake, which takes over the [`PlanetMaps`].
    ///
    /// Its landmarks are put near `facing`, a direction in its own axes.
    pub fn spawn(&mut self, planet: &Planet, facing: Vec3) -> EntityCommands<'_> {
        let look = Look::new(planet, facing);
        let PlanetMaps { albedo, relief, ring_profile } = self.maps.clone();
        let globe = GlobeUniform {
            scale_height: look.air.scale_height,
            haze: look.air.haze,
            air: look.air.depth,
            sunlight: sunlight(planet.dice) * look.exposure,
            ring_inner: planet.ring.map_or(0.0, |ring| ring.inner as f32),
            ring_width: planet.ring.map_or(0.0, |ring| (ring.outer - ring.inner) as f32),
            ..default()
        };
        let mut entity = self.commands.spawn((Globe, self.maps.bake(&look)));
        if planet.ring.is_some() {
            let mut image = self.images.get_mut(&ring_profile).expect("the maps hold the profile");
            image.data = Some(ring::profile(planet.dice, look.ring_colours));
            entity.insert(RingMaterial { profile: ring_profile.clone(), ..default() });
        }
        if planet.family.has_air() {
            entity.insert(AtmosphereMaterial { ring_profile: ring_profile.clone(), ..default() });
        }
        entity.insert(SurfaceMaterial {
            globe,
            surface: look.shading,
            albedo,
            relief,
            ring_profile,
        });
        entity
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Parts {
    visibility: &'static mut Visibility,
    surface: &'static mut SurfaceMaterial,
    atmosphere: Option<&'static mut AtmosphereMaterial>,
    ring: Option<&'static mut RingMaterial>,
}

pub(super) fn pose_globes(mut globes: Query<(&Placement, &Detail, Parts)>) {
    for (place, detail, mut parts) in &mut globes {
        let fade = place.fade * detail.presence;
        parts.visibility.set_if_neq(if fade > 0.0 {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });

        let pole = place.orientation * DVec3::Y;
        let globe = GlobeUniform {
            centre: place.centre.as_vec3(),
            fade: fade as f32,
            outline: Lens::outline(place.centre, 1.0).into(),
            sun: place.sun.as_vec3(),
            pole: pole.as_vec3(),
            ..parts.surface.globe
        };
        let from_view = |turn: DQuat| Mat3::from_quat(turn.inverse().as_quat());
        let drift = DQuat::from_rotation_y(place.cloud_drift_rad);
        parts.surface.globe = globe;
        parts.surface.surface.ground_from_view = from_view(place.orientation);
        parts.surface.surface.clouds_from_view = from_view(place.orientation * drift);
        parts.surface.surface.finest_level = detail.finest_level as f32;

        if let Some(mut atmosphere) = parts.atmosphere {
            let height = globe.scale_height * SHELL_SCALE_HEIGHTS;
            let outline = Lens::outline(place.centre, f64::from(1.0 + height));
            (atmosphere.globe, atmosphere.shell) = (globe, Vec3::from(outline).extend(height));
        }
        if let Some(mut ring) = parts.ring {
            let radius = f64::from(globe.ring_inner + globe.ring_width);
            let bounds = Shape::Disc { normal: pole, radius }.bounds(place.centre);
            (ring.globe, ring.bounds) =
                (globe, (bounds.min.as_vec2(), bounds.max.as_vec2()).into());
        }
    }
}
