//! The scale ribbon: the zoom's stops, the camera's place among them, and the width of the view.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align2, Area, FontId, Margin, Sense, Stroke, pos2, vec2},
};

use crate::{
    moment::Intent,
    rig::{Scene, friendly_length},
    ui::{
        presence::Presence,
        widgets::{icons, theme},
    },
    zoom::ZoomView,
};

const STOP_GAP: f32 = 8.0;
const ICONS: [&str; 6] =
    [icons::GALAXY, icons::PLANET, icons::GLOBE, icons::CAMPUS, icons::LAMP, icons::ROCKET];

pub fn plugin(app: &mut App) {
    let is_shown = |presence: Res<Presence>| presence.zoom_opacity > 0.0;
    app.add_systems(
        EguiPrimaryContextPass,
        draw_ribbon.run_if(is_shown.and_then(resource_exists::<ZoomView>)),
    );
}

fn draw_ribbon(
    mut contexts: EguiContexts,
    (presence, view): (Res<Presence>, Res<ZoomView>),
    mut intents: MessageWriter<Intent>,
) -> Result {
    let area = Area::new("ribbon".into()).anchor(Align2::CENTER_TOP, [0.0, 16.0]).fade_in(false);
    area.show(contexts.ctx_mut()?, |ui| {
        ui.set_opacity(presence.zoom_opacity);
        ui.spacing_mut().item_spacing = vec2(STOP_GAP, 0.0);
        theme::card(Margin::symmetric(10, 2)).show(ui, |ui| {
            let stops = ui.horizontal(|ui| {
                for (scene, icon) in Scene::ALL.into_iter().zip(ICONS) {
                    let is_here = view.depth.round() == scene.depth();
                    let hint = format!("{}  ·  {}", scene.title(), scene.depth());
                    if theme::icon_button(ui, scene.title(), icon, is_here)
                        .on_hover_text(hint)
                        .clicked()
                    {
                        intents.write(Intent::GoTo(scene));
                    }
                }
            });
            let (foot, _) =
                ui.allocate_exact_size(vec2(stops.response.rect.width(), 26.0), Sense::hover());
            let along = |depth: f64| {
                pos2(
                    foot.left() + theme::TARGET / 2.0 + depth as f32 * (theme::TARGET + STOP_GAP),
                    foot.top() + 1.0,
                )
            };
            let painter = ui.painter();
            painter.line_segment(
                [along(0.0), along(Scene::VOYAGE)],
                Stroke::new(2.0, theme::HIGHLIGHT),
            );
            painter.circle_filled(along(view.depth), 3.0, theme::ACCENT);
            let width = format!("{} across", friendly_length(view.width_m));
            painter.text(
                foot.center() + vec2(0.0, 2.0),
                Align2::CENTER_CENTER,
                width,
                FontId::proportional(12.5),
                theme::QUIET,
            );
        });
    });
    Ok(())
}
