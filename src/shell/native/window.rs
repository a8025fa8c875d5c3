//! The desktop window: its pacing, and the intents that only the desktop can fulfil.

use bevy::{
    a11y::AccessibilityPlugin,
    clipboard::Clipboard,
    platform::cell::SyncCell,
    prelude::*,
    render::RenderPlugin,
    tasks::{block_on, futures_lite::StreamExt, poll_once},
    window::{PrimaryWindow, WindowMode, WindowResolution},
    winit::WinitPlugin,
};
use bevy_framepace::{FramepacePlugin, FramepaceSettings, Limiter};
use mundy::{Interest, Preferences, PreferencesStream};

use super::{Failure, audio, data, sleep, start::start};
use crate::{
    YonderPlugin,
    frame::{PipelineState, Pipelines, SceneCamera, adaptive_quality},
    moment::{FrameSystems, Intent, Moment, Notice, Playback, Sight},
    options::{BadValue, Options},
    shell::engine,
    ui::UiPlugin,
};

const FULLSCREEN: WindowMode = WindowMode::BorderlessFullscreen(MonitorSelection::Current);

/// The system's reduced-motion setting, now and whenever it changes.
#[derive(Resource)]
struct SystemMotion(SyncCell<PreferencesStream>);

pub(super) fn run(options: Options, skipped: Vec<BadValue>) -> Result<(), Failure> {
    let window = Window {
        title: "Yonder".into(),
        name: Some("yonder".into()),
        resolution: options.size.map_or_else(default, WindowResolution::from),
        mode: if options.fullscreen { FULLSCREEN } else { WindowMode::Windowed },
        ..default()
    };
    let mut app = App::new();
    let windows = WindowPlugin { primary_window: Some(window), ..default() };
    let render = RenderPlugin { render_creation: engine::gpu_settings().into(), ..default() };
    let host = |app: &mut App| _ = app.add_plugins((AccessibilityPlugin, WinitPlugin::default()));
    start(|| _ = app.add_plugins(engine::renderer(windows, host, render)))?;

    let limiter = Limiter::from_framerate(options.fps.into());
    let ui = UiPlugin {
        captions: options.captions,
        overlay: options.overlay,
        can_fullscreen: true,
        has_date_dialog: false,
        skipped,
    };
    app.add_plugins((
        engine::interface,
        adaptive_quality(&options),
        sleep::plugin,
        YonderPlugin(options),
        ui,
        data::plugin,
        audio::plugin,
        FramepacePlugin,
    ))
    .insert_resource(FramepaceSettings { limiter })
    .insert_resource(SystemMotion(SyncCell::new(Preferences::stream(Interest::ReducedMotion))))
    .add_systems(Update, follow_system_motion.in_set(FrameSystems::Input))
    .add_systems(
        Update,
        (obey, retitle.run_if(resource_changed::<Sight>), quit_on_failure)
            .after(FrameSystems::Pose),
    );
    app.world_mut().spawn(SceneCamera);
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Failure("the GPU failed while drawing".into())),
    }
}

fn follow_system_motion(mut system: ResMut<SystemMotion>, mut playback: ResMut<Playback>) {
    if let Some(Some(preferences)) = block_on(poll_once(system.0.get().next())) {
        playback.system_reduces_motion = preferences.reduced_motion.is_reduce();
    }
}

fn obey(
    mut intents: MessageReader<Intent>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut clipboard: ResMut<Clipboard>,
    moment: Res<Moment>,
    mut notices: MessageWriter<Notice>,
) {
    for intent in intents.read() {
        match intent {
            Intent::ToggleFullscreen if window.mode == WindowMode::Windowed => {
                window.mode = FULLSCREEN
            }
            Intent::ToggleFullscreen | Intent::LeaveFullscreen => {
                window.mode = WindowMode::Windowed
            }
            Intent::CopyLink => {
                notices.write(match clipboard.set_text(moment.link()) {
                    Ok(()) => Notice::Brief("Link copied".into()),
                    Err(_) => Notice::UncopiedLink(moment.link()),
                });
            }
            _ => {}
        }
    }
}

fn retitle(sight: Res<Sight>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    window.title = format!("{} - Yonder", sight.name);
}

fn quit_on_failure(pipelines: Res<Pipelines>, mut exit: MessageWriter<AppExit>) {
    if matches!(pipelines.state(), PipelineState::Failed(_)) {
        exit.write(AppExit::error());
    }
}
