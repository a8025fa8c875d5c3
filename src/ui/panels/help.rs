//! The help panel: the shortcuts and the credits.

use bevy_egui::egui::{self, Align2, Key, RichText, Ui};

use crate::{
    moment::Moment,
    ui::widgets::{shortcuts::Shortcuts, theme},
};

const CREDITS: &str = "Stars: ESA Hipparcos (van Leeuwen 2007), and d3-celestial by Olaf Frohn, which \
    also gives the figures and the Milky Way's outline. Planets: NASA/JPL DE440. Earth: NASA Earth \
    Observatory and NOAA. Clouds: Tom Patterson, Natural Earth III. Coast: Natural Earth. Campus: \
    © OpenStreetMap contributors. Type: Inter, by the Inter Project Authors. Icons: Phosphor.";

pub fn show_help(ui: &mut Ui, moment: &Moment, shortcuts: &Shortcuts) {
    let pages = ui.input(|input| {
        f32::from(input.key_pressed(Key::PageUp)) - f32::from(input.key_pressed(Key::PageDown))
    });
    if pages != 0.0 {
        ui.scroll_with_delta([0.0, pages * ui.clip_rect().height()].into());
    }
    ui.colored_label(theme::QUIET, format!("Trip {}, leg {}", moment.seed, moment.at.leg));
    ui.add_space(10.0);
    egui::Grid::new("keys").spacing([14.0, 5.0]).show(ui, |ui| {
        for shortcut in shortcuts.iter() {
            let (cap, _) = ui.allocate_exact_size([52.0, 22.0].into(), egui::Sense::hover());
            ui.painter().rect_filled(cap, 6, theme::HIGHLIGHT);
            let font = egui::FontId::proportional(12.5);
            ui.painter().text(
                cap.center(),
                Align2::CENTER_CENTER,
                shortcut.cap,
                font,
                theme::BRIGHT,
            );
            ui.label(shortcut.does);
            ui.end_row();
        }
    });
    ui.add_space(10.0);
    ui.label(RichText::new(CREDITS).size(11.0).color(theme::QUIET));
}
