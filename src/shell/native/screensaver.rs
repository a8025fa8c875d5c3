//! `--screensaver`: a window on every monitor, each with its own view of one trip.

use bevy::{
    camera::RenderTarget,
    ecs::system::NonSendMarker,
    prelude::*,
    window::{
        CursorOptions, ExitCondition, Monitor, PrimaryMonitor, PrimaryWindow, RawHandleWrapper,
        WindowLevel, WindowMode, WindowRef, WindowResized,
    },
    winit::WINIT_WINDOWS,
};

use super::{Failure, dismissal, live, sleep, window};
use crate::{frame::SceneCamera, options::Options, rig::Scene, ui::UiPlugin};

/// Marks a window, or its camera, that goes when this monitor does.
#[derive(Component, Clone, Copy)]
pub(super) struct Covers(pub Entity);

/// Monitors come and go, so for a moment there may be no window.
pub(super) fn no_window_yet() -> WindowPlugin {
    WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() }
}

pub(super) fn build(options: Options, ui: UiPlugin) -> Result<App, Failure> {
    let is_cropped = options.tour || options.depth < Scene::VOYAGE;
    let add_cameras = move |mut commands: Commands,
                            new: Query<(Entity, &Covers), Added<Window>>| {
        for (window, covers) in &new {
            let target = RenderTarget::Window(WindowRef::Entity(window));
            commands.spawn((SceneCamera { is_cropped, ..default() }, target, *covers));
        }
    };
    let mut app = live::assemble(options, ui, no_window_yet(), live::winit)?;
    app.add_plugins((cover_monitors, sleep::plugin)).add_systems(Update, add_cameras);
    Ok(app)
}

/// Keeps a window on every monitor until someone comes back.
pub(super) fn cover_monitors(app: &mut App) {
    app.add_plugins(dismissal::plugin)
        .add_systems(PreUpdate, (uncover, cover, fill_monitor, choose_primary).chain());
}

fn cover(mut commands: Commands, new: Query<Entity, Added<Monitor>>) {
    for monitor in &new {
        let window = Window {
            mode: WindowMode::BorderlessFullscreen(MonitorSelection::Entity(monitor)),
            decorations: false,
            window_level: WindowLevel::AlwaysOnTop,
            skip_taskbar: true,
            ..window::named()
        };
        commands.spawn((window, CursorOptions { visible: false, ..default() }, Covers(monitor)));
    }
}

/// Bevy gives no size to a window that opens fullscreen, and it needs one where no window manager
/// grants that.
fn fill_monitor(
    opened: Query<(Entity, &Covers), Added<RawHandleWrapper>>,
    monitors: Query<&Monitor>,
    _main_thread: NonSendMarker,
) {
    WINIT_WINDOWS.with_borrow(|windows| {
        for (entity, covers) in &opened {
            if let (Some(window), Ok(monitor)) =
                (windows.get_window(entity), monitors.get(covers.0))
            {
                let mut size = window.inner_size();
                (size.width, size.height) = monitor.physical_size().into();
                _ = window.request_inner_size(size);
            }
        }
    });
}

fn uncover(mut commands: Commands, covers: Query<(Entity, &Covers)>, monitors: Query<&Monitor>) {
    for (entity, _) in covers.iter().filter(|(_, covers)| !monitors.contains(covers.0)) {
        commands.entity(entity).despawn();
    }
}

/// Captions go to the primary window, on the primary monitor. Wayland has none, so there it is
/// on the widest.
fn choose_primary(
    mut commands: Commands,
    windows: Query<(Entity, &Window, &Covers, Has<PrimaryWindow>)>,
    monitors: Query<(Has<PrimaryMonitor>, &Monitor)>,
) {
    let rank = |covers: &Covers| monitors.get(covers.0).ok().map(|it| (it.0, it.1.physical_width));
    let best = windows.iter().max_by_key(|(_, _, covers, is_primary)| (*is_primary, rank(covers)));
    if let Some((entity, window, _, false)) = best {
        commands.entity(entity).insert(PrimaryWindow);
        // Nothing else makes a camera measure its new window.
        commands.write_message(WindowResized {
            window: entity,
            width: window.width(),
            height: window.height(),
        });
    }
}
