//! Stops the windows' frames while nobody could see a change.

use std::time::Duration;

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::RequestRedraw,
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::EguiContext;

use super::{
    hidden::{self, FindHidden, Hidden},
    wayland::{self, FrameCallback},
};
use crate::moment::Activity;

/// Not `Duration::MAX`: with a wait that it cannot add to the clock, Bevy's runner never waits at all.
const LONGEST_SLEEP: Duration = Duration::from_secs(24 * 3600);
/// No event tells of a monitor coming back while there is no window, nor on Windows of a virtual
/// desktop coming back.
const POLL: Duration = Duration::from_millis(500);
/// The time between frames that are run only to finish a picture.
const UNSEEN_FRAME: Duration = Duration::from_millis(20);

/// Whether a picture is being taken or written, which must be seen through.
#[derive(Resource, Default)]
pub struct Writing(pub bool);

/// The system that decides when the next frame runs.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ChooseMode;

pub fn plugin(app: &mut App) {
    app.insert_resource(WinitSettings::continuous())
        .init_resource::<Writing>()
        .add_plugins((hidden::plugin, wayland::plugin))
        .add_systems(Last, (choose_mode.in_set(ChooseMode).after(FindHidden), ignore_egui));
}

fn choose_mode(
    (hidden, writing): (Res<Hidden>, Res<Writing>),
    windows: Query<&Window>,
    mut callbacks: Query<(Entity, &mut FrameCallback)>,
    mut activity: ResMut<Activity>,
    mut settings: ResMut<WinitSettings>,
    main_thread: NonSendMarker,
) {
    activity.has_slept = activity.is_idle() || hidden.are_all || windows.is_empty();
    if !activity.is_idle() {
        callbacks.iter_mut().for_each(|(window, mut it)| it.request(window, &main_thread));
    }
    let wait = if writing.0 {
        Some(UNSEEN_FRAME)
    } else if windows.is_empty() || (hidden.are_all && cfg!(windows)) {
        Some(POLL)
    } else if activity.has_slept {
        Some(LONGEST_SLEEP)
    } else {
        (!callbacks.is_empty()).then_some(wayland::PATIENCE)
    };
    let mode = wait.map_or(UpdateMode::Continuous, UpdateMode::reactive_low_power);
    // A screensaver is watched while another window has the focus.
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}

/// egui asks for another frame after every one, in two ways. The interface requests its
/// frames through the [`Activity`] instead.
fn ignore_egui(
    mut redraws: ResMut<Messages<RequestRedraw>>,
    mut context: Single<&mut EguiContext>,
) {
    redraws.clear();
    context.get_mut().set_request_repaint_callback(|_| {});
}
