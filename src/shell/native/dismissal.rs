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

#[derive(Default)]
struct Mouse {
    /// Where on the desktop it was first seen. That event only says where it was left.
    anchor: Option<Vec2>,
    is_window_astray: bool,
}

impl Mouse {
    fn has_travelled_to(&mut self, place: Vec2) -> bool {
        self.anchor.get_or_insert(place).distance(place) > JITTER_PX
    }

    /// A window that opens in the wrong place and is then put right seems to move the mouse.
    fn follow_window(&mut self, is_astray: bool) {
        if std::mem::replace(&mut self.is_window_astray, is_astray) || is_astray {
            self.anchor = None;
        }
    }
}

fn dismiss(
    mut events: MessageReader<WindowEvent>,
    (windows, monitors): (Query<(&Window, &Covers)>, Query<&Monitor>),
    mut mouse: Local<Mouse>,
    mut exit: MessageWriter<AppExit>,
) {
    let under = |window| {
        let (window, covers) = windows.get(window).ok()?;
        Some((monitors.get(covers.0).ok()?, window.scale_factor()))
    };
    for event in events.read() {
        let is_dismissal = match event {
            // The key that started it may still be down.
            WindowEvent::KeyboardInput(key) => key.state.is_pressed() && !key.repeat,
            WindowEvent::MouseButtonInput(button) => button.state.is_pressed(),
            WindowEvent::MouseWheel(_) | WindowEvent::TouchInput(_) => true,
            WindowEvent::WindowCloseRequested(_) => true,
            WindowEvent::CursorMoved(to) if let Some((monitor, scale)) = under(to.window) => {
                mouse.has_travelled_to(monitor.physical_position.as_vec2() + to.position * scale)
            }
            WindowEvent::WindowMoved(to) if let Some((monitor, _)) = under(to.window) => {
                mouse.follow_window(to.position != monitor.physical_position);
                false
            }
            WindowEvent::WindowResized(to) if let Some((monitor, scale)) = under(to.window) => {
                let size = (Vec2::new(to.width, to.height) * scale).round().as_uvec2();
                mouse.follow_window(size != monitor.physical_size());
                false
            }
            _ => false,
        };
        if is_dismissal {
            exit.write(AppExit::Success);
        }
    }
}
