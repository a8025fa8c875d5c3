//! Stops the windows' frames while nobody could see a change.

use std::time::Duration;

use bevy::{
    ecs::{entity::EntityHashSet, system::NonSendMarker},
    prelude::*,
    window::{RequestRedraw, WindowOccluded},
    winit::{UpdateMode, WINIT_WINDOWS, WinitSettings},
};
use bevy_egui::EguiContext;

use crate::moment::Activity;

/// Not `Duration::MAX`: with a wait that it cannot add to the clock, Bevy's runner never waits at all.
const LONGEST_SLEEP: Duration = Duration::from_secs(24 * 3600);

/// With no window there is no event to wake for, not even a monitor coming back.
const MONITOR_POLL: Duration = Duration::from_millis(500);

/// Whether there are windows, and all of them are covered or minimised.
#[derive(Resource, Default)]
pub(super) struct Covered(pub bool);

/// The system that finds that out.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct LookOut;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(WinitSettings::continuous())
        .init_resource::<Covered>()
        .add_systems(Last, (look_out.in_set(LookOut), choose_mode.after(LookOut), ignore_egui));
}

fn look_out(
    windows: Query<(Entity, &Window)>,
    mut occlusions: MessageReader<WindowOccluded>,
    mut occluded: Local<EntityHashSet>,
    mut covered: ResMut<Covered>,
    _main_thread: NonSendMarker,
) {
    for event in occlusions.read() {
        _ = if event.occluded {
            occluded.insert(event.window)
        } else {
            occluded.remove(&event.window)
        };
    }
    // Not every platform calls a minimised window covered, but such a window never has the focus.
    let is_minimised = |entity| {
        WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity)?.is_minimized())
            == Some(true)
    };
    let is_hidden = |(entity, window): (Entity, &Window)| {
        occluded.contains(&entity) || (!window.focused && is_minimised(entity))
    };
    covered.0 = !windows.is_empty() && windows.iter().all(is_hidden);
}

fn choose_mode(
    covered: Res<Covered>,
    windows: Query<&Window>,
    mut activity: ResMut<Activity>,
    mut settings: ResMut<WinitSettings>,
) {
    activity.has_slept = activity.is_calm() || covered.0 || windows.is_empty();
    let mode = if windows.is_empty() {
        UpdateMode::reactive_low_power(MONITOR_POLL)
    } else if activity.has_slept {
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
