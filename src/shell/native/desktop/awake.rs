//! Keeps the display awake while the window is fullscreen and flying.

use std::{
    sync::mpsc::{Sender, channel},
    thread,
};

use bevy::prelude::*;

use super::hidden::{FindHidden, Hidden};
use crate::{options::Options, ui::IsFullscreen};

pub fn plugin(app: &mut App) {
    app.add_systems(Last, keep_display_awake.after(FindHidden));
}

/// Dropping `holder` lets the display sleep. The desktop may be slow to answer, so a thread asks it.
fn keep_display_awake(
    (is_fullscreen, options, hidden): (Res<IsFullscreen>, Res<Options>, Res<Hidden>),
    mut holder: Local<Option<Sender<()>>>,
) {
    if !is_fullscreen.0 || options.paused || hidden.are_all {
        *holder = None;
    } else if holder.is_none() {
        let (sender, released) = channel();
        *holder = Some(sender);
        thread::spawn(move || {
            // Where the desktop has no such service, the display sleeps as usual.
            let _awake = keepawake::Builder::default()
                .display(true)
                // Windows would keep the display on, and put the whole PC to sleep under it.
                .idle(cfg!(windows))
                .reason("Flying fullscreen")
                .app_name("Yonder")
                .app_reverse_domain("yonder")
                .create();
            released.recv().ok();
        });
    }
}
