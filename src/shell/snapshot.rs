//! A running app as one line of text, from which another can take its place.

use bevy::prelude::*;

use crate::{
    moment::{Moment, SkyClock},
    options::Options,
    zoom::Zoom,
};

/// The one key of a snapshot that is not an option.
const SKY_CLOCK: &str = "sky-clock";

/// The moment, the viewer's choices, and the time controls.
pub(super) fn snapshot(world: &World) -> String {
    let sky_clock = world.resource::<SkyClock>().code();
    format!("{}&{SKY_CLOCK}={sky_clock}", options_now(world).snapshot())
}

/// The options that would start an app where this one is.
pub(super) fn options_now(world: &World) -> Options {
    let mut options = world.resource::<Moment>().in_options(world.resource());
    options.depth = world.resource::<Zoom>().awaited_depth().unwrap_or(options.depth);
    options.utc.take_if(|_| world.resource::<SkyClock>().follows_now);
    options
}

/// Sets the time controls as they were in `snapshot`. [`Options::restore`] takes the rest of it.
pub(super) fn restore_sky_clock(world: &mut World, snapshot: &str) {
    let pair = form_urlencoded::parse(snapshot.as_bytes()).find(|(name, _)| name == SKY_CLOCK);
    if let Some(code) = pair.and_then(|(_, code)| code.parse().ok()) {
        world.resource_mut::<SkyClock>().restore(code);
    }
}
