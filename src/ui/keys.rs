//! Keyboard shortcuts.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    platform::collections::HashSet,
    prelude::*,
};

use super::{icons, panels::Panel};
use crate::moment::{FrameSystems, Intent};

/// One key.
pub(super) struct Shortcut {
    /// What is printed on it.
    pub cap: &'static str,
    /// Where it is on a US keyboard.
    code: KeyCode,
    pub intent: Intent,
    pub does: &'static str,
}

const fn key(cap: &'static str, code: KeyCode, intent: Intent, does: &'static str) -> Shortcut {
    Shortcut { cap, code, intent, does }
}

/// The shortcuts that this platform can honour. A control without one is not shown.
#[derive(Resource, Deref)]
pub(super) struct Shortcuts(pub Vec<Shortcut>);

pub(super) const SHORTCUTS: [Shortcut; 13] = [
    key("Space", KeyCode::Space, Intent::TogglePause, "Pause or fly on"),
    key(icons::LEFT, KeyCode::ArrowLeft, Intent::Previous, "Previous encounter"),
    key(icons::RIGHT, KeyCode::ArrowRight, Intent::Next, "Next encounter"),
    key(icons::UP, KeyCode::ArrowUp, Intent::StepSpeed(1), "Faster"),
    key(icons::DOWN, KeyCode::ArrowDown, Intent::StepSpeed(-1), "Slower"),
    key("N", KeyCode::KeyN, Intent::NewTrip, "New trip"),
    key("C", KeyCode::KeyC, Intent::CopyLink, "Copy a link to this moment"),
    key("I", KeyCode::KeyI, Intent::ToggleCaptions, "Captions"),
    key("R", KeyCode::KeyR, Intent::ToggleReducedMotion, "Reduced motion"),
    key("P", KeyCode::KeyP, Intent::ToggleOverlay, "Performance overlay"),
    key("F", KeyCode::KeyF, Intent::ToggleFullscreen, "Fullscreen"),
    key("?", KeyCode::Help, Intent::ToggleHelp, "Help"),
    key("Esc", KeyCode::Escape, Intent::LeaveFullscreen, "Close a panel, or leave fullscreen"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, read_keys.in_set(FrameSystems::Input));
}

fn is_pressed(shortcut: &Shortcut, input: &KeyboardInput) -> bool {
    match &input.logical_key {
        Key::Character(text) if text.is_ascii() => shortcut.cap.eq_ignore_ascii_case(text),
        Key::Escape => shortcut.code == KeyCode::Escape,
        // A layout without Latin letters goes by the key's place.
        _ => shortcut.code == input.key_code,
    }
}

/// Modifiers are followed event by event, since on a slow frame a whole chord can come and go.
fn read_keys(
    mut inputs: MessageReader<KeyboardInput>,
    mut modifiers: Local<HashSet<KeyCode>>,
    shortcuts: Res<Shortcuts>,
    panel: Res<Panel>,
    mut intents: MessageWriter<Intent>,
) {
    for input in inputs.read() {
        if !input.state.is_pressed() {
            modifiers.remove(&input.key_code);
        } else if matches!(
            input.logical_key,
            Key::Control | Key::Alt | Key::AltGraph | Key::Super | Key::Meta
        ) {
            modifiers.insert(input.key_code);
        } else if modifiers.is_empty()
            && let Some(shortcut) = shortcuts.iter().find(|key| is_pressed(key, input))
        {
            match shortcut.intent {
                intent @ (Intent::Previous | Intent::Next | Intent::StepSpeed(_)) => {
                    intents.write(intent)
                }
                _ if input.repeat => continue,
                Intent::LeaveFullscreen if *panel != Panel::Closed => {
                    intents.write(Intent::ClosePanel)
                }
                intent => intents.write(intent),
            };
        }
    }
}
