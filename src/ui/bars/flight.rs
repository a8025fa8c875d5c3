//! The bar of controls along the bottom of the window.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Area, Margin, Ui},
};

use crate::{
    flight::Speed,
    moment::{Intent, Sight},
    options::Options,
    ui::{
        panels::Panel,
        presence::Presence,
        widgets::{icons, shortcuts::Buttons, theme},
    },
};

/// Below these widths the bar drops the name, and then folds into two rows.
const NAME_FROM_WIDTH: f32 = 804.0;
const ONE_ROW_FROM_WIDTH: f32 = 684.0;
const NAME_WIDTH: f32 = 116.0;
const MARGIN: f32 = 20.0;

/// What it takes of the bottom of a window that is `width` wide.
pub fn height(width: f32) -> f32 {
    MARGIN + 4.0 + theme::TARGET * if width < ONE_ROW_FROM_WIDTH { 2.0 } else { 1.0 }
}

pub fn plugin(app: &mut App) {
    let is_shown = |presence: Res<Presence>| presence.opacity > 0.0;
    app.add_systems(EguiPrimaryContextPass, draw_bar.run_if(is_shown));
}

/// The state that the controls show, and where their clicks go.
#[derive(bevy::ecs::system::SystemParam)]
struct Controls<'w> {
    options: Res<'w, Options>,
    panel: Res<'w, Panel>,
    is_fullscreen: Res<'w, crate::ui::IsFullscreen>,
    buttons: Buttons<'w>,
}

impl Controls<'_> {
    fn flight(&mut self, ui: &mut Ui) {
        self.buttons.show(ui, icons::PREVIOUS, Intent::Previous, false);
        self.buttons.show(
            ui,
            if self.options.paused { icons::PLAY } else { icons::PAUSE },
            Intent::TogglePause,
            false,
        );
        self.buttons.show(ui, icons::NEXT, Intent::Next, false);
        for (speed, text) in Speed::ALL.into_iter().zip(["Slow", "Normal", "Fast"]) {
            if theme::choice(ui, "Fly", text, 52.0, speed == self.options.speed).clicked() {
                self.buttons.ask(Intent::SetSpeed(speed));
            }
        }
        self.buttons.show(ui, icons::ZOOM_OUT, Intent::StepDepth(-1.0), false);
    }

    fn tools(&mut self, ui: &mut Ui) {
        self.buttons.show(ui, icons::SHUFFLE, Intent::NewTrip, false);
        self.buttons.show(ui, icons::LINK, Intent::CopyLink, false);
        self.buttons.show(ui, icons::CAMERA, Intent::SavePicture, false);
        self.buttons.show(
            ui,
            icons::SLIDERS,
            Intent::ToggleSettings,
            *self.panel == Panel::Settings,
        );
        self.buttons.show(ui, icons::PULSE, Intent::ToggleOverlay, self.options.overlay);
        let is_windowed = !self.is_fullscreen.0;
        let fullscreen =
            if is_windowed { icons::ENTER_FULLSCREEN } else { icons::LEAVE_FULLSCREEN };
        self.buttons.show(ui, fullscreen, Intent::ToggleFullscreen, false);
        self.buttons.show(ui, icons::HELP, Intent::ToggleHelp, *self.panel == Panel::Help);
    }
}

fn draw_bar(
    mut contexts: EguiContexts,
    presence: Res<Presence>,
    sight: Res<Sight>,
    mut controls: Controls,
) -> Result {
    let context = contexts.ctx_mut()?;
    let width = context.content_rect().width();
    let area = Area::new("bar".into()).anchor(Align2::CENTER_BOTTOM, [0.0, -MARGIN]).fade_in(false);
    area.show(context, |ui| {
        ui.set_opacity(presence.opacity);
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        theme::card(Margin::symmetric(6, 1)).show(ui, |ui| {
            ui.horizontal(|ui| {
                if width >= NAME_FROM_WIDTH {
                    ui.add_sized(
                        [NAME_WIDTH, theme::TARGET],
                        egui::Label::new(&sight.name).truncate(),
                    );
                }
                controls.flight(ui);
                if width >= ONE_ROW_FROM_WIDTH {
                    ui.add_space(8.0);
                    controls.tools(ui);
                }
            });
            if width < ONE_ROW_FROM_WIDTH {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    controls.tools(ui);
                });
            }
        });
    });
    Ok(())
}
