//! The camera, the shape of its frame, and the fade from black.

use bevy::{
    prelude::*,
    render::{
        camera::CameraRenderGraph,
        extract_component::{ExtractComponent, ExtractComponentPlugin},
        extract_resource::{ExtractResource, ExtractResourcePlugin},
    },
};

use super::{Pipelines, Staging, passes::ScenePasses};
use crate::{
    flight::Lens,
    moment::{Activity, FrameSystems, Intent, Step},
};

const FADE_IN_S: f64 = 1.5;

/// The camera that draws the scene. It stays at the origin; a shell gives it a `RenderTarget`.
#[derive(Component, ExtractComponent, Clone, Default)]
#[require(Camera, Projection, Msaa::Off, CameraRenderGraph::new(ScenePasses))]
pub struct SceneCamera;

/// The lens of the scene camera's frame, or of the last one that had any size.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Deref)]
pub struct Viewport {
    #[deref]
    lens: Lens,
    /// Its size in pixels.
    pub size: UVec2,
}

/// How far the picture has faded in from black, from 0 to 1.
#[derive(Resource, ExtractResource, Clone, Copy, Debug, Default, PartialEq, Deref)]
pub struct Curtain(f64);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Viewport { lens: Lens::nominal(), size: UVec2::new(1920, 1080) })
        .init_resource::<Curtain>()
        .add_plugins((
            ExtractResourcePlugin::<Curtain>::default(),
            ExtractComponentPlugin::<SceneCamera>::default(),
        ))
        .add_systems(Update, measure_viewport.in_set(FrameSystems::Input))
        .add_systems(Update, raise_curtain.in_set(FrameSystems::Advance).run_if(Pipelines::ready));
}

fn measure_viewport(
    camera: Single<&Camera, With<SceneCamera>>,
    mut viewport: ResMut<Viewport>,
    mut activity: ResMut<Activity>,
) {
    if let Some(size) = camera.physical_target_size().filter(|size| size.min_element() > 0) {
        let is_resized = viewport
            .set_if_neq(Viewport { lens: Lens::new(f64::from(size.x) / f64::from(size.y)), size });
        if is_resized {
            activity.stir();
        }
    }
}

/// A new trip has a new sky, so it starts from black as the first one does, if it fills the window.
fn raise_curtain(
    mut intents: MessageReader<Intent>,
    step: Res<Step>,
    staging: Res<Staging>,
    mut curtain: ResMut<Curtain>,
) {
    let is_new_trip = intents.read().filter(|intent| **intent == Intent::NewTrip).count() > 0;
    let raised = if is_new_trip && staging.pinhole.is_none() {
        0.0
    } else {
        (curtain.0 + **step / FADE_IN_S).min(1.0)
    };
    curtain.set_if_neq(Curtain(raised));
}
