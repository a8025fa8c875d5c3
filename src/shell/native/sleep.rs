//! Stops the window's frames while nobody could see a change.

use std::time::Duration;

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::{PrimaryWindow, WindowOccluded},
    winit::{UpdateMode, WINIT_WINDOWS, WinitSettings},
};

use crate::moment::Activity;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(WinitSettings::continuous()).add_systems(Last, choose_mode);
}

fn choose_mode(
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    mut occlusions: MessageReader<WindowOccluded>,
    mut is_covered: Local<bool>,
    mut activity: ResMut<Activity>,
    mut settings: ResMut<WinitSettings>,
    _main_thread: NonSendMarker,
) {
    let (entity, window) = *window;
    *is_covered = occlusions.read().last().map_or(*is_covered, |event| event.occluded);
    // Not every platform calls a minimised window covered, but such a window never has the focus.
    let is_minimised = !window.focused
        && WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity)?.is_minimized())
            == Some(true);
    activity.has_slept = activity.is_calm() || *is_covered || is_minimised;
    let mode = if activity.has_slept {
        UpdateMode::reactive_low_power(Duration::MAX)
    } else {
        UpdateMode::Continuous
    };
    // A screensaver is watched while another window has the focus.
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
