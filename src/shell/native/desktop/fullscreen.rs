//! Fullscreen, whether Yonder or the desktop asks for it.
//!
//! Bevy's `Window::mode` holds only what the app last asked for, so the system is asked instead.

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::{PrimaryWindow, RawHandleWrapper},
    winit::WINIT_WINDOWS,
};

#[cfg(target_os = "linux")]
use super::x11::{self, X11};
use crate::{
    moment::{FrameSystems, Intent},
    ui::IsFullscreen,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_fullscreen.in_set(FrameSystems::Intents));
}

fn follow_fullscreen(
    mut intents: MessageReader<Intent>,
    window: Single<(Entity, &RawHandleWrapper), With<PrimaryWindow>>,
    #[cfg(target_os = "linux")] x11: Option<Res<X11>>,
    mut is_fullscreen: ResMut<IsFullscreen>,
    _main_thread: NonSendMarker,
) {
    let wanted = intents.read().fold(None, |wanted, intent| match intent {
        Intent::ToggleFullscreen => Some(!wanted.unwrap_or(is_fullscreen.0)),
        Intent::LeaveFullscreen => Some(false),
        _ => wanted,
    });
    #[cfg(target_os = "linux")]
    if let Some((x11, id)) = x11.zip(x11::id_of(window.1)) {
        wanted.map(|is_wanted| x11.set_fullscreen(id, is_wanted));
        is_fullscreen.0 = x11.is_fullscreen(id).unwrap_or(is_fullscreen.0);
        return;
    }
    WINIT_WINDOWS.with_borrow(|windows| {
        let Some(window) = windows.get_window(window.0) else { return };
        if let Some(is_wanted) = wanted {
            window.set_fullscreen(is_wanted.then_some(winit::window::Fullscreen::Borderless(None)));
        }
        is_fullscreen.0 = window.fullscreen().is_some();
    });
}
