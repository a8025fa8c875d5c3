//! Whether the moment moves, and how fast.

use bevy::prelude::*;

use super::{Activity, FrameSystems, Intent};
use crate::{
    flight::Pace,
    options::{Motion, Options},
};

/// A moment that was asked for stays on screen, finished, for this long.
const HOLD_S: f64 = 3.0;
/// A longer gap between frames is a sleep or a stall, not a slow frame.
const LONGEST_STEP_S: f64 = 1.0;

/// What decides how the moment moves, besides the [`Options`].
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Playback {
    /// Whether the system asks for reduced motion.
    pub system_reduces_motion: bool,
    /// How much longer a moment that was asked for holds still.
    pub hold_s: f64,
}

impl Playback {
    /// The pace that the viewer's settings and the system's come to.
    pub fn pace(&self, options: &Options) -> Pace {
        let reduced = match options.motion {
            Motion::Auto => self.system_reduces_motion,
            Motion::Full => false,
            Motion::Reduced => true,
        };
        Pace { speed: options.speed, reduced }
    }

    /// Whether time moves the moment.
    pub fn is_flying(&self, options: &Options) -> bool {
        !options.paused && self.hold_s <= 0.0
    }
}

impl From<&Options> for Playback {
    fn from(options: &Options) -> Self {
        let hold_s = if options.at.is_some() { HOLD_S } else { 0.0 };
        Self { system_reduces_motion: false, hold_s }
    }
}

/// The real seconds that this frame covers.
///
/// Bevy's virtual time would cut a slow software frame short and make the ship lag.
#[derive(Resource, Clone, Copy, Debug, Default, Deref)]
pub struct Step(f64);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Step>().add_systems(
        Update,
        (measure_step, cancel_hold, count_down_hold).chain().in_set(FrameSystems::Intents),
    );
}

fn measure_step(
    time: Res<Time<Real>>,
    mut last_gap_s: Local<f64>,
    mut activity: ResMut<Activity>,
    mut step: ResMut<Step>,
) {
    let gap_s = if std::mem::take(&mut activity.has_slept) { 0.0 } else { time.delta_secs_f64() };
    // After a sleep the gap before it stands in, so no scenery is skipped. Where every frame takes
    // that long, the ship still moves.
    step.0 = if gap_s <= LONGEST_STEP_S { gap_s } else { last_gap_s.min(LONGEST_STEP_S) };
    *last_gap_s = gap_s;
}

fn cancel_hold(mut intents: MessageReader<Intent>, mut playback: ResMut<Playback>) {
    for intent in intents.read() {
        if let Intent::TogglePause | Intent::Previous | Intent::Next | Intent::NewTrip = intent {
            playback.hold_s = 0.0;
        }
    }
}

fn count_down_hold(activity: Res<Activity>, step: Res<Step>, mut playback: ResMut<Playback>) {
    if playback.hold_s > 0.0 && activity.is_finished {
        playback.hold_s -= **step;
    }
}
