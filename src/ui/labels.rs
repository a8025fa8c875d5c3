//! Draws the names that the zoom's scenes publish.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{
        self, Align2, Area, Color32, CursorIcon, FontId, LayerId, Margin, Pos2, RichText, Sense,
        Stroke, vec2,
    },
};

use super::{
    presence::Presence,
    widgets::{icons, theme},
};
use crate::moment::{Intent, Labels};

/// From the place that is named to its name, in order of preference, and to a marker.
const OFFSETS: [egui::Vec2; 6] = [
    vec2(16.0, -18.0),
    vec2(-16.0, 22.0),
    vec2(16.0, 24.0),
    vec2(-16.0, -24.0),
    vec2(22.0, 48.0),
    vec2(-22.0, 48.0),
];
const MARKER_OFFSET: egui::Vec2 = vec2(-132.0, -74.0);

pub(super) fn plugin(app: &mut App) {
    let is_shown = |presence: Res<Presence>| presence.zoom_opacity > 0.0;
    app.add_systems(EguiPrimaryContextPass, draw_labels.run_if(is_shown));
}

fn draw_labels(
    mut contexts: EguiContexts,
    (presence, labels): (Res<Presence>, Res<Labels>),
    mut intents: MessageWriter<Intent>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let frame = context.content_rect();
    // Scenes publish in any order. With the shortest names first, it is always the same ones that move aside.
    let mut labels: Vec<_> = labels.iter().collect();
    labels.sort_by_key(|label| (label.text.len(), &label.text));
    let mut taken = Vec::new();
    for label in labels {
        let place =
            frame.center() + vec2(label.place.x, -label.place.y) * frame.size().min_elem() / 2.0;
        let mut painter = context.layer_painter(LayerId::background());
        let opacity = label.opacity * presence.zoom_opacity;
        if let Some(intent) = label.intent.filter(|_| frame.contains(place)) {
            painter.set_opacity(opacity);
            painter.circle_stroke(place, 4.0, Stroke::new(1.2, theme::ACCENT));
            painter.line_segment(
                [place + vec2(-3.0, -3.0), place + vec2(-34.0, -36.0)],
                Stroke::new(1.0, theme::ACCENT),
            );
            intents.write_batch(marker(context, place, &label.text, opacity).then_some(intent));
            continue;
        }
        let text = painter.layout_no_wrap(
            label.text.clone(),
            FontId::proportional(12.5),
            Color32::PLACEHOLDER,
        );
        let room_at = |offset: egui::Vec2| {
            let align = if offset.x > 0.0 { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
            align.anchor_size(place + offset, text.size())
        };
        let is_free = |offset: &egui::Vec2| {
            !taken.iter().any(|other: &egui::Rect| other.expand(3.0).intersects(room_at(*offset)))
        };
        let Some(offset) = OFFSETS.into_iter().find(is_free) else { continue };
        let room = *taken.push_mut(room_at(offset));
        painter.set_opacity(opacity);
        painter.line_segment(
            [place + 6.0 * offset.normalized(), place + offset - 4.0 * offset.normalized()],
            Stroke::new(1.0, theme::QUIET),
        );
        painter.rect_filled(room.expand2(vec2(4.0, 1.0)), 5, Color32::from_black_alpha(110));
        painter.galley(room.min, text, theme::BRIGHT);
    }
    Ok(())
}

/// A name that can be chosen. Returns whether it was.
fn marker(context: &egui::Context, place: Pos2, text: &str, opacity: f32) -> bool {
    let area = Area::new(text.to_owned().into())
        .fixed_pos(place + MARKER_OFFSET)
        .fade_in(false)
        .sense(Sense::CLICK);
    let shown = area.show(context, |ui| {
        ui.set_opacity(opacity);
        let name = RichText::new(format!("{}  {text}", icons::WAVE)).color(theme::ACCENT);
        theme::card(Margin::symmetric(14, 13))
            .show(ui, |ui| ui.add(egui::Label::new(name).extend()));
    });
    shown.response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}
