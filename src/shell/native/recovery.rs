//! After a lost GPU, the process starts itself again at the same moment.
//!
//! Bevy can make a new device, but `bevy_egui` and every uploaded texture would still belong to the
//! old one. Since the picture depends on the moment alone, a fresh process loses nothing.

use std::{
    env,
    panic::{AssertUnwindSafe, catch_unwind},
    process::Command,
    sync::{Arc, Mutex},
    thread::sleep,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    window::{PrimaryWindow, WindowMode},
};
use serde::{Deserialize, Serialize};

use super::Failure;
use crate::{
    frame::{PipelineState, Pipelines},
    shell::snapshot::{restore_clock, snapshot},
};

/// The environment variable through which one process hands over to the next.
const VARIABLE: &str = "YONDER_RESUME";
/// It gives up after this many failures that each came within `FORGIVEN_AFTER` of starting.
const MOST_FAILURES: u32 = 3;
const FORGIVEN_AFTER: Duration = Duration::from_secs(300);
/// A driver that has just been reset needs a moment.
const RETRY_AFTER: Duration = Duration::from_secs(1);

/// Where the window was.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Frame {
    pub position: Option<[i32; 2]>,
    pub size: [u32; 2],
    pub is_fullscreen: bool,
}

/// What a process hands over. The first starts with nothing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Resume {
    pub snapshot: Option<String>,
    pub frame: Option<Frame>,
    failures: u32,
}

impl Resume {
    pub fn inherited() -> Self {
        env::var(VARIABLE)
            .ok()
            .and_then(|text| serde_json::from_str(&text).ok())
            .unwrap_or_default()
    }

    pub fn is_hopeless(&self) -> bool {
        self.failures >= MOST_FAILURES
    }

    /// Runs `app` until it is closed, or starts again if it fails.
    pub fn watch(self, mut app: App) -> Result<(), Failure> {
        restore_clock(app.world_mut(), self.snapshot.as_deref().unwrap_or_default());
        let (started, latest) = (Instant::now(), Arc::new(Mutex::new(self)));
        let noted = latest.clone();
        let note = move |world: &World, window: Single<&Window, With<PrimaryWindow>>| {
            noted.lock().expect("no holder panics").note(world, &window);
        };
        app.add_systems(Last, (note.run_if(Pipelines::ready), quit_on_failure));
        #[cfg(all(unix, debug_assertions))]
        lose_gpu_on_signal(&mut app);

        // Bevy has some failures of a device end the app, and others panic.
        if catch_unwind(AssertUnwindSafe(|| app.run())).is_ok_and(|exit| exit.is_success()) {
            return Ok(());
        }
        let latest = latest.lock().expect("no holder panics").clone();
        let earlier = if started.elapsed() < FORGIVEN_AFTER { latest.failures } else { 0 };
        eprintln!("yonder: drawing failed; starting again");
        Err(Self { failures: earlier + 1, ..latest }.relaunch())
    }

    /// Starts again after the renderer would not start. If it never has, there is no hope of it.
    pub fn after_false_start(mut self, failure: &Failure) -> Failure {
        eprintln!("yonder: {failure}");
        match self.snapshot {
            Some(_) => sleep(RETRY_AFTER),
            None => self.failures = MOST_FAILURES,
        }
        Self { failures: self.failures + 1, ..self }.relaunch()
    }

    fn note(&mut self, world: &World, window: &Window) {
        self.snapshot = Some(snapshot(world));
        let is_fullscreen = window.mode != WindowMode::Windowed;
        let position = match window.position {
            WindowPosition::At(place) => Some(place.into()),
            _ => None,
        };
        let now = Frame { position, size: window.size().as_uvec2().into(), is_fullscreen };
        // Leaving fullscreen should bring back the size from before it.
        let frame = self.frame.filter(|_| is_fullscreen).unwrap_or(now);
        self.frame = Some(Frame { is_fullscreen, ..frame });
    }

    /// Returns only if it could not. On Unix the process keeps its number, which an idle daemon holds.
    fn relaunch(&self) -> Failure {
        let handover = serde_json::to_string(self).expect("it is plain data");
        // By the name that it was started with, which outlives an upgrade and is what `pkill` matches.
        let mut arguments = env::args_os();
        let mut command = Command::new(arguments.next().unwrap_or_default());
        command.args(arguments).env(VARIABLE, handover);
        #[cfg(unix)]
        let error = std::os::unix::process::CommandExt::exec(&mut command);
        #[cfg(not(unix))]
        let Err(error) =
            command.spawn().map(|_| -> std::convert::Infallible { std::process::exit(0) });
        Failure(format!("cannot start again: {error}"))
    }
}

fn quit_on_failure(pipelines: Res<Pipelines>, mut exit: MessageWriter<AppExit>) {
    if let PipelineState::Failed(reason) = pipelines.state() {
        error!("a shader did not compile: {reason}");
        exit.write(AppExit::error());
    }
}

/// For the tests: in a debug build, SIGUSR1 destroys the device.
#[cfg(all(unix, debug_assertions))]
fn lose_gpu_on_signal(app: &mut App) {
    use bevy::render::renderer::RenderDevice;
    let mut signals = signal_hook::iterator::Signals::new([signal_hook::consts::SIGUSR1])
        .expect("it may be caught");
    app.add_systems(First, move |device: Res<RenderDevice>| {
        signals.pending().for_each(|_| device.wgpu_device().destroy());
    });
}
