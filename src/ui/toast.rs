//! Brief notices, which show at the top of the window and go away by themselves.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Area, Margin},
};

use super::widgets::theme;
use crate::{
    moment::{FrameSystems, Notice, Step},
    zoom::ZoomView,
};

/// A notice stays for a glance, and then for as long as it takes to read.
const GLANCE_S: f64 = 2.0;
const READING_S_PER_LETTER: f64 = 0.06;
const TOAST_FADE_S: f64 = 0.3;

/// The latest brief notice.
#[derive(Resource, Default)]
pub(super) struct Toast {
    text: String,
    age_s: f64,
    life_s: f64,
}

impl Toast {
    pub fn is_alive(&self) -> bool {
        self.age_s < self.life_s
    }

    pub fn opacity(&self) -> f32 {
        (self.age_s.min(self.life_s - self.age_s) / TOAST_FADE_S).clamp(0.0, 1.0) as f32
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Toast>()
        .add_systems(Update, update_toast.in_set(FrameSystems::Intents))
        .add_systems(EguiPrimaryContextPass, draw_toast);
}

fn update_toast(mut notices: MessageReader<Notice>, step: Res<Step>, mut toast: ResMut<Toast>) {
    toast.age_s += **step;
    let mut lines = Vec::new();
    for notice in notices.read() {
        match notice {
            Notice::Brief(line) => lines.push(line.as_str()),
            Notice::Still => toast.life_s = toast.life_s.max(toast.age_s + 2.0 * TOAST_FADE_S),
            Notice::UncopiedLink(_) => {}
        }
    }
    if !lines.is_empty() {
        let text = lines.join("\n");
        *toast =
            Toast { age_s: 0.0, life_s: GLANCE_S + READING_S_PER_LETTER * text.len() as f64, text };
    }
}

fn draw_toast(
    mut contexts: EguiContexts,
    toast: Res<Toast>,
    view: Option<Res<ZoomView>>,
) -> Result {
    if toast.opacity() > 0.0 {
        let context = contexts.ctx_mut()?;
        let widest = context.content_rect().width() - 64.0;
        let area = Area::new(egui::Id::new(&toast.text)).anchor(
            Align2::CENTER_TOP,
            [0.0, 24.0 + view.map_or(0.0, |_| theme::RIBBON_HEIGHT - 16.0)],
        );
        area.default_width(widest).interactable(false).show(context, |ui| {
            ui.set_opacity(toast.opacity());
            theme::card(Margin::symmetric(18, 10)).show(ui, |ui| ui.label(&toast.text));
        });
    }
    Ok(())
}
