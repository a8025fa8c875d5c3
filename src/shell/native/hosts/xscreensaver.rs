//! `--root` and `--window-id`: a [`Player`] in a window that XScreenSaver, or its settings program, owns.
//!
//! Input is never asked for, and so stays that program's.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::Receiver,
    },
    time::{Duration, Instant},
};

use bevy::prelude::*;
use signal_hook::consts::SIGCONT;

use super::live::Host;
use crate::shell::{
    Builder, Player,
    native::{
        Failure,
        desktop::{foreign_window::ForeignWindow, pacing::Refresh, x11::X11},
        recovery::{Resume, start::no_display},
    },
};

/// Once its window has been found, the process ends as soon as that window is destroyed.
pub struct XScreenSaver {
    window: ForeignWindow,
    size: UVec2,
    /// The window's size, each time that it changes or is uncovered.
    changes: Receiver<UVec2>,
}

impl XScreenSaver {
    /// Finds the window `id`, or else the root window.
    pub fn find(id: Option<u32>) -> Result<Self, Failure> {
        let window = ForeignWindow::connect(id).or(Err(no_display()))?;
        let missing = Failure(format!("there is no window {:#x}", window.id));
        let (size, changes) = window.watch().or(Err(missing))?;
        Ok(Self { window, size, changes })
    }
}

impl Host for XScreenSaver {
    const IS_UNATTENDED: bool = true;

    fn build(self, builder: Builder, _: &Resume) -> App {
        // XScreenSaver starts a new process when its monitors change.
        let refresh_hz = X11::connect().and_then(|x11| x11.refresh_hz(self.window.id));
        let mut player = Player::new(builder, self.window);
        player.app.insert_resource(Refresh(refresh_hz.unwrap_or_default()));
        player.resize(self.size, 1.0);
        player.into_app(move |player| frame_loop(player, &self.changes))
    }

    fn give_up(self) -> Result<(), Failure> {
        self.window.paint_black();
        self.changes.iter().for_each(drop);
        Ok(())
    }
}

fn frame_loop(mut player: Player, changes: &Receiver<UVec2>) -> AppExit {
    // XScreenSaver stops its child while it asks for a password. No time passes for the ship then.
    let was_stopped = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(SIGCONT, was_stopped.clone()).expect("it may be caught");
    let mut last_frame = Instant::now();
    loop {
        // A stop may come on either side of reading the time.
        let was_stopped_before = was_stopped.swap(false, Relaxed);
        let earlier = std::mem::replace(&mut last_frame, Instant::now());
        let is_gap = was_stopped_before || was_stopped.load(Relaxed) || player.is_idle();
        if let Err(reason) =
            player.frame(if is_gap { Duration::ZERO } else { last_frame - earlier })
        {
            error!("{reason}");
            return AppExit::error();
        }
        let awaited = changes.iter().take(player.is_idle().into());
        if let Some(size) = awaited.chain(changes.try_iter()).last() {
            player.resize(size, 1.0);
        }
    }
}
