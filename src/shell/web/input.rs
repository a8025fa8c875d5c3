//! The page's events, as the messages that `winit` would have sent.

use bevy::{
    input::{
        ButtonState,
        gestures::PinchGesture,
        keyboard::{Key, KeyboardInput, NativeKey, NativeKeyCode},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    reflect::{Typed, enums::DynamicEnum},
    window::WindowEvent,
};
use wasm_bindgen::prelude::wasm_bindgen;

use super::Yonder;

/// Bevy names its keys as the DOM does.
fn named<T: FromReflect + Typed>(name: &str) -> Option<T> {
    T::type_info().as_enum().ok()?.variant(name)?;
    T::from_reflect(&DynamicEnum::new(name, ()))
}

#[wasm_bindgen]
impl Yonder {
    /// A key press, by the `key` and `code` of its `KeyboardEvent`.
    pub fn key(&mut self, key: &str, code: &str, repeat: bool) {
        let logical_key = match key.chars().count() {
            1 if key == " " => Key::Space,
            1 => Key::Character(key.into()),
            _ => named(key).unwrap_or(Key::Unidentified(NativeKey::Unidentified)),
        };
        let key_code = named(code).unwrap_or(KeyCode::Unidentified(NativeKeyCode::Unidentified));
        // Nothing here responds to a key being held, and a page can miss its release.
        for state in [ButtonState::Pressed, ButtonState::Released] {
            let logical_key = logical_key.clone();
            self.send(KeyboardInput {
                key_code,
                logical_key,
                state,
                text: None,
                repeat,
                window: self.player.window,
            });
        }
    }

    /// The mouse or a finger is at this place, in CSS pixels.
    pub fn point(&mut self, x: f32, y: f32) {
        self.send(CursorMoved {
            window: self.player.window,
            position: Vec2::new(x, y),
            delta: None,
        });
    }

    /// The main button or a finger goes down or comes up.
    pub fn press(&mut self, is_down: bool) {
        let state = if is_down { ButtonState::Pressed } else { ButtonState::Released };
        self.send(MouseButtonInput {
            button: MouseButton::Left,
            state,
            window: self.player.window,
        });
    }

    /// Two fingers spread by this much, as the logarithm of a ratio.
    pub fn pinch(&mut self, spread: f32) {
        self.send(PinchGesture(spread));
    }

    /// The wheel scrolls down by this many CSS pixels.
    pub fn wheel(&mut self, pixels: f32) {
        let (unit, phase) = (MouseScrollUnit::Pixel, TouchPhase::Moved);
        self.send(MouseWheel { unit, x: 0.0, y: -pixels, window: self.player.window, phase });
    }
}

impl Yonder {
    fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, message: M) {
        self.player.app.world_mut().write_message::<WindowEvent>(message.clone().into());
        self.player.app.world_mut().write_message(message);
    }
}
