//! Fades into a new trip now and then, so that no star burns into a screen that is never off.

use bevy::prelude::*;

use super::Autopilot;
use crate::{
    frame::{Compositing, Fade},
    moment::{FrameSystems, Intent, Moment, Playback, Step},
    options::Options,
    universe::Seed,
};

const TRIP_S: f64 = 20.0 * 60.0;

/// While this exists, each trip ends in the first cruise after 20 minutes of flying.
#[derive(Resource, Default)]
pub struct Renewal {
    /// How long the trip has been flown.
    pub flown_s: f64,
}

pub(super) fn plugin(app: &mut App) {
    let systems = (time_trip, end_trip).chain().run_if(resource_exists::<Renewal>);
    app.add_systems(Update, systems.in_set(FrameSystems::Input));
}

fn time_trip(
    (moment, step): (Res<Moment>, Res<Step>),
    (options, playback): (Res<Options>, Res<Playback>),
    mut timed: Local<Option<Seed>>,
    mut renewal: ResMut<Renewal>,
) {
    if timed.replace(moment.seed).is_some_and(|seed| seed != moment.seed) {
        renewal.flown_s = 0.0;
    } else if playback.is_flying(&options) {
        renewal.flown_s += **step;
    }
}

fn end_trip(
    (renewal, moment, compositing): (Res<Renewal>, Res<Moment>, Res<Compositing>),
    autopilot: Single<&Autopilot>,
    mut fade: ResMut<Fade>,
    mut intents: MessageWriter<Intent>,
) {
    if fade.is_fading_out || (renewal.flown_s >= TRIP_S && moment.at < autopilot.leg().arrival()) {
        // On the room's monitor the change is small, and the room should not go dark for it.
        if **fade == 0.0 || compositing.pinhole.is_some() {
            intents.write(Intent::NewTrip);
        } else {
            fade.is_fading_out = true;
        }
    }
}
