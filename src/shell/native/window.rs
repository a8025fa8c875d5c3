//! The ordinary window, and the intents that only it can fulfil.

use bevy::{
    clipboard::Clipboard,
    prelude::*,
    window::{PrimaryWindow, WindowMode, WindowResolution},
};

use super::{Failure, audio, awake, live, pictures, recovery::Frame, settings, sleep};
use crate::{
    frame::SceneCamera,
    moment::{FrameSystems, Intent, Moment, Notice, Sight},
    options::Options,
    ui::UiPlugin,
};

const FULLSCREEN: WindowMode = WindowMode::BorderlessFullscreen(MonitorSelection::Current);

/// A window with Yonder's name, by which desktops find its icon and its rules.
pub(super) fn named() -> Window {
    Window { title: "Yonder".into(), name: Some("yonder".into()), ..default() }
}

/// It opens as `options` say, or in the `frame` that it had before a lost GPU.
pub(super) fn build(options: Options, ui: UiPlugin, frame: Option<Frame>) -> Result<App, Failure> {
    let size = frame.map(|frame| frame.size.into()).or(options.size);
    let position = frame.and_then(|frame| frame.position);
    let is_fullscreen = frame.map_or(options.fullscreen, |frame| frame.is_fullscreen);
    let window = Window {
        resolution: size.map_or_else(default, WindowResolution::from),
        position: position.map_or_else(default, |place| WindowPosition::At(place.into())),
        mode: if is_fullscreen { FULLSCREEN } else { WindowMode::Windowed },
        ..named()
    };
    let windows = WindowPlugin { primary_window: Some(window), ..default() };
    let mut app = live::assemble(options, ui, windows, live::winit)?;
    app.add_plugins((
        sleep::plugin,
        audio::plugin,
        awake::plugin,
        settings::plugin,
        pictures::plugin,
    ))
    .add_systems(
        Update,
        (obey, retitle.run_if(resource_changed::<Sight>)).after(FrameSystems::Pose),
    );
    app.world_mut().spawn(SceneCamera::default());
    Ok(app)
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
