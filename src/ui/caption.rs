//! The caption that names an encounter as it passes.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align2, FontId, LayerId, pos2},
};

use super::widgets::theme;
use crate::{
    moment::{Caption, FrameSystems, Intent, Sight},
    options::Setting,
};

/// Clear of the bar, even when that has two rows.
const ABOVE_BOTTOM: f32 = 142.0;

/// Whether the viewer wants captions.
#[derive(Resource)]
pub struct Captions {
    /// On or off.
    pub are_on: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, toggle_captions.in_set(FrameSystems::Intents))
        .add_systems(EguiPrimaryContextPass, draw_caption.run_if(is_shown));
}

pub(super) fn is_shown(captions: Res<Captions>, caption: Res<Caption>) -> bool {
    captions.are_on && caption.opacity > 0.0
}

fn toggle_captions(mut intents: MessageReader<Intent>, mut captions: ResMut<Captions>) {
    for intent in intents.read() {
        match *intent {
            Intent::ToggleCaptions => captions.are_on ^= true,
            Intent::Set(Setting::Captions(are_on)) => captions.are_on = are_on,
            _ => {}
        }
    }
}

fn draw_caption(mut contexts: EguiContexts, caption: Res<Caption>, sight: Res<Sight>) -> Result {
    let context = contexts.ctx_mut()?;
    let frame = context.content_rect();
    let margin = 0.05 * frame.width();
    let (x, anchor) = if caption.is_on_left {
        (margin, Align2::LEFT_BOTTOM)
    } else {
        (frame.width() - margin, Align2::RIGHT_BOTTOM)
    };
    let mut painter = context.layer_painter(LayerId::background());
    painter.set_opacity(caption.opacity.powi(2));
    let mut description = sight.description.clone();
    description[..1].make_ascii_uppercase();
    let lines = [
        (&sight.name, 26.0, theme::BRIGHT, 42.0),
        (&description, 14.0, theme::QUIET, 20.0),
        (&sight.figure, 14.0, theme::QUIET, 0.0),
    ];
    for (text, size, colour, rise) in lines {
        painter.text(
            pos2(x, frame.height() - ABOVE_BOTTOM - rise),
            anchor,
            text,
            FontId::proportional(size),
            colour,
        );
    }
    Ok(())
}
