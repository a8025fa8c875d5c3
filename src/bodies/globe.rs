//! A planet or a moon as an entity: a surface, an atmosphere and a ring that follow its place.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    math::{DQuat, DVec3},
    prelude::*,
};

use super::{
    CubePair, GroundLook, Maps, Placement, Viewing,
    look::{Air, Look},
    materials::{
        AtmosphereMaterial, GlobeUniform, RingMaterial, SHELL_SCALE_HEIGHTS, SurfaceMaterial,
        SurfaceUniform,
    },
    ring, sunlight,
};
use crate::{
    bake::Job,
    flight::{Shape, Track},
    frame::Distance,
    universe::{Dice, Family, Planet, Ring},
};

/// From low down, air as deep as it is drawn from afar would be a wall of haze.
const LOW_SCALE_HEIGHT: f32 = Track::TOP_OF_AIR as f32 / SHELL_SCALE_HEIGHTS;
/// Moons share one bake, and are told apart by which side they show and by their tint.
const MOON_TINTS: [Vec3; 4] = [
    Vec3::ONE,
    Vec3::new(1.25, 1.05, 0.8),
    Vec3::new(1.35, 1.45, 1.55),
    Vec3::new(0.7, 0.62, 0.56),
];

/// Spawns globes. Their bakes take over the [`Maps`], and the caller must run them.
#[derive(SystemParam)]
pub struct GlobeSpawner<'w> {
    maps: Res<'w, Maps>,
    images: ResMut<'w, Assets<Image>>,
}

impl GlobeSpawner<'_> {
    /// Spawns `planet`, with the clumps and wakes of its ring if that `is_skimmed`.
    pub fn planet(
        &mut self,
        commands: &mut Commands,
        planet: &Planet,
        dice: Dice,
        viewing: Viewing,
        is_skimmed: bool,
    ) -> (Entity, Vec<Job>) {
        let mut look = Look::new(planet.family, dice.stream("look"), viewing, &self.maps.large);
        let mut entity = commands.spawn_empty();
        let profile = &self.maps.ring_profile;
        if let Some(ring) = planet.ring {
            let mut image = self.images.get_mut(profile).expect("the maps hold the profile");
            image.data = Some(ring::profile(ring.plan, dice, look.ring_colours));
        }
        insert_look(&mut entity, &look, (&self.maps.large, profile), planet.ring, sunlight(dice));
        if is_skimmed {
            let (profile, wakes) = (profile.clone(), Some(self.maps.sheet.image.clone()));
            entity.insert(RingMaterial { profile, wakes, ..default() });
            look.jobs.extend(
                self.maps.sheet.jobs(ring::WAKES, &dice.stream("wakes").noise_origin().extend(0.0)),
            );
        }
        (entity.id(), look.jobs)
    }

    /// The look of `planet`'s ground.
    pub fn planet_ground(&self, planet: &Planet, dice: Dice, viewing: Viewing) -> GroundLook {
        let look = Look::new(planet.family, dice.stream("look"), viewing, &self.maps.large);
        let deepest = if viewing.heading.is_some() { LOW_SCALE_HEIGHT } else { f32::MAX };
        let air = Air { scale_height: look.air.scale_height.min(deepest), ..look.air };
        ground_look(Look { air, ..look }, sunlight(dice))
    }

    /// The look of the ground of a moon that the ship passes low over.
    pub fn moon_ground(&self, dice: Dice, viewing: Viewing) -> GroundLook {
        let mut stream = dice.stream("near moon look");
        let family = *stream.pick(&[Family::Lunar, Family::Lunar, Family::Ice, Family::IcyDwarf]);
        ground_look(Look::new(family, stream, viewing, &self.maps.small), sunlight(dice))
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
        let look = Look::new(family, stream, Viewing::from_afar(Vec3::Z), &self.maps.small);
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

fn ground_look(Look { ground, shading, air, exposure, .. }: Look, sunlight: Vec3) -> GroundLook {
    let recipe = ground.expect("every made-up world has ground");
    GroundLook { recipe, shading, air, light: sunlight * exposure }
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
            sunlight: sunlight * look.exposure,
            ring_inner: inner as f32,
            ring_width: (outer - inner) as f32,
            ..GlobeUniform::in_air(look.air)
        },
        surface: SurfaceUniform { shading: look.shading, ..default() },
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
        let globe = parts.surface.globe.placed(place);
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
            atmosphere.surround(globe, place.centre);
        }
        if let Some(mut ring) = parts.ring {
            let radius = f64::from(globe.ring_inner + globe.ring_width);
            ring.finest_level.x = place.finest_level as f32;
            (ring.globe, ring.bounds) =
                (globe, Shape::Disc { normal: pole, radius }.bounds(place.centre).into());
        }
    }
}
