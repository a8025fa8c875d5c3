//! Ends the screensaver when someone comes back, but not when a desk is bumped.
//!
//! The mouse is known only from inside a window, so a window that a manager puts in its place seems
//! to move it, and X11 may tell of the mouse before it tells of the window. Travel is therefore
//! measured in each window separately, and only since it settled under the mouse.

use bevy::{
    ecs::entity::EntityHashMap,
    input::keyboard::Key,
    prelude::*,
    window::{Monitor, WindowEvent, WindowFocused, WindowResized},
};

use super::monitors::Covers;
#[cfg(target_os = "linux")]
use crate::shell::native::desktop::x11::X11;

/// How far the mouse may be from where it was first seen, in pixels.
const JITTER_PX: f32 = 10.0;
/// How the names of the keys for volume, brightness and media start. Many more have no name, and some
/// laptops send `WakeUp` for Fn.
const APPLIANCE_KEYS: [&str; 10] = [
    "Audio",
    "Media",
    "Microphone",
    "Random",
    "Brightness",
    "Dimmer",
    "Eject",
    "Fn",
    "WakeUp",
    "Unidentified",
];

pub fn plugin(app: &mut App) {
    app.add_systems(Update, exit_on_input);
    #[cfg(target_os = "linux")]
    app.add_systems(Update, listen_past_grabs.run_if(resource_added::<X11>));
}

/// On X11 a program with a menu open has all the input, and the screensaver's windows get none.
#[cfg(target_os = "linux")]
fn listen_past_grabs() {
    if let Ok(x11) = X11::connect() {
        // A screensaver has nothing to save.
        x11.on_any_input(JITTER_PX, || signal_hook::low_level::exit(0));
    }
}

/// Whether pressing `key` means that someone wants the screen back. Turning the music down does not.
fn is_for_the_screen(key: &Key) -> bool {
    let name = format!("{key:?}");
    !APPLIANCE_KEYS.iter().any(|start| name.starts_with(start))
}

/// What one window knows of the mouse.
#[derive(Default)]
struct Watch {
    /// Where it was first seen. That event only says where it was left.
    anchor: Option<Vec2>,
    is_misplaced: bool,
    is_missized: bool,
}

impl Watch {
    /// Takes in an event of a window that is to cover `monitor`, and says whether the mouse has travelled.
    fn sees_travel(&mut self, event: &WindowEvent, monitor: &Monitor, scale: f32) -> bool {
        let was_or_is = |flag: &mut bool, is: bool| std::mem::replace(flag, is) || is;
        let is_unsettled = match event {
            WindowEvent::CursorMoved(to) => {
                let place = to.position * scale;
                return self.anchor.get_or_insert(place).distance(place) > JITTER_PX;
            }
            WindowEvent::WindowMoved(to) => {
                was_or_is(&mut self.is_misplaced, to.position != monitor.physical_position)
            }
            WindowEvent::WindowResized(to) => {
                let size = (Vec2::new(to.width, to.height) * scale).round().as_uvec2();
                was_or_is(&mut self.is_missized, size != monitor.physical_size())
            }
            // The mouse came in, or the focus did. Its place follows, whether it has moved or not.
            _ => true,
        };
        self.anchor.take_if(|_| is_unsettled);
        false
    }
}

fn exit_on_input(
    mut events: MessageReader<WindowEvent>,
    (windows, monitors): (Query<(&Window, &Covers)>, Query<&Monitor>),
    mut watches: Local<EntityHashMap<Watch>>,
    mut exit: MessageWriter<AppExit>,
) {
    watches.retain(|window, _| windows.contains(*window));
    for event in events.read() {
        let is_dismissal = match *event {
            // The key that started it may still be down.
            WindowEvent::KeyboardInput(ref key) => {
                key.state.is_pressed() && !key.repeat && is_for_the_screen(&key.logical_key)
            }
            WindowEvent::MouseButtonInput(button) => button.state.is_pressed(),
            WindowEvent::MouseWheel(_) | WindowEvent::TouchInput(_) => true,
            WindowEvent::WindowCloseRequested(_) => true,
            WindowEvent::CursorMoved(CursorMoved { window, .. })
            | WindowEvent::CursorEntered(CursorEntered { window })
            | WindowEvent::WindowFocused(WindowFocused { window, focused: true })
            | WindowEvent::WindowMoved(WindowMoved { window, .. })
            | WindowEvent::WindowResized(WindowResized { window, .. })
                if let Ok((frame, covers)) = windows.get(window)
                    && let Ok(monitor) = monitors.get(covers.0) =>
            {
                watches.entry(window).or_default().sees_travel(event, monitor, frame.scale_factor())
            }
            _ => false,
        };
        if is_dismissal {
            exit.write(AppExit::Success);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A window for each of two monitors of 640×360, side by side.
    fn two_monitors() -> (App, [Entity; 2]) {
        let mut app = App::new();
        app.add_message::<WindowEvent>().add_plugins(plugin);
        let windows = [0, 640].map(|x| {
            let monitor = Monitor {
                name: None,
                physical_width: 640,
                physical_height: 360,
                physical_position: IVec2::new(x, 0),
                refresh_rate_millihertz: None,
                scale_factor: 1.0,
                video_modes: Vec::new(),
            };
            let monitor = app.world_mut().spawn(monitor).id();
            app.world_mut().spawn((Window::default(), Covers(monitor))).id()
        });
        (app, windows)
    }

    fn ends_on<const N: usize>(app: &mut App, events: [WindowEvent; N]) -> bool {
        app.world_mut().write_message_batch(events);
        app.update();
        app.should_exit().is_some()
    }

    fn mouse(window: Entity, x: f32) -> WindowEvent {
        CursorMoved { window, position: Vec2::new(x, 100.0), delta: None }.into()
    }

    fn moved(window: Entity, x: i32) -> WindowEvent {
        WindowMoved { window, position: IVec2::new(x, 0) }.into()
    }

    fn sized(window: Entity, width: f32) -> WindowEvent {
        WindowResized { window, width, height: 360.0 }.into()
    }

    #[test]
    fn windows_that_take_their_places_under_a_still_mouse_do_not_end_it() {
        let (mut app, [left, right]) = two_monitors();
        let focus = |window| WindowFocused { window, focused: true }.into();
        let enter = |window| CursorEntered { window }.into();
        // As Openbox does it: both open on the left, and `right` has the focus before it moves.
        assert!(!ends_on(&mut app, [enter(right), mouse(right, 512.0), moved(right, 0)]));
        assert!(!ends_on(&mut app, [enter(left), mouse(left, 512.0), sized(left, 800.0)]));
        assert!(!ends_on(&mut app, [sized(left, 640.0), focus(right), mouse(right, 512.0)]));
        assert!(!ends_on(&mut app, [focus(right), mouse(right, -128.0), moved(right, 640)]));
        assert!(!ends_on(&mut app, [focus(left), mouse(left, 512.0), moved(left, 0)]));

        assert!(!ends_on(&mut app, [mouse(left, 519.0), mouse(left, 503.0)]));
        assert!(ends_on(&mut app, [mouse(left, 523.0)]));
    }

    #[test]
    fn a_window_that_is_nudged_into_place_measures_from_there() {
        let (mut app, [left, _]) = two_monitors();
        assert!(!ends_on(&mut app, [moved(left, 40), sized(left, 640.0), mouse(left, 60.0)]));
        assert!(!ends_on(&mut app, [moved(left, 0), mouse(left, 101.0)]));
        assert!(ends_on(&mut app, [mouse(left, 112.0)]));
    }
}
