//! Carries out the settings and the intents that change an option.

use bevy::prelude::*;

use super::{FrameSystems, Intent, Playback};
use crate::options::{Motion, Options, Setting};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Setting>().add_systems(Update, change_options.in_set(FrameSystems::Options));
}

fn change_options(
    mut settings: MessageReader<Setting>,
    mut intents: MessageReader<Intent>,
    playback: Res<Playback>,
    mut options: ResMut<Options>,
) {
    for setting in settings.read() {
        setting.apply(&mut options);
    }
    for intent in intents.read() {
        match *intent {
            Intent::TogglePause => options.paused ^= true,
            Intent::ToggleCaptions => options.captions ^= true,
            Intent::ToggleConstellations => options.constellations ^= true,
            Intent::ToggleOverlay => options.overlay ^= true,
            Intent::ToggleSound => options.sound ^= true,
            Intent::StepSpeed(steps) => options.speed = options.speed.stepped(steps),
            Intent::SetSpeed(speed) => options.speed = speed,
            Intent::ToggleReducedMotion => {
                options.motion = match !playback.pace(&options).reduced {
                    // Choosing what the system asks for is going back to following it.
                    reduced if reduced == playback.system_reduces_motion => Motion::Auto,
                    true => Motion::Reduced,
                    false => Motion::Full,
                };
            }
            _ => {}
        }
    }
}
