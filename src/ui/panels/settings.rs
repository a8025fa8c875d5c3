//! The settings panel, with a row for each saved option. What is chosen here, and only here, is kept.

use bevy_egui::egui::{Align2, FontId, RichText, Sense, Ui, vec2};

use crate::{
    options::{Choice, Control, Options, Scope, Spec},
    ui::widgets::theme,
    universe::{Kind, Kinds},
};

const LABEL_WIDTH: f32 = 96.0;
/// What is left of a row for its choices.
const CHOICES_WIDTH: f32 = 196.0;
const LETTER_WIDTH: f32 = 4.0;
const KINDS: [&str; 6] = ["Planets", "Nebulae", "Asteroids", "Comets", "Stars", "Black holes"];

/// Shows the settings as `options` have them, and returns what was chosen.
pub fn show_settings(ui: &mut Ui, options: &Options) -> Option<Choice> {
    ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
    let mut rows = Vec::from_iter(Spec::saved().filter_map(|spec| match spec.scope {
        Scope::Saved { label, control } => Some((spec, label, control)),
        _ => None,
    }));
    // The kinds take three lines, so they go last.
    rows.sort_by_key(|(.., control)| *control == Control::Kinds);
    let mut chosen = None;
    for (spec, label, control) in rows {
        let values = match control {
            Control::Words => spec.words().into_iter().map(String::from).collect(),
            Control::Numbers(usual) => numbers(usual, spec.text(options)),
            Control::Kinds => {
                chosen = chosen.or(show_kinds(ui, label, options.only));
                continue;
            }
        };
        let clicked = show_row(ui, label, values, |value| spec.holds(options, value));
        chosen = chosen.or(clicked.map(|value| Choice::Value(spec, value)));
    }
    ui.add_space(8.0);
    let note = "These are kept. Keys, links and the bar change only this visit.";
    ui.label(RichText::new(note).size(11.0).color(theme::QUIET));
    chosen
}

/// The `usual` numbers, and the one in use if it is not among them.
fn numbers(usual: &[u32], in_use: Option<String>) -> Vec<String> {
    let mut numbers = usual.to_vec();
    numbers.extend(in_use.and_then(|text| text.parse::<u32>().ok()));
    numbers.sort();
    numbers.dedup();
    numbers.iter().map(u32::to_string).collect()
}

fn show_label(ui: &mut Ui, text: &str) {
    let (rect, _) = ui.allocate_exact_size(vec2(LABEL_WIDTH, theme::TARGET), Sense::hover());
    let font = FontId::proportional(13.5);
    ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, text, font, theme::BRIGHT);
}

/// Returns the one of `values` that was clicked.
fn show_row(
    ui: &mut Ui,
    label: &str,
    values: Vec<String>,
    is_chosen: impl Fn(&str) -> bool,
) -> Option<String> {
    let letters: usize = values.iter().map(String::len).sum();
    let padding = (CHOICES_WIDTH - LETTER_WIDTH * letters as f32) / values.len() as f32;
    let mut clicked = None;
    ui.horizontal(|ui| {
        show_label(ui, label);
        for value in values {
            let text = value[..1].to_ascii_uppercase() + &value[1..];
            let width = padding + LETTER_WIDTH * value.len() as f32;
            if theme::choice(ui, label, &text, width, is_chosen(&value)).clicked() {
                clicked = Some(value);
            }
        }
    });
    clicked
}

fn show_kinds(ui: &mut Ui, label: &str, only: Kinds) -> Option<Choice> {
    let (all, mut chosen) = (Vec::from_iter(Kind::ALL.into_iter().zip(KINDS)), None);
    for (pair, title) in all.chunks(2).zip([label, "", ""]) {
        ui.horizontal(|ui| {
            show_label(ui, title);
            for (kind, text) in pair {
                if theme::choice(ui, label, text, CHOICES_WIDTH / 2.0, only.has(*kind)).clicked()
                    && only != Kinds::from(*kind)
                {
                    chosen = Some(Choice::Kind(*kind, !only.has(*kind)));
                }
            }
        });
    }
    chosen
}
