//! Stops the window's frames while nobody could see a change.

use std::time::Duration;

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::{PrimaryWindow, RequestRedraw, WindowOccluded},
    winit::{UpdateMode, WINIT_WINDOWS, WinitSettings},
};
use bevy_egui::EguiContext;

use crate::moment::Activity;

/// Not `Duration::MAX`: with a wait that it cannot add to the clock, Bevy's runner never waits at all.
const LONGEST_SLEEP: Duration = Duration::from_secs(24 * 3600);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(WinitSettings::continuous()).add_systems(Last, (choose_mode, ignore_egui));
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
        UpdateMode::reactive_low_power(LONGEST_SLEEP)
    } else {
        UpdateMode::Continuous
    };
    // A screensaver is watched while another window has the focus.
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}

/// egui asks for another frame after every one, in two ways. The interface stirs the [`Activity`] instead.
fn ignore_egui(
    mut redraws: ResMut<Messages<RequestRedraw>>,
    mut context: Single<&mut EguiContext>,
) {
    redraws.clear();
    context.get_mut().set_request_repaint_callback(|_| {});
}
