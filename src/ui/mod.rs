//! Keys and on-screen controls, which turn input into [`Intent`](crate::moment::Intent)s.
//!
//! The interface has a camera of its own, laid over the scene's picture and switched off whenever
//! nothing of it shows.

mod bar;
mod icons;
mod keys;
mod overlay;
mod panels;
mod presence;
mod theme;

use bevy::{
    camera::CameraOutputMode, core_pipeline::tonemapping::Tonemapping, prelude::*,
    render::render_resource::BlendState,
};
use bevy_egui::{EguiGlobalSettings, EguiPlugin, PrimaryEguiContext};

/// The interface of a window.
pub struct UiPlugin {
    /// Whether the performance overlay shows from the start.
    pub overlay: bool,
}

impl Plugin for UiPlugin {
    fn build(&self, app: &mut App) {
        let egui = EguiGlobalSettings { auto_create_primary_context: false, enable_ime: false, ..default() };
        app.insert_resource(egui)
            .insert_resource(overlay::Overlay { is_shown: self.overlay })
            .add_plugins(EguiPlugin { bindless_mode_array_size: None, ..default() })
            .add_plugins((keys::plugin, presence::plugin, bar::plugin, panels::plugin, overlay::plugin))
            .add_systems(Startup, (spawn_camera, theme::apply).chain());
    }
}

fn spawn_camera(mut commands: Commands) {
    let camera = Camera {
        order: 1,
        clear_color: ClearColorConfig::Custom(Color::NONE),
        output_mode: CameraOutputMode::Write {
            blend_state: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            clear_color: ClearColorConfig::None,
        },
        ..default()
    };
    let roles = (IsDefaultUiCamera, PrimaryEguiContext);
    commands.spawn((Name::new("Interface"), Camera2d, camera, Msaa::Off, Tonemapping::None, roles));
}
