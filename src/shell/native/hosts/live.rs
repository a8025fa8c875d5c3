//! What the three ways of showing the voyage on a desktop have in common.

use bevy::{
    a11y::AccessibilityPlugin,
    platform::cell::SyncCell,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    tasks::{block_on, futures_lite::StreamExt, poll_once},
    window::{ExitCondition, OnMonitor},
    winit::WinitPlugin,
};
use mundy::{Interest, Preferences, PreferencesStream};
use signal_hook::consts::SIGTERM;

#[cfg(target_os = "linux")]
use super::xscreensaver;
use super::{black, screensaver, window};
use crate::{
    YonderPlugin,
    frame::adaptive_quality,
    moment::{FrameSystems, Playback},
    options::Options,
    shell::{
        engine,
        native::{
            Failure,
            desktop::{alone, pacing, signals, sleep},
            files::data,
            recovery::{
                Resume,
                start::{no_display, start},
            },
        },
    },
    ui::UiPlugin,
};

/// Where to show it.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// An ordinary window.
    Window,
    /// Every monitor, as a screensaver.
    Monitors,
    /// An X11 window that another program owns, or with none, the root window.
    #[cfg(target_os = "linux")]
    Host(Option<u32>),
}

/// The system's reduced-motion setting, now and whenever it changes.
#[derive(Resource)]
struct SystemMotion(SyncCell<PreferencesStream>);

pub fn run(place: Place, mut options: Options, mut notices: Vec<String>) -> Result<(), Failure> {
    let (resume, is_screensaver) = (Resume::inherited(), place != Place::Window);
    let _claim = match (place == Place::Monitors).then(|| alone::claim(resume.is_successor)) {
        Some(None) => return Ok(()),
        claim => claim,
    };
    options.renews |= is_screensaver && options.seed.is_none();
    if is_screensaver && signals::stopping().any(|signal| signal == SIGTERM) {
        // It has nothing to save, and this works even if the driver has hung.
        signal_hook::flag::register_conditional_shutdown(
            SIGTERM,
            0,
            std::sync::Arc::new(true.into()),
        )
        .expect("it may be caught");
    }
    if let Some(snapshot) = &resume.snapshot {
        options.restore(snapshot);
        notices.clear();
    }
    options.controls &= !is_screensaver;
    let gpu = resume.gpu();
    let ui = UiPlugin { notices, ..default() };
    let app = match place {
        Place::Window if resume.is_hopeless() => {
            return Err(Failure("the GPU keeps failing".into()));
        }
        Place::Window => window::build(options, ui, gpu, resume.geometry),
        Place::Monitors if resume.is_hopeless() => return black::run(),
        Place::Monitors => screensaver::build(options, ui, gpu),
        #[cfg(target_os = "linux")]
        Place::Host(id) if resume.is_hopeless() => {
            return xscreensaver::Host::find(id)?.stay_black();
        }
        #[cfg(target_os = "linux")]
        Place::Host(id) => xscreensaver::Host::find(id)?.build(options, ui, gpu),
    };
    match app {
        Ok(app) => resume.watch(app),
        Err(failure) if failure == no_display() => Err(failure),
        Err(failure) => Err(resume.after_false_start(failure, is_screensaver)),
    }
}

/// Windows are opened once the monitors are known, and those come and go. Closing is not Bevy's to
/// decide either.
pub fn no_window_yet() -> WindowPlugin {
    WindowPlugin {
        primary_window: None,
        exit_condition: ExitCondition::DontExit,
        close_when_requested: false,
        ..default()
    }
}

/// The host for windows of Yonder's own.
pub fn winit(app: &mut App) {
    // Bevy would close a window when the monitor that it is on is unplugged.
    let detach = |added: On<Add, OnMonitor>, mut commands: Commands| {
        commands.entity(added.entity).try_remove::<OnMonitor>();
    };
    app.add_plugins((AccessibilityPlugin, WinitPlugin::default())).add_observer(detach);
    #[cfg(target_os = "linux")]
    app.add_plugins(crate::shell::native::desktop::x11::plugin);
}

/// The same as [`assemble`], for windows of Yonder's own.
pub fn assemble_windowed(
    options: Options,
    ui: UiPlugin,
    gpu: WgpuSettings,
) -> Result<App, Failure> {
    let mut app = assemble(options, ui, gpu, no_window_yet(), winit)?;
    app.add_plugins((sleep::plugin, pacing::follow_monitors));
    Ok(app)
}

/// An app that draws the voyage, paced, and lacks only a camera.
pub fn assemble(
    options: Options,
    ui: UiPlugin,
    gpu: WgpuSettings,
    windows: WindowPlugin,
    host: impl Plugin,
) -> Result<App, Failure> {
    let mut app = App::new();
    let render = RenderPlugin { render_creation: gpu.into(), ..default() };
    start(|| _ = app.add_plugins(engine::renderer(windows, host, render)))?;
    app.add_plugins((
        engine::interface,
        adaptive_quality,
        YonderPlugin(options),
        ui,
        data::plugin,
        pacing::plugin,
    ))
    .insert_resource(SystemMotion(SyncCell::new(Preferences::stream(Interest::ReducedMotion))))
    .add_systems(Update, follow_system_motion.in_set(FrameSystems::Input));
    Ok(app)
}

fn follow_system_motion(mut system: ResMut<SystemMotion>, mut playback: ResMut<Playback>) {
    if let Some(Some(preferences)) = block_on(poll_once(system.0.get().next())) {
        playback.system_reduces_motion = preferences.reduced_motion.is_reduce();
    }
}
