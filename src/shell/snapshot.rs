//! A running app as one line of text, from which another can take its place.

use bevy::prelude::*;

use crate::{
    frame::Effort,
    moment::{Moment, Playback, SkyClock},
    options::Options,
    sound::Sound,
    ui::{Captions, Overlay},
    zoom::Zoom,
};

/// The moment and the viewer's choices. [`Options::restore`] takes all of it but the clock.
pub(super) fn snapshot(world: &World) -> String {
    format!("{}&clock={}", options_now(world).snapshot(), world.resource::<SkyClock>().code())
}

/// The options that would start an app where this one is.
pub(super) fn options_now(world: &World) -> Options {
    let Moment { seed, at, depth, utc, only } = *world.resource();
    let Playback { paused, speed, motion, .. } = *world.resource();
    let Effort { quality, fps } = *world.resource();
    let (clock, zoom) = (world.resource::<SkyClock>(), world.resource::<Zoom>());
    Options {
        seed: Some(seed),
        at: Some(at),
        depth: zoom.awaited_depth().unwrap_or(depth),
        utc: Some(utc).filter(|_| !clock.follows_now),
        speed,
        only,
        quality,
        fps,
        motion,
        captions: world.resource::<Captions>().are_on,
        sound: world.resource::<Sound>().is_on,
        constellations: zoom.constellations,
        tour: zoom.is_touring(),
        overlay: world.resource::<Overlay>().is_shown,
        paused,
        ..default()
    }
}

/// Sets the time controls as they were in `snapshot`.
pub(super) fn restore_clock(world: &mut World, snapshot: &str) {
    if let Some(code) = snapshot.rsplit_once("&clock=").and_then(|(_, code)| code.parse().ok()) {
        world.resource_mut::<SkyClock>().restore(code);
    }
}
