//! Closes the window, but only once any picture that was asked for has been saved.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use bevy::{prelude::*, window::WindowCloseRequested};
use signal_hook::{flag, low_level::signal_name};

use super::{
    signals,
    sleep::{ChooseMode, Writing},
};

/// What the signal handlers share with the app.
#[derive(Resource, Default)]
struct Closing {
    is_asked_for: Arc<AtomicBool>,
    /// While this holds, a signal stops the process at once, as it would any other.
    may_stop_now: Arc<AtomicBool>,
}

pub fn plugin(app: &mut App) {
    let closing = Closing { may_stop_now: Arc::new(true.into()), ..default() };
    // `signal_hook` can act out only the signals that it has a name for, and Ctrl-Break is not one.
    for signal in signals::stopping().filter(|signal| signal_name(*signal).is_some()) {
        // A second signal does not wait.
        flag::register_conditional_default(signal, closing.may_stop_now.clone())
            .and(flag::register_conditional_default(signal, closing.is_asked_for.clone()))
            .and(flag::register(signal, closing.is_asked_for.clone()))
            .expect("these may be caught");
    }
    app.insert_resource(closing).add_systems(Last, close_when_saved.after(ChooseMode));
}

fn close_when_saved(
    mut requests: MessageReader<WindowCloseRequested>,
    (closing, writing): (Res<Closing>, Res<Writing>),
    mut exit: MessageWriter<AppExit>,
) {
    let is_saved = !writing.0;
    closing.may_stop_now.store(is_saved, Relaxed);
    closing.is_asked_for.fetch_or(requests.read().count() > 0, Relaxed);
    if is_saved && closing.is_asked_for.load(Relaxed) {
        exit.write(AppExit::Success);
    }
}
