//! The fade from black at the start of a trip, and to black at its end.

use bevy::{
    prelude::*,
    render::extract_resource::{ExtractResource, ExtractResourcePlugin},
};

use super::Compositing;
use crate::{
    frame::gpu::Pipelines,
    moment::{Blackout, FrameSystems, Intent, Step},
};

const FADE_S: f64 = 1.5;
/// How far the picture has faded in when its brightest stars can be seen.
const STARS_SHOW_FROM: f64 = 0.1;

/// The fade of the whole picture.
#[derive(Resource, ExtractResource, Clone, Copy, Debug, Default, PartialEq, Deref)]
pub struct Fade {
    /// How far the picture has faded in, from 0, black, to 1.
    #[deref]
    level: f64,
    /// Set to fade to black. The next new trip fades in again.
    pub is_fading_out: bool,
}

impl Fade {
    /// Whether the picture has stars in it, and is not just the black that they fade in from.
    pub fn shows_stars(self) -> bool {
        self.level >= STARS_SHOW_FROM
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fade>()
        .add_plugins((
            ExtractResourcePlugin::<Fade>::default(),
            ExtractResourcePlugin::<Blackout>::default(),
        ))
        .add_systems(Update, move_fade.in_set(FrameSystems::Advance).run_if(Pipelines::ready));
}

/// A new trip has a new sky, so it starts from black as the first one does, if it fills the window.
fn move_fade(
    mut intents: MessageReader<Intent>,
    step: Res<Step>,
    compositing: Res<Compositing>,
    pipelines: Res<Pipelines>,
    mut fade: ResMut<Fade>,
) {
    if fade.shows_stars() {
        pipelines.note_shown();
    }
    let is_new_trip = intents.read().filter(|intent| **intent == Intent::NewTrip).count() > 0;
    let is_fading_out = fade.is_fading_out && !is_new_trip;
    let level = match is_new_trip && compositing.pinhole.is_none() {
        true => 0.0,
        false => fade.level + **step / if is_fading_out { -FADE_S } else { FADE_S },
    };
    fade.set_if_neq(Fade { level: level.clamp(0.0, 1.0), is_fading_out });
}
