//! A planet or a moon as an entity: a surface, an atmosphere and a ring that follow its place.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    math::{DQuat, DVec3},
    prelude::*,
};

use super::{
    CubePair, Maps,
    look::Look,
    materials::{AtmosphereMaterial, GlobeUniform, RingMaterial, ShellUniform, SurfaceMaterial},
    ring, sunlight,
};
use crate::{
    bake::Job,
    flight::{Lens, Shape},
    frame::Distance,
    universe::{Companion, Dice, Family, Planet, Ring},
};

/// The air is drawn out to this many scale heights.
const SHELL_SCALE_HEIGHTS: f32 = 9.0;
/// Moons share one bake, and are told apart by which side they show and by their tint.
const MOON_TINTS: [Vec3; 4] = [
    Vec3::ONE,
    Vec3::new(1.25, 1.05, 0.8),
    Vec3::new(1.35, 1.45, 1.55),
    Vec3::new(0.7, 0.62, 0.56),
];

/// Where a globe stands, in view space and in its own radii.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Placement {
    /// The globe's centre, from the camera.
    pub centre: DVec3,
    /// The turn from its axes to the view's.
    pub orientation: DQuat,
    /// How far its clouds have drifted east of its ground.
    pub cloud_drift_rad: f64,
    /// The unit vector towards its sun.
    pub sun: DVec3,
    /// A body that may come between it and its sun.
    pub eclipser: Option<Companion>,
    /// How far the globe has faded in, from 0 to 1.
    pub fade: f64,
    /// The finest mip level that is baked.
    pub finest_level: f64,
}

/// Spawns globes. Their bakes take over the [`Maps`], and the caller must run them.
#[derive(SystemParam)]
pub struct GlobeSpawner<'w> {
    maps: Res<'w, Maps>,
    images: ResMut<'w, Assets<Image>>,
}

impl GlobeSpawner<'_> {
    /// Spawns `planet`, with its landmarks near `facing`, a direction in its own axes.
    pub fn planet(
        &mut self,
        commands: &mut Commands,
        planet: &Planet,
        dice: Dice,
        facing: Vec3,
    ) -> (Entity, Vec<Job>) {
        let look = Look::new(planet.family, dice.stream("look"), facing, &self.maps.large);
        let mut entity = commands.spawn_empty();
        let profile = &self.maps.ring_profile;
        if let Some(ring) = planet.ring {
            let mut image = self.images.get_mut(profile).expect("the maps hold the profile");
            image.data = Some(ring::profile(ring.plan, dice, look.ring_colours));
        }
        insert_look(&mut entity, &look, (&self.maps.large, profile), planet.ring, sunlight(dice));
        (entity.id(), look.jobs)
    }

    /// Spawns `count` moons.
    pub fn moons(
        &self,
        commands: &mut Commands,
        count: usize,
        dice: Dice,
    ) -> (Vec<Entity>, Vec<Job>) {
        let mut stream = dice.stream("moon look");
        let family = *stream.pick(&[Family::Lunar, Family::Lunar, Family::Lunar, Family::Ice]);
        let look = Look::new(family, stream, Vec3::Z, &self.maps.small);
        let moon = |tint: &Vec3| {
            let mut entity = commands.spawn_empty();
            insert_look(
                &mut entity,
                &look,
                (&self.maps.small, &self.maps.ring_profile),
                None,
                sunlight(dice) * tint,
            );
            entity.id()
        };
        let moons = MOON_TINTS.iter().cycle().take(count).map(moon).collect();
        (moons, if count > 0 { look.jobs } else { Vec::new() })
    }
}

/// Gives `entity` the materials of a globe whose bake is in `maps`.
pub(super) fn insert_look(
    entity: &mut EntityCommands,
    look: &Look,
    (maps, profile): (&CubePair, &Handle<Image>),
    ring: Option<Ring>,
    sunlight: Vec3,
) {
    let Ring { inner, outer, .. } = ring.unwrap_or_default();
    let surface = SurfaceMaterial {
        globe: GlobeUniform {
            scale_height: look.air.scale_height,
            haze: look.air.haze,
            air: look.air.depth,
            sunlight: sunlight * look.exposure,
            ring_inner: inner as f32,
            ring_width: (outer - inner) as f32,
            ..default()
        },
        surface: look.shading,
        albedo: maps.albedo.image.clone(),
        relief: maps.relief.image.clone(),
        ring_profile: profile.clone(),
    };
    entity
        .insert((Placement::default(), Distance(0.0), surface))
        .insert_if(RingMaterial { profile: profile.clone(), ..default() }, || ring.is_some())
        .insert_if(AtmosphereMaterial { ring_profile: profile.clone(), ..default() }, || {
            look.air.haze > 0.0
        });
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Parts {
    surface: &'static mut SurfaceMaterial,
    atmosphere: Option<&'static mut AtmosphereMaterial>,
    ring: Option<&'static mut RingMaterial>,
}

pub(super) fn pose_globes(mut globes: Query<(&Placement, Parts)>) {
    for (place, mut parts) in &mut globes {
        let pole = place.orientation * DVec3::Y;
        let globe = GlobeUniform {
            centre: place.centre.as_vec3(),
            fade: place.fade as f32,
            outline: Lens::outline(place.centre, 1.0).into(),
            sun: place.sun.as_vec3(),
            pole: pole.as_vec3(),
            ..parts.surface.globe
        };
        let from_view = |turn: DQuat| Mat3::from_quat(turn.inverse().as_quat());
        let drift = DQuat::from_rotation_y(place.cloud_drift_rad);
        parts.surface.globe = globe;
        let surface = &mut parts.surface.surface;
        surface.ground_from_view = from_view(place.orientation);
        surface.clouds_from_view = from_view(place.orientation * drift);
        surface.finest_level = place.finest_level as f32;
        surface.eclipser =
            place.eclipser.map_or(Vec4::ZERO, |body| body.centre.extend(body.radius).as_vec4());

        if let Some(mut atmosphere) = parts.atmosphere {
            let height = globe.scale_height * SHELL_SCALE_HEIGHTS;
            let outline = Lens::outline(place.centre, f64::from(1.0 + height));
            atmosphere.globe = globe;
            atmosphere.shell = ShellUniform { outline: outline.into(), height };
        }
        if let Some(mut ring) = parts.ring {
            let radius = f64::from(globe.ring_inner + globe.ring_width);
            (ring.globe, ring.bounds) =
                (globe, Shape::Disc { normal: pole, radius }.bounds(place.centre).into());
        }
    }
}
