//! The controls and the cursor come with input, and go after a while without it.

use bevy::{
    prelude::*,
    window::{CursorOptions, PrimaryWindow, WindowEvent},
};
use bevy_egui::PrimaryEguiContext;

use super::{
    caption,
    overlay::Overlay,
    panels::{Panel, Toast},
};
use crate::{
    frame::Pipelines,
    moment::{FrameSystems, Step},
};

const IDLE_S: f64 = 3.0;
const FADE_IN_S: f64 = 0.15;
const FADE_OUT_S: f64 = 0.5;

/// How much of the controls shows.
#[derive(Resource, Default)]
pub(super) struct Presence {
    idle_s: f64,
    pub opacity: f32,
}

pub(super) fn plugin(app: &mut App) {
    let systems =
        (follow_input.run_if(Pipelines::ready), caption::is_shown.pipe(switch_camera)).chain();
    app.init_resource::<Presence>().add_systems(Update, systems.after(FrameSystems::Obey));
}

fn follow_input(
    mut events: MessageReader<WindowEvent>,
    step: Res<Step>,
    panel: Res<Panel>,
    mut presence: ResMut<Presence>,
    mut cursor: Single<&mut CursorOptions, With<PrimaryWindow>>,
) {
    use WindowEvent::{CursorMoved, KeyboardInput, MouseButtonInput, MouseWheel, TouchInput};
    let is_input = |event: &&WindowEvent| {
        matches!(
            event,
            CursorMoved(_) | KeyboardInput(_) | MouseButtonInput(_) | MouseWheel(_) | TouchInput(_)
        )
    };
    let is_in_use = events.read().filter(is_input).count() > 0 || *panel != Panel::Closed;
    presence.idle_s = if is_in_use { 0.0 } else { presence.idle_s + **step };

    let is_wanted = presence.idle_s < IDLE_S;
    let change = **step / if is_wanted { FADE_IN_S } else { -FADE_OUT_S };
    presence.opacity = (presence.opacity + change as f32).clamp(0.0, 1.0);
    if cursor.visible != is_wanted {
        cursor.visible = is_wanted;
    }
}

fn switch_camera(
    In(has_caption): In<bool>,
    mut camera: Single<&mut Camera, With<PrimaryEguiContext>>,
    presence: Res<Presence>,
    toast: Res<Toast>,
    overlay: Res<Overlay>,
) {
    camera.is_active =
        presence.opacity > 0.0 || toast.opacity() > 0.0 || overlay.is_shown || has_caption;
}
