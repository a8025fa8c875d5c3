//! The field that shows the sky's date, and takes a new one.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Key, TextEdit, Ui, text::CCursorRange};

use super::theme;
use crate::{
    moment::{FrameSystems, Intent, Moment},
    zoom::ZoomView,
};

/// The date field. Shortcuts are off while someone types in it.
#[derive(Resource, Default)]
pub struct DateField {
    pub is_editing: bool,
    is_editable: bool,
    is_wanted: bool,
    text: String,
}

impl DateField {
    pub fn new(is_editable: bool) -> Self {
        Self { is_editable, ..default() }
    }

    /// Shows the date, and returns what Enter asks for, or why that cannot be.
    pub fn show(&mut self, ui: &mut Ui, moment: &Moment) -> Option<Result<Intent, String>> {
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

pub fn plugin(app: &mut App) {
    app.add_systems(Update, focus_date_field.in_set(FrameSystems::Intents));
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
