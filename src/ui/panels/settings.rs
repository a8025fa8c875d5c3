//! The settings panel. What is chosen here, and only here, is kept.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Align2, FontId, RichText, Sense, Ui, vec2};

use crate::{
    flight::Speed,
    frame::Effort,
    moment::{Intent, Moment, Playback},
    options::{Motion, Quality, Setting},
    sound::Sound,
    ui::{Captions, widgets::theme},
    universe::{Kind, Kinds},
    zoom::Zoom,
};

const LABEL_WIDTH: f32 = 96.0;
/// What is left of a row for its choices.
const CHOICES_WIDTH: f32 = 196.0;
const LETTER_WIDTH: f32 = 4.0;
const KINDS: [&str; 6] = ["Planets", "Nebulae", "Asteroids", "Comets", "Stars", "Black holes"];

/// Where each setting lives while the app runs.
#[derive(SystemParam)]
pub struct Settings<'w> {
    playback: Res<'w, Playback>,
    moment: Res<'w, Moment>,
    effort: Res<'w, Effort>,
    captions: Res<'w, Captions>,
    zoom: Res<'w, Zoom>,
    sound: Res<'w, Sound>,
}

impl Settings<'_> {
    /// Shows them, and returns what was chosen.
    pub fn show(&self, ui: &mut Ui) -> Option<Intent> {
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        let (playback, effort, switch) = (&self.playback, &self.effort, [true, false]);
        let rows = [
            row(ui, "Speed", Setting::Speed, &Speed::ALL, playback.speed),
            row(ui, "Motion", Setting::Motion, &Motion::ALL, playback.motion),
            row(ui, "Quality", Setting::Quality, &Quality::ALL, effort.quality),
            row(ui, "Frame cap", Setting::Fps, &caps(effort.fps), effort.fps),
            row(ui, "Captions", Setting::Captions, &switch, self.captions.are_on),
            row(ui, "Constellations", Setting::Constellations, &switch, self.zoom.constellations),
            row(ui, "Sound", Setting::Sound, &switch, self.sound.is_on),
            kinds(ui, self.moment.only),
        ];
        ui.add_space(8.0);
        let note = "These are kept. Keys, links and the bar change only this visit.";
        ui.label(RichText::new(note).size(11.0).color(theme::QUIET));
        rows.into_iter().flatten().next()
    }
}

/// The usual caps, and the one in use if it is not among them.
fn caps(fps: u32) -> Vec<u32> {
    let mut caps = vec![30, 60, 120, fps];
    caps.sort();
    caps.dedup();
    caps
}

fn label(ui: &mut Ui, text: &str) {
    let (rect, _) = ui.allocate_exact_size(vec2(LABEL_WIDTH, theme::TARGET), Sense::hover());
    let font = FontId::proportional(13.5);
    ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, text, font, theme::BRIGHT);
}

fn row<T: Copy + PartialEq>(
    ui: &mut Ui,
    title: &str,
    setting: fn(T) -> Setting,
    values: &[T],
    current: T,
) -> Option<Intent> {
    let name = |value: &T| {
        let mut text = setting(*value).entry().1.replace("true", "on").replace("false", "off");
        text[..1].make_ascii_uppercase();
        text
    };
    let letters: usize = values.iter().map(|value| name(value).len()).sum();
    let padding = (CHOICES_WIDTH - LETTER_WIDTH * letters as f32) / values.len() as f32;
    let mut chosen = None;
    ui.horizontal(|ui| {
        label(ui, title);
        for value in values {
            let (text, width) = (name(value), padding + LETTER_WIDTH * name(value).len() as f32);
            if theme::choice(ui, &text, width, *value == current).clicked() {
                chosen = Some(Intent::Set(setting(*value)));
            }
        }
    });
    chosen
}

fn kinds(ui: &mut Ui, only: Kinds) -> Option<Intent> {
    let (all, mut chosen) = (Vec::from_iter(Kind::ALL.into_iter().zip(KINDS)), None);
    for (pair, title) in all.chunks(2).zip(["Visit", "", ""]) {
        ui.horizontal(|ui| {
            label(ui, title);
            for (kind, text) in pair {
                if theme::choice(ui, text, CHOICES_WIDTH / 2.0, only.has(*kind)).clicked()
                    && only != Kinds::from(*kind)
                {
                    chosen = Some(Intent::Visit(*kind, !only.has(*kind)));
                }
            }
        });
    }
    chosen
}
