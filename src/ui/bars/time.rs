//! The zoom's own bar: the sky's clock and date, the tour, the constellations and sound.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Area, Margin, RichText, Ui},
};

use super::flight;
use crate::{
    moment::{Intent, Moment, Notice, Playback, SkyClock},
    options::Options,
    ui::{
        presence::Presence,
        widgets::{date_field::DateField, icons, shortcuts::Buttons, theme},
    },
    zoom::ZoomView,
};

const ONE_ROW_FROM_WIDTH: f32 = 676.0;

pub fn plugin(app: &mut App) {
    let is_shown = |presence: Res<Presence>| presence.opacity > 0.0;
    app.add_systems(
        EguiPrimaryContextPass,
        draw_time_bar.run_if(is_shown.and_then(resource_exists::<ZoomView>)),
    );
}

fn draw_time_bar(
    mut contexts: EguiContexts,
    (presence, clock, moment, playback): (Res<Presence>, Res<SkyClock>, Res<Moment>, Res<Playback>),
    options: Res<Options>,
    mut field: ResMut<DateField>,
    mut buttons: Buttons,
    mut notices: MessageWriter<Notice>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let width = context.content_rect().width();
    let area = Area::new("time".into())
        .anchor(Align2::CENTER_BOTTOM, [0.0, -flight::height(width) - 6.0])
        .fade_in(false);
    let date = |ui: &mut Ui,
                buttons: &mut Buttons,
                field: &mut DateField,
                notices: &mut MessageWriter<Notice>| {
        match field.show(ui, &moment) {
            Some(Ok(intent)) => buttons.ask(intent),
            Some(Err(problem)) => _ = notices.write(Notice::Brief(problem)),
            None => {}
        }
        let rate = clock.readout(&moment, &options, &playback);
        ui.add_sized(
            [84.0, theme::TARGET],
            egui::Label::new(RichText::new(rate).size(12.5).color(theme::QUIET)),
        );
        buttons.show(ui, icons::CLOCK, Intent::TimeNow, clock.follows_now);
    };
    area.show(context, |ui| {
        ui.set_opacity(presence.opacity);
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        theme::card(Margin::symmetric(6, 1)).show(ui, |ui| {
            if width < ONE_ROW_FROM_WIDTH {
                ui.horizontal(|ui| date(ui, &mut buttons, &mut field, &mut notices));
            }
            ui.horizontal(|ui| {
                if width >= ONE_ROW_FROM_WIDTH {
                    date(ui, &mut buttons, &mut field, &mut notices);
                }
                buttons.show(ui, icons::REVERSE, Intent::ReverseTime, clock.is_reversed);
                buttons.show(ui, icons::HOURGLASS, Intent::ToggleTime, clock.is_stopped);
                buttons.show(ui, icons::SLOWER, Intent::StepTimeRate(-1), false);
                buttons.show(ui, icons::FASTER, Intent::StepTimeRate(1), false);
                buttons.show(ui, icons::TOUR, Intent::ToggleTour, options.tour);
                buttons.show(
                    ui,
                    icons::FIGURES,
                    Intent::ToggleConstellations,
                    options.constellations,
                );
                buttons.show(
                    ui,
                    if options.sound { icons::SOUND } else { icons::MUTED },
                    Intent::ToggleSound,
                    false,
                );
            });
        });
    });
    Ok(())
}
