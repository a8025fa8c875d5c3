//! Keeps the display awake while the window is fullscreen and flying.

use std::{
    sync::mpsc::{Sender, channel},
    thread,
};

use bevy::{
    prelude::*,
    window::{PrimaryWindow, WindowMode},
};

use super::sleep::{Covered, LookOut};
use crate::moment::Playback;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, follow.after(LookOut));
}

/// Dropping `holder` lets the display sleep. The desktop may be slow to answer, so a thread asks it.
fn follow(
    window: Single<&Window, With<PrimaryWindow>>,
    (playback, covered): (Res<Playback>, Res<Covered>),
    mut holder: Local<Option<Sender<()>>>,
) {
    if window.mode == WindowMode::Windowed || playback.paused || covered.0 {
        *holder = None;
    } else if holder.is_none() {
        let (sender, released) = channel();
        *holder = Some(sender);
        thread::spawn(move || {
            // Where the desktop has no such service, the display sleeps as usual.
            let _awake = keepawake::Builder::default()
                .display(true)
                .reason("Flying fullscreen")
                .app_name("Yonder")
                .app_reverse_domain("yonder")
                .create();
            released.recv().ok();
        });
    }
}
