//! Whether the moment moves, and how fast.

use bevy::prelude::*;

use super::{Activity, FrameSystems, Intent};
use crate::{
    flight::{Pace, Speed},
    options::{Motion, Options, Setting},
};

/// A moment that was asked for stays on screen, finished, for this long.
const HOLD_S: f64 = 3.0;
/// A longer gap between frames is a sleep or a stall, not a slow frame.
const LONGEST_STEP_S: f64 = 1.0;

/// The viewer's settings for how the moment moves.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Playback {
    /// Whether the viewer has paused.
    pub paused: bool,
    /// The speed setting.
    pub speed: Speed,
    /// The viewer's choice about motion.
    pub motion: Motion,
    /// Whether the system asks for reduced motion.
    pub system_reduces_motion: bool,
    /// How much longer a moment that was asked for holds still.
    pub hold_s: f64,
}

impl Playback {
    /// The pace that these settings come to.
    pub fn pace(&self) -> Pace {
        let reduced = match self.motion {
            Motion::Auto => self.system_reduces_motion,
            Motion::Full => false,
            Motion::Reduced => true,
        };
        Pace { speed: self.speed, reduced }
    }

    /// Whether the clock moves the moment.
    pub fn is_flying(&self) -> bool {
        !self.paused && self.hold_s <= 0.0
    }
}

impl From<&Options> for Playback {
    fn from(options: &Options) -> Self {
        Self {
            paused: options.paused,
            speed: options.speed,
            motion: options.motion,
            system_reduces_motion: false,
            hold_s: if options.at.is_some() { HOLD_S } else { 0.0 },
        }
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
        (measure_step, set_playback, count_down_hold).chain().in_set(FrameSystems::Intents),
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

fn set_playback(mut intents: MessageReader<Intent>, mut playback: ResMut<Playback>) {
    for intent in intents.read() {
        match *intent {
            Intent::TogglePause => (playback.paused, playback.hold_s) = (!playback.paused, 0.0),
            Intent::StepSpeed(steps) => playback.speed = playback.speed.stepped(steps),
            Intent::SetSpeed(speed) | Intent::Set(Setting::Speed(speed)) => playback.speed = speed,
            Intent::Set(Setting::Motion(motion)) => playback.motion = motion,
            Intent::ToggleReducedMotion => {
                playback.motion = match !playback.pace().reduced {
                    // Choosing what the system asks for is going back to following it.
                    reduced if reduced == playback.system_reduces_motion => Motion::Auto,
                    true => Motion::Reduced,
                    false => Motion::Full,
                };
            }
            Intent::Previous | Intent::Next | Intent::NewTrip => playback.hold_s = 0.0,
            _ => {}
        }
    }
}

fn count_down_hold(activity: Res<Activity>, step: Res<Step>, mut playback: ResMut<Playback>) {
    if playback.hold_s > 0.0 && activity.is_finished {
        playback.hold_s -= **step;
    }
}
