//! `--screensaver`: a window on every monitor, each with its own view of one trip.

use bevy::{
    camera::RenderTarget,
    prelude::*,
    window::{
        CursorOptions, ExitCondition, Monitor, PrimaryMonitor, PrimaryWindow, RawHandleWrapper,
        WindowLevel, WindowMode, WindowRef, WindowResized, WindowResolution,
    },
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

fn cover(mut commands: Commands, new: Query<(Entity, &Monitor), Added<Monitor>>) {
    for (entity, monitor) in &new {
        let resolution = WindowResolution::from(monitor.physical_size())
            .with_scale_factor_override(monitor.scale_factor as f32);
        let window = Window {
            position: WindowPosition::At(monitor.physical_position),
            resolution,
            decorations: false,
            window_level: WindowLevel::AlwaysOnTop,
            skip_taskbar: true,
            ..window::named()
        };
        commands.spawn((window, CursorOptions { visible: false, ..default() }, Covers(entity)));
    }
}

/// A window that opens fullscreen is given no place or size, which it needs where no window manager
/// grants that. So it opens as an ordinary one.
fn fill_monitor(mut opened: Query<(&mut Window, &Covers), Added<RawHandleWrapper>>) {
    for (mut window, covers) in &mut opened {
        window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Entity(covers.0));
    }
}

fn uncover(mut commands: Commands, covers: Query<(Entity, &Covers)>, monitors: Query<&Monitor>) {
    for (entity, _) in covers.iter().filter(|(_, covers)| !monitors.contains(covers.0)) {
        commands.entity(entity).despawn();
    }
}

/// Captions go to the primary window, which is on the primary monitor if there is one.
fn choose_primary(
    mut commands: Commands,
    windows: Query<(Entity, &Window, &Covers, Has<PrimaryWindow>)>,
    primary_monitor: Query<(), With<PrimaryMonitor>>,
) {
    let best = windows
        .iter()
        .max_by_key(|(_, _, covers, is_primary)| (*is_primary, primary_monitor.contains(covers.0)));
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

#[cfg(test)]
mod tests {
    use super::*;

    fn monitor(position: [i32; 2], [physical_width, physical_height]: [u32; 2]) -> Monitor {
        Monitor {
            name: None,
            physical_width,
            physical_height,
            physical_position: position.into(),
            refresh_rate_millihertz: None,
            scale_factor: 2.0,
            video_modes: Vec::new(),
        }
    }

    fn windows(app: &mut App) -> Vec<(WindowPosition, UVec2, bool)> {
        app.update();
        let mut query = app.world_mut().query::<(&Window, Has<PrimaryWindow>)>();
        let all = query.iter(app.world());
        let mut all = Vec::from_iter(
            all.map(|(it, is_primary)| (it.position, it.physical_size(), is_primary)),
        );
        all.sort_by_key(|window| window.1.x);
        all
    }

    #[test]
    fn each_monitor_has_a_window_for_as_long_as_it_is_there() {
        let mut app = App::new();
        app.add_plugins((no_window_yet(), cover_monitors));
        app.world_mut().spawn(monitor([-1080, -420], [1080, 1920]));
        let main = app.world_mut().spawn((monitor([0, 0], [3840, 2160]), PrimaryMonitor)).id();
        let at = |x, y| WindowPosition::At(IVec2::new(x, y));
        let portrait = |is_primary| (at(-1080, -420), UVec2::new(1080, 1920), is_primary);
        assert_eq!(windows(&mut app), [portrait(false), (at(0, 0), UVec2::new(3840, 2160), true)]);
        app.world_mut().despawn(main);
        assert_eq!(windows(&mut app), [portrait(true)]);
    }
}
