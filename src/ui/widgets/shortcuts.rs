//! The table of shortcuts, which the keyboard, the buttons and the help all read.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Ui;

use super::{icons, theme};
use crate::{moment::Intent, rig::Scene};

/// One key, and what it asks for.
#[derive(Clone, Copy)]
pub struct Shortcut {
    /// What is printed on it.
    pub cap: &'static str,
    /// Where it is on a US keyboard.
    pub code: KeyCode,
    pub intent: Intent,
    /// What it does, as the help and its button say.
    pub does: &'static str,
}

const fn key(cap: &'static str, code: KeyCode, intent: Intent, does: &'static str) -> Shortcut {
    Shortcut { cap, code, intent, does }
}

/// The shortcuts that this platform can honour. A control without one is not shown.
#[derive(Resource, Deref)]
pub struct Shortcuts(pub Vec<Shortcut>);

pub const SHORTCUTS: &[Shortcut] = &[
    key("Space", KeyCode::Space, Intent::TogglePause, "Pause or fly on"),
    key(icons::LEFT, KeyCode::ArrowLeft, Intent::Previous, "Previous encounter"),
    key(icons::RIGHT, KeyCode::ArrowRight, Intent::Next, "Next encounter"),
    key(icons::UP, KeyCode::ArrowUp, Intent::StepSpeed(1), "Faster"),
    key(icons::DOWN, KeyCode::ArrowDown, Intent::StepSpeed(-1), "Slower"),
    key("-", KeyCode::Minus, Intent::StepDepth(-1.0), "Zoom out, or scroll or pinch"),
    key("+", KeyCode::Equal, Intent::StepDepth(1.0), "Zoom in"),
    key("0", KeyCode::Digit0, Intent::GoTo(Scene::Galaxy), "The Milky Way"),
    key("1", KeyCode::Digit1, Intent::GoTo(Scene::Solar), "The solar system"),
    key("2", KeyCode::Digit2, Intent::GoTo(Scene::Earth), "Earth"),
    key("3", KeyCode::Digit3, Intent::GoTo(Scene::Campus), "Stanford"),
    key("4", KeyCode::Digit4, Intent::GoTo(Scene::Room), "The room"),
    key("5", KeyCode::Digit5, Intent::GoTo(Scene::Screen), "The voyage"),
    key("T", KeyCode::KeyT, Intent::ToggleTour, "Tour"),
    key(".", KeyCode::Period, Intent::StepTimeRate(1), "Faster time"),
    key(",", KeyCode::Comma, Intent::StepTimeRate(-1), "Slower time"),
    key("K", KeyCode::KeyK, Intent::ToggleTime, "Stop or start time"),
    key("B", KeyCode::KeyB, Intent::ReverseTime, "Reverse time"),
    key("O", KeyCode::KeyO, Intent::TimeNow, "Back to now"),
    key("D", KeyCode::KeyD, Intent::EditDate, "Type a date"),
    key("L", KeyCode::KeyL, Intent::ToggleConstellations, "Constellations"),
    key("G", KeyCode::KeyG, Intent::ShowBinary, "AM CVn and its chirp"),
    key("M", KeyCode::KeyM, Intent::ToggleSound, "Sound"),
    key("N", KeyCode::KeyN, Intent::NewTrip, "New trip"),
    key("C", KeyCode::KeyC, Intent::CopyLink, "Copy a link to this moment"),
    key("S", KeyCode::KeyS, Intent::SavePicture, "Save a picture"),
    key("E", KeyCode::KeyE, Intent::ToggleSettings, "Settings"),
    key("I", KeyCode::KeyI, Intent::ToggleCaptions, "Captions"),
    key("R", KeyCode::KeyR, Intent::ToggleReducedMotion, "Reduced motion"),
    key("P", KeyCode::KeyP, Intent::ToggleOverlay, "Performance overlay"),
    key("F", KeyCode::KeyF, Intent::ToggleFullscreen, "Fullscreen"),
    key("?", KeyCode::Help, Intent::ToggleHelp, "Help"),
    key("Esc", KeyCode::Escape, Intent::LeaveFullscreen, "Close a panel, or leave fullscreen"),
];

/// Draws the on-screen twins of shortcuts.
#[derive(SystemParam)]
pub struct Buttons<'w> {
    shortcuts: Res<'w, Shortcuts>,
    intents: MessageWriter<'w, Intent>,
}

impl Buttons<'_> {
    pub fn show(&mut self, ui: &mut Ui, icon: &str, intent: Intent, is_on: bool) {
        let Some(shortcut) = self.shortcuts.iter().find(|key| key.intent == intent) else { return };
        let hint = format!("{}  ·  {}", shortcut.does, shortcut.cap);
        if theme::icon_button(ui, shortcut.does, icon, is_on).on_hover_text(hint).clicked() {
            self.ask(intent);
        }
    }

    pub fn ask(&mut self, intent: Intent) {
        self.intents.write(intent);
    }
}
