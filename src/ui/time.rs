//! The zoom's own bar: the sky's clock and date, the tour, the constellations and sound.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align, Align2, Area, Key, Margin, RichText, TextEdit, Ui, text::CCursorRange},
};

use super::{bar, icons, keys::Buttons, presence::Presence, theme};
use crate::{
    moment::{FrameSystems, Intent, Moment, Notice, Playback, SkyClock},
    sound::Sound,
    zoom::{Zoom, ZoomView},
};

const ONE_ROW_FROM_WIDTH: f32 = 676.0;

/// The date field. Shortcuts are off while someone types in it.
#[derive(Resource, Default)]
pub(super) struct DateField {
    pub is_editing: bool,
    is_editable: bool,
    is_wanted: bool,
    text: String,
}

pub(super) fn plugin(app: &mut App) {
    let is_shown = |presence: Res<Presence>| presence.opacity > 0.0;
    app.add_systems(Update, focus_date_field.in_set(FrameSystems::Intents)).add_systems(
        EguiPrimaryContextPass,
        draw_time_bar.run_if(is_shown.and_then(resource_exists::<ZoomView>)),
    );
}

fn focus_date_field(
    mut intents: MessageReader<Intent>,
    view: Option<Res<ZoomView>>,
    mut field: ResMut<DateField>,
) {
    field.is_wanted |= intents.read().filter(|intent| **intent == Intent::EditDate).count() > 0;
    if view.is_none() {
        *field = DateField::new(field.is_editable);
    }
}

fn draw_time_bar(
    mut contexts: EguiContexts,
    (presence, clock, moment, playback): (Res<Presence>, Res<SkyClock>, Res<Moment>, Res<Playback>),
    (zoom, sound): (Res<Zoom>, Res<Sound>),
    mut field: ResMut<DateField>,
    mut buttons: Buttons,
    mut notices: MessageWriter<Notice>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let width = context.content_rect().width();
    let area = Area::new("time".into())
        .anchor(Align2::CENTER_BOTTOM, [0.0, -bar::height(width) - 6.0])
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
        let rate = clock.readout(&moment, &playback);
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
                buttons.show(ui, icons::TOUR, Intent::ToggleTour, zoom.is_touring());
                buttons.show(ui, icons::FIGURES, Intent::ToggleConstellations, zoom.constellations);
                buttons.show(
                    ui,
                    if sound.is_on { icons::SOUND } else { icons::MUTED },
                    Intent::ToggleSound,
                    false,
                );
            });
        });
    });
    Ok(())
}

impl DateField {
    pub fn new(is_editable: bool) -> Self {
        Self { is_editable, ..default() }
    }

    /// Shows the date, and returns what Enter asks for, or why that cannot be.
    fn show(&mut self, ui: &mut Ui, moment: &Moment) -> Option<Result<Intent, String>> {
        if !self.is_editing {
            self.text = format!("{} UTC", moment.utc.plain());
        }
        if !self.is_editable {
            let label = egui::Label::new(&self.text).sense(egui::Sense::CLICK);
            return ui
                .add_sized([192.0, theme::TARGET], label)
                .clicked()
                .then_some(Ok(Intent::EditDate));
        }
        let edit = TextEdit::singleline(&mut self.text).frame(egui::Frame::NONE).char_limit(80);
        let edit = edit.desired_width(192.0).min_size(egui::vec2(192.0, theme::TARGET));
        let mut shown = edit.horizontal_align(Align::Center).vertical_align(Align::Center).show(ui);
        let response = &shown.response.response;
        let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let outcome = is_entered.then(|| Intent::for_date(&self.text));
        // A date that is refused stays in the field, to be mended.
        if std::mem::take(&mut self.is_wanted) || matches!(outcome, Some(Err(_))) {
            response.request_focus();
        }
        if response.has_focus() && !self.is_editing {
            shown.state.cursor.set_char_range(Some(CCursorRange::select_all(&shown.galley)));
            shown.state.store(ui.ctx(), response.id);
        }
        self.is_editing = response.has_focus();
        outcome
    }
}
