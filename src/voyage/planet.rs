//! The planet encounter: a globe beside the path, and its sun.

use bevy::prelude::*;

use super::{Autopilot, Ship};
use crate::{
    bake::Bake,
    bodies::{Detail, GlobeSpawner, Placement, PoseBodies, SunMaterial, sunlight},
    flight::{At, Leg},
    frame::{Curtain, Viewport},
    moment::{FrameSystems, Playback, Sight},
    universe::Dice,
};

/// The bake is whole, and faded in, before the planet is this wide.
const BAKED_BY_DEG: f64 = 6.0;
const CLOUD_DRIFT_DEG_PER_S: f64 = 0.04;
/// The sun goes out over this angle as the limb crosses it.
const SUNSET_RAD: f64 = 0.012;

/// The globe of the leg that has these dice.
#[derive(Component)]
struct Encounter(Dice);

#[derive(Component)]
struct Sun;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut commands: Commands| {
        commands.spawn((Name::new("Sun"), Sun, SunMaterial::default()));
    })
    .add_systems(Update, mount.in_set(FrameSystems::Mount))
    .add_systems(
        Update,
        (place_globe.before(PoseBodies), (place_sun, publish).after(PoseBodies))
            .in_set(FrameSystems::Pose),
    );
}

fn mount(
    mut commands: Commands,
    mounted: Option<Single<(Entity, &Encounter)>>,
    autopilot: Single<&Autopilot>,
    mut globes: GlobeSpawner,
    mut sight: ResMut<Sight>,
) {
    let planet = &autopilot.leg().planet;
    match mounted.as_deref() {
        Some((_, encounter)) if encounter.0 == planet.dice => return,
        Some((entity, _)) => commands.entity(*entity).despawn(),
        None => {}
    }
    *sight =
        Sight { name: planet.name.clone(), description: planet.description(), is_finished: false };
    let facing = best_side(autopilot.leg());
    globes.spawn(planet, facing).insert((Name::new(planet.name.clone()), Encounter(planet.dice)));
}

/// The direction, in the planet's axes, that is both seen and lit at the best view.
fn best_side(leg: &Leg) -> Vec3 {
    let to_camera = -leg.centre(leg.distance(At::BEST_VIEW)).normalize();
    let orientation = leg.planet.orientation(leg.seconds(At::BEST_VIEW));
    (orientation.inverse() * (to_camera + 0.6 * leg.pass().sun)).normalize().as_vec3()
}

fn place_globe(
    globe: Single<(&mut Placement, &mut Bake, &Detail), With<Encounter>>,
    ship: Single<(&Ship, &Autopilot)>,
    playback: Res<Playback>,
) {
    let (mut placement, mut bake, detail) = globe.into_inner();
    let (ship, autopilot) = *ship;
    let leg = autopilot.leg();
    *placement = Placement {
        centre: leg.centre(ship.distance) / leg.planet.radius,
        orientation: leg.planet.orientation(ship.seconds),
        cloud_drift_rad: (CLOUD_DRIFT_DEG_PER_S * ship.seconds).to_radians(),
        sun: leg.pass().sun,
        fade: leg.fade(ship.distance),
    };
    // Someone is waiting if the planet should be showing and is not, or if the ship is held for it.
    let is_awaited = (placement.fade > 0.1 && detail.presence == 0.0) || playback.hold_s > 0.0;
    let needed_s = autopilot.seconds_between(ship.distance, leg.distance_when_across(BAKED_BY_DEG));
    bake.deadline_s = if is_awaited { 0.0 } else { needed_s - 2.0 * Detail::SETTLING_S };
}

fn place_sun(
    sun: Single<(&mut SunMaterial, &mut Visibility), With<Sun>>,
    globe: Single<(&Placement, &Detail, &Encounter)>,
    viewport: Res<Viewport>,
) {
    let (mut material, mut visibility) = sun.into_inner();
    let (place, detail, encounter) = *globe;
    let above_limb = place.sun.angle_between(place.centre) - (1.0 / place.centre.length()).asin();
    let risen = (0.5 + above_limb / SUNSET_RAD).clamp(0.0, 1.0);
    let light = sunlight(encounter.0) * (risen * (place.fade * detail.presence).powi(3)) as f32;
    let seen = SunMaterial::seen(place.sun, light, **viewport);
    visibility.set_if_neq(if seen.is_some() { Visibility::Inherited } else { Visibility::Hidden });
    *material = seen.unwrap_or_default();
}

fn publish(
    detail: Single<&Detail, With<Encounter>>,
    curtain: Res<Curtain>,
    mut sight: ResMut<Sight>,
) {
    let is_finished = **detail == Detail::FULL && **curtain == 1.0;
    sight.reborrow().map_unchanged(|sight| &mut sight.is_finished).set_if_neq(is_finished);
}
