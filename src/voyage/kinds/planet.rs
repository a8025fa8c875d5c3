//! A planet, its moons, and the shadows that they drop on each other.

use bevy::{
    math::{DQuat, DVec3},
    prelude::*,
};

use super::{
    NewStage,
    ground::{low_viewing, site},
};
use crate::{
    bodies::{GlobeSpawner, Placement, Site, Viewing, insert_ground},
    flight::{At, PassKind},
    frame::Distance,
    universe::Companion,
    voyage::{
        Autopilot, Ship, Stage,
        encounter::{EncounterSystems, best_centre},
    },
};

const CLOUD_DRIFT_DEG_PER_S: f64 = 0.04;

/// A globe of the encounter.
#[derive(Component)]
struct Globe {
    /// The globe's place beside the planet, and its size.
    ball: Companion,
    /// For a moon, how it is turned.
    moon_turn: Option<DQuat>,
    /// The body nearest to coming between it and the sun, in its own radii.
    eclipser: Option<Companion>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_planet.in_set(EncounterSystems::Spawn), pose_planet.in_set(EncounterSystems::Pose)),
    );
}

fn spawn_planet(mut stage: NewStage, mut globes: GlobeSpawner) {
    let leg = stage.autopilot.leg();
    let (Some(planet), Some(sun)) = (leg.encounter.planet(), leg.pass().sun) else { return };
    let (dice, kind, track) = (leg.encounter.dice, leg.pass().kind, leg.subject().track);
    let body = Companion { centre: DVec3::ZERO, radius: planet.radius };
    let balls = [&[body], &leg.subject().companions[..]].concat();
    // Landmarks go where they are both seen and lit at the best view.
    let orientation = planet.orientation(leg.seconds(At::BEST_VIEW));
    let best_side = orientation.inverse() * (0.6 * sun - best_centre(leg).normalize());
    let viewing = Viewing {
        is_night: kind == PassKind::Backlit,
        ..Viewing::from_afar(best_side.normalize().as_vec3())
    };

    let is_globe = |ball: &&Companion| track.is_none_or(|track| track.ball != **ball);
    let moons = Vec::from_iter(balls[1..].iter().filter(is_globe));
    let (mut children, mut jobs) = globes.moons(&mut stage.commands, moons.len(), dice);
    let mut turns = dice.stream("moon turns");
    for (entity, ball) in children.iter().zip(moons) {
        let moon_turn = Some(DQuat::from_scaled_axis(turns.direction() * 2.0));
        let eclipser = eclipser(*ball, &balls, sun);
        stage.commands.entity(*entity).insert(Globe { ball: *ball, moon_turn, eclipser });
    }
    if is_globe(&&body) {
        let is_skimmed = kind == PassKind::Rings;
        let (entity, own_jobs) =
            globes.planet(&mut stage.commands, planet, dice, viewing, is_skimmed);
        let globe = Globe { ball: body, moon_turn: None, eclipser: eclipser(body, &balls, sun) };
        children.push(stage.commands.entity(entity).insert(globe).id());
        jobs = [own_jobs, jobs].concat();
    }
    if let Some(track) = track {
        let site =
            Site { eclipser: eclipser(track.ball, &balls, sun), ..site(leg, track, orientation) };
        let viewing = low_viewing(leg, &site).unwrap_or(viewing);
        let look = match track.ball == body {
            true => globes.planet_ground(planet, dice, viewing),
            false => globes.moon_ground(dice, viewing),
        };
        children.push(stage.commands.spawn_empty().queue(insert_ground(look, site)).id());
    }
    stage.bake([jobs]).add_children(&children);
}

fn eclipser(ball: Companion, all: &[Companion], sun: DVec3) -> Option<Companion> {
    let miss = |other: &Companion| other.shadow_clearance(ball, sun);
    let nearest =
        all.iter().filter(|it| miss(it).is_finite()).min_by(|a, b| miss(a).total_cmp(&miss(b)))?;
    Some(Companion {
        centre: (nearest.centre - ball.centre) / ball.radius,
        radius: nearest.radius / ball.radius,
    })
}

fn pose_planet(
    stage: Single<&Stage>,
    ship: Single<(&Ship, &Autopilot)>,
    mut globes: Query<(&Globe, &mut Placement, &mut Distance)>,
) {
    let (ship, autopilot) = *ship;
    let Some(planet) = autopilot.leg().encounter.planet() else { return };
    for (globe, mut placement, mut distance) in &mut globes {
        let centre = stage.centre + globe.ball.centre;
        distance.0 = centre.length() as f32;
        *placement = Placement {
            centre: centre / globe.ball.radius,
            orientation: globe.moon_turn.unwrap_or_else(|| planet.orientation(ship.seconds)),
            cloud_drift_rad: (CLOUD_DRIFT_DEG_PER_S * stage.seconds).to_radians(),
            sun: stage.sun,
            eclipser: globe.eclipser,
            fade: stage.fade.into(),
            finest_level: stage.finest_level.into(),
        };
    }
}
