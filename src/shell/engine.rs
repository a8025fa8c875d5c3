//! The parts of Bevy that Yonder uses.
//!
//! `DefaultPlugins` would add sprites, 2D meshes and lights, which weigh on the download and idle
//! in every frame, and a render thread, which the main world has too little work to repay.

use bevy::{
    app::{PanicHandlerPlugin, PluginGroupBuilder, TaskPoolPlugin},
    camera::CameraPlugin,
    core_pipeline::CorePipelinePlugin,
    diagnostic::{DiagnosticsPlugin, FrameCountPlugin},
    image::TextureAtlasPlugin,
    input::InputPlugin,
    log::{Level, LogPlugin},
    mesh::MeshPlugin,
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        settings::{PowerPreference, WgpuSettings},
    },
    sprite_render::{SpriteAssetEvents, extract_sprite_events},
    text::TextPlugin,
    time::TimePlugin,
    ui_render::UiRenderPlugin,
};

/// Starts the process's logger. What drivers and the engine say while they probe the machine is not
/// the viewer's concern, so that is left out.
pub(super) fn start_logging() {
    let filter = "arboard=error,winit=error,bevy_winit=error,wgpu=error,wgpu_hal=off,bevy_render=error,bevy_core_pipeline=error";
    // In a browser this sends panics to the console.
    PanicHandlerPlugin.build(&mut App::empty());
    LogPlugin { level: Level::WARN, filter: filter.into(), ..default() }.build(&mut App::empty());
}

/// The GPU to ask for: the quiet one, unless `WGPU_POWER_PREF` says otherwise.
pub fn gpu_settings() -> WgpuSettings {
    let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::LowPower);
    WgpuSettings { power_preference, ..default() }
}

/// Enough of Bevy to draw the picture. `connect` attaches the window before the renderer looks for it.
pub(super) fn renderer(
    windows: WindowPlugin,
    connect: impl Plugin,
    render: RenderPlugin,
) -> PluginGroupBuilder {
    PluginGroupBuilder::start::<DefaultPlugins>()
        .add(TaskPoolPlugin::default())
        .add(FrameCountPlugin)
        .add(TimePlugin)
        .add(TransformPlugin)
        .add(windows)
        .add(AssetPlugin::default())
        .add(connect)
        .add(render)
        .add(ImagePlugin::default())
        .add(MeshPlugin)
        .add(CameraPlugin)
        .add(CorePipelinePlugin)
}

/// The rest of Bevy that a window's interface needs.
pub(super) fn interface(app: &mut App) {
    app.add_plugins((DiagnosticsPlugin, InputPlugin, TextureAtlasPlugin))
        .add_plugins((TextPlugin, bevy::ui::UiPlugin, UiRenderPlugin))
        .insert_resource(ClearColor(Color::BLACK))
        // Bevy's UI borrows this one piece of the sprite renderer.
        .sub_app_mut(RenderApp)
        .init_resource::<SpriteAssetEvents>()
        .add_systems(ExtractSchedule, extract_sprite_events);
}
