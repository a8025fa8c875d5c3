//! Moves between the tiers as the frame rate allows.

use bevy::prelude::*;

use super::{Tier, governor::Governor, tier::LOW};
use crate::{
    frame::gpu::{GpuTimer, Pipelines},
    moment::{Blackout, FrameSystems, Intent, Moment, Step},
    options::{Options, Quality, Setting},
};

/// A faster cap is a wish, and no reason to give up any of the picture.
const MOST_FRAMES_NEEDED: u32 = 60;
const EFFECTS_FADE_S: f64 = 1.5;

/// The viewer's say in what frames may cost. A shell holds them to the cap.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    /// How well to draw.
    pub quality: Quality,
    /// The most frames to draw in a second.
    pub fps: u32,
}

/// The time between frames that the shell aims for, which is a whole number of the display's refreshes.
#[derive(Resource, Default)]
pub struct FrameInterval {
    /// Zero until the shell knows.
    pub seconds: f64,
}

/// A governor for each stop of the zoom, since they differ in cost.
#[derive(Resource)]
struct Governors([Governor; 6]);

impl Default for Governors {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Governor::new(LOW)))
    }
}

/// Lets the tier follow the [`Effort`] and the frame rate. It is for shells with a window.
pub fn adaptive_quality(options: &Options) -> impl Plugin + use<> {
    let effort = Effort { quality: options.quality, fps: options.fps };
    move |app: &mut App| {
        app.insert_resource(effort)
            .init_resource::<FrameInterval>()
            .init_resource::<Governors>()
            .add_systems(Update, set_effort.in_set(FrameSystems::Intents))
            .add_systems(
                Update,
                choose_tier.in_set(FrameSystems::Advance).run_if(Pipelines::ready),
            );
    }
}

fn set_effort(
    mut intents: MessageReader<Intent>,
    mut effort: ResMut<Effort>,
    mut governors: ResMut<Governors>,
) {
    for intent in intents.read() {
        match *intent {
            Intent::Set(Setting::Quality(quality)) => effort.quality = quality,
            Intent::Set(Setting::Fps(fps)) => effort.fps = fps,
            _ => continue,
        }
        *governors = default();
    }
}

fn choose_tier(
    (step, moment, blackout, timer): (Res<Step>, Res<Moment>, Res<Blackout>, Res<GpuTimer>),
    (effort, interval): (Res<Effort>, Res<FrameInterval>),
    mut governors: ResMut<Governors>,
    mut tier: ResMut<Tier>,
) {
    let governor = &mut governors.0[moment.depth.round() as usize];
    if effort.quality != Quality::Auto {
        governor.tier = Tier::from(effort.quality).number;
    } else if blackout.0 == 0.0 {
        // An estimate would be of no use, and making one stalls the frame.
        let is_estimated = timer.latest().is_some_and(|time| time.is_estimate);
        if governor.is_overrunning() && !is_estimated {
            timer.request();
        }
        let gpu_s = timer.latest().filter(|_| !is_estimated).map(|time| time.milliseconds / 1e3);
        let budget_s = interval.seconds.max(1.0 / f64::from(effort.fps.min(MOST_FRAMES_NEEDED)));
        governor.record(**step, budget_s, gpu_s);
    }
    let change = (**step / EFFECTS_FADE_S) as f32;
    let effects =
        (tier.effects + if governor.tier == LOW { -change } else { change }).clamp(0.0, 1.0);
    tier.set_if_neq(Tier { number: governor.tier, effects, ..*tier });
}
