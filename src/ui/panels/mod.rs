//! What appears over the picture on request: help, settings, or a link to copy by hand.

mod binary;
mod help;
mod settings;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align, Align2, Area, Label, Layout, Margin, RichText, ScrollArea},
};

pub use settings::show_settings;

use super::widgets::{icons, shortcuts::Shortcuts, theme};
use crate::{
    moment::{FrameSystems, Intent, Moment, Notice, Step},
    options::{Choice, Options},
};

const PANEL_WIDTH: f32 = 300.0;
/// The height that a panel leaves to the bar, its own title and the margins.
const PANEL_SURROUND: f32 = 220.0;
/// The open panel. There is at most one.
#[derive(Resource, Default, PartialEq)]
pub enum Panel {
    #[default]
    Closed,
    Help,
    Settings,
    Link(String),
    /// The panel about AM CVn, with the seconds since it opened.
    Binary(f64),
}

impl Panel {
    pub fn is_playing(&self) -> bool {
        matches!(self, Self::Binary(seconds) if *seconds < binary::LASTS_S)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Panel>()
        .add_systems(Update, switch_panel.in_set(FrameSystems::Intents))
        .add_systems(EguiPrimaryContextPass, draw_panel);
}

fn switch_panel(
    mut intents: MessageReader<Intent>,
    mut notices: MessageReader<Notice>,
    step: Res<Step>,
    mut panel: ResMut<Panel>,
) {
    for intent in intents.read() {
        match intent {
            Intent::ToggleHelp if *panel != Panel::Help => *panel = Panel::Help,
            Intent::ToggleSettings if *panel != Panel::Settings => *panel = Panel::Settings,
            Intent::ToggleHelp | Intent::ToggleSettings | Intent::ClosePanel => {
                *panel = Panel::Closed
            }
            Intent::ShowBinary => *panel = Panel::Binary(-**step),
            _ => {}
        }
    }
    for notice in notices.read() {
        if let Notice::UncopiedLink(link) = notice {
            *panel = Panel::Link(link.clone());
        }
    }
    if let Panel::Binary(seconds) = &mut *panel {
        *seconds += **step;
    }
}

fn draw_panel(
    mut contexts: EguiContexts,
    panel: Res<Panel>,
    moment: Res<Moment>,
    shortcuts: Res<Shortcuts>,
    options: Res<Options>,
    (mut intents, mut choices): (MessageWriter<Intent>, MessageWriter<Choice>),
) -> Result {
    let title = match *panel {
        Panel::Closed => return Ok(()),
        Panel::Help => "Yonder",
        Panel::Settings => "Settings",
        Panel::Binary(_) => "AM Canum Venaticorum",
        Panel::Link(_) => "Link to this moment",
    };
    let context = contexts.ctx_mut()?;
    let height = (context.content_rect().height() - PANEL_SURROUND).max(theme::TARGET);
    Area::new(title.into()).anchor(Align2::CENTER_CENTER, [0.0, -40.0]).show(context, |ui| {
        theme::card(Margin { left: 22, right: 10, top: 8, bottom: 20 }).show(ui, |ui| {
            ui.set_width(PANEL_WIDTH);
            ui.allocate_ui_with_layout(
                [PANEL_WIDTH, theme::TARGET].into(),
                Layout::right_to_left(Align::Center),
                |ui| {
                    if theme::icon_button(ui, "Close", icons::CLOSE, false).clicked() {
                        intents.write(Intent::ClosePanel);
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.label(RichText::new(title).size(19.0))
                    });
                },
            );
            ScrollArea::vertical()
                .scroll_source(egui::scroll_area::ScrollSource::ALL)
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| match &*panel {
                    Panel::Link(link) => {
                        ui.colored_label(theme::QUIET, "The clipboard would not take it.");
                        ui.add(Label::new(link).selectable(true));
                    }
                    Panel::Binary(seconds) => binary::show(ui, *seconds),
                    Panel::Settings => _ = choices.write_batch(show_settings(ui, &options)),
                    _ => help::show_help(ui, &moment, &shortcuts),
                });
        });
    });
    Ok(())
}
