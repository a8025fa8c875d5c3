//! What the hosts share that open windows of their own, through `winit`.

use bevy::{a11y::AccessibilityPlugin, prelude::*, window::OnMonitor, winit::WinitPlugin};

#[cfg(target_os = "linux")]
use crate::shell::native::desktop::x11;
use crate::shell::{
    Builder,
    native::desktop::{pacing, sleep},
};

/// An app that draws the voyage, and lacks only windows and their cameras. Those are opened once the
/// monitors are known, which is when the event loop runs.
pub fn windowed_app(builder: Builder) -> App {
    let mut app = builder.live(Builder::no_window_yet(), plugin);
    app.add_plugins((sleep::plugin, pacing::follow_monitors));
    app
}

/// A window with Yonder's name, by which desktops find its icon and its rules.
pub fn named_window() -> Window {
    Window { title: "Yonder".into(), name: Some("yonder".into()), ..default() }
}

pub fn plugin(app: &mut App) {
    app.add_plugins((AccessibilityPlugin, WinitPlugin::default()))
        .add_observer(detach_from_monitor);
    #[cfg(target_os = "linux")]
    app.add_plugins(x11::plugin);
}

/// Bevy would close a window when the monitor that it is on is unplugged.
fn detach_from_monitor(added: On<Add, OnMonitor>, mut commands: Commands) {
    commands.entity(added.entity).try_remove::<OnMonitor>();
}
