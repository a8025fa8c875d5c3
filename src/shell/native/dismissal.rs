//! Ends the screensaver when someone comes back, but not when a desk is bumped.

use bevy::{
    prelude::*,
    window::{Monitor, WindowEvent},
};

use super::screensaver::Covers;

/// How far the mouse may be from where it was first seen, in pixels.
const JITTER_PX: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, dismiss);
}

fn dismiss(
    mut events: MessageReader<WindowEvent>,
    (windows, monitors): (Query<(&Window, &Covers)>, Query<&Monitor>),
    mut anchor: Local<Option<Vec2>>,
    mut exit: MessageWriter<AppExit>,
) {
    let on_desktop = |moved: &CursorMoved| {
        let (window, covers) = windows.get(moved.window).ok()?;
        let origin = monitors.get(covers.0).ok()?.physical_position;
        Some(origin.as_vec2() + moved.position * window.scale_factor())
    };
    let mut is_dismissal = |event: &WindowEvent| match event {
        // The key that started it may still be down.
        WindowEvent::KeyboardInput(key) => key.state.is_pressed() && !key.repeat,
        WindowEvent::MouseButtonInput(button) => button.state.is_pressed(),
        WindowEvent::MouseWheel(_)
        | WindowEvent::TouchInput(_)
        | WindowEvent::WindowCloseRequested(_) => true,
        // The first of these only says where the mouse was when the window opened.
        WindowEvent::CursorMoved(moved) => on_desktop(moved)
            .is_some_and(|place| anchor.get_or_insert(place).distance(place) > JITTER_PX),
        // A window that settles into place moves under the mouse.
        WindowEvent::WindowResized(_) | WindowEvent::WindowMoved(_) => {
            *anchor = None;
            false
        }
        _ => false,
    };
    if events.read().any(&mut is_dismissal) {
        exit.write(AppExit::Success);
    }
}
