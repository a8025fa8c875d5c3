//! Turns key presses into intents, on any keyboard layout.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    platform::collections::HashMap,
    prelude::*,
};

use crate::{
    moment::{FrameSystems, Intent},
    ui::{
        panels::Panel,
        widgets::{
            date_field::DateField,
            shortcuts::{Shortcut, Shortcuts},
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read_keys.in_set(FrameSystems::Input));
}

/// The shortcut for a key: by what it types if that is a shortcut, and otherwise by its place.
/// With AltGr held, only a mark or a digit counts, since some layouts have no other way to type those.
fn shortcut_for<'a>(
    shortcuts: &'a [Shortcut],
    (key, place): (&Key, KeyCode),
    has_alt_gr: bool,
) -> Option<&'a Shortcut> {
    let with_cap = |cap: &str| shortcuts.iter().find(|it| it.cap.eq_ignore_ascii_case(cap));
    let at = |place| shortcuts.iter().find(|it| it.code == place);
    let Key::Character(text) = key else {
        return at(match key {
            Key::Escape => KeyCode::Escape,
            Key::ArrowLeft => KeyCode::ArrowLeft,
            Key::ArrowRight => KeyCode::ArrowRight,
            Key::ArrowUp => KeyCode::ArrowUp,
            Key::ArrowDown => KeyCode::ArrowDown,
            Key::F1 => KeyCode::Help,
            _ => place,
        });
    };
    let typed = with_cap(match text.as_str() {
        // On most keyboards these share a key.
        "=" => "+",
        "/" | "؟" | "？" => "?",
        text => text,
    });
    if has_alt_gr {
        return typed.filter(|_| !text.starts_with(char::is_alphabetic));
    }
    // AZERTY has marks on the digits' keys, and many layouts have no Latin letters.
    let placed = at(place).filter(|it| !text.is_ascii() || matches!(it.intent, Intent::GoTo(_)));
    typed.or(placed)
}

/// Modifiers are followed event by event, since on a slow frame a whole chord can come and go.
fn read_keys(
    mut inputs: MessageReader<KeyboardInput>,
    mut modifiers: Local<HashMap<KeyCode, Key>>,
    shortcuts: Res<Shortcuts>,
    (panel, field): (Res<Panel>, Res<DateField>),
    mut intents: MessageWriter<Intent>,
) {
    for input in inputs.read() {
        if !input.state.is_pressed() {
            modifiers.remove(&input.key_code);
        } else if matches!(
            input.logical_key,
            Key::Control | Key::Alt | Key::AltGraph | Key::Super | Key::Meta
        ) {
            modifiers.insert(input.key_code, input.logical_key.clone());
        } else if modifiers.values().all(|modifier| *modifier == Key::AltGraph)
            && !field.is_editing
            && let Some(shortcut) = shortcut_for(
                &shortcuts,
                (&input.logical_key, input.key_code),
                !modifiers.is_empty(),
            )
        {
            match shortcut.intent {
                intent @ (Intent::Previous
                | Intent::Next
                | Intent::StepSpeed(_)
                | Intent::StepDepth(_)) => intents.write(intent),
                _ if input.repeat => continue,
                Intent::LeaveFullscreen if *panel != Panel::Closed => {
                    intents.write(Intent::ClosePanel)
                }
                intent => intents.write(intent),
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::*;

    use super::*;
    use crate::ui::widgets::shortcuts::SHORTCUTS;

    fn cap_for(typed: &str, place: KeyCode, has_alt_gr: bool) -> &'static str {
        let key = Key::Character(typed.into());
        shortcut_for(SHORTCUTS, (&key, place), has_alt_gr).map_or("", |shortcut| shortcut.cap)
    }

    #[test]
    fn every_layout_reaches_the_stops_and_the_help() {
        let digits = [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5];
        for row in ["012345", "à&é\"'(", "*\"«»()", "۰۱۲۳۴۵"] {
            let keys = row.chars().zip(digits);
            let caps = keys.map(|(typed, place)| cap_for(&typed.to_string(), place, false));
            assert_eq!(String::from_iter(caps), "012345", "{row}");
        }
        // French, Arabic, and Brazilian with and without its extra key.
        let ways =
            [("?", KeyM, false), ("؟", Slash, false), ("?", IntlRo, false), ("?", KeyW, true)];
        assert_eq!(ways.map(|(typed, place, alt_gr)| cap_for(typed, place, alt_gr)), ["?"; 4]);
    }

    #[test]
    fn a_letter_goes_by_what_it_types_if_that_is_latin() {
        assert_eq!([("n", KeyL), ("т", KeyN)].map(|key| cap_for(key.0, key.1, false)), ["N"; 2]);
        assert_eq!(
            [cap_for("x", KeyN, false), cap_for("ń", KeyN, true), cap_for("n", KeyN, true)],
            [""; 3]
        );
    }
}
