//! The cameras, the shape of their frames, and the fade from black.

use bevy::{
    prelude::*,
    render::{
        camera::CameraRenderGraph,
        extract_component::{ExtractComponent, ExtractComponentPlugin},
        extract_resource::{ExtractResource, ExtractResourcePlugin},
    },
};

use super::schedule::SceneSchedule;
use crate::{
    flight::Lens,
    frame::{Compositing, Pipelines, Tier},
    moment::{Activity, FrameSystems, Intent, Step},
};

const FADE_S: f64 = 1.5;

/// A camera that draws the scene. It stays at the origin; a shell gives it a `RenderTarget`.
///
/// There may be several, such as one for each monitor. They share every bake and every pose.
#[derive(Component, ExtractComponent, Clone, Default)]
#[require(Camera, Projection, Msaa::Off, CameraRenderGraph::new(SceneSchedule))]
pub struct SceneCamera {
    /// Whether it shows the middle of the largest camera's voyage, and not a view of its own shape.
    /// That is what it does in the zoom, where the room's monitor can have only one shape.
    pub is_cropped: bool,
    /// Whether it draws at its full size whatever the tier.
    pub is_sharp: bool,
}

impl SceneCamera {
    /// What it sees of the voyage, in a frame of `size`.
    pub(super) fn lens(&self, size: UVec2, viewport: &Viewport) -> Lens {
        match self.is_cropped {
            true => Lens::fitting(viewport.size).cropped_to(size),
            false => Lens::fitting(size),
        }
    }

    pub(super) fn drawn_size(&self, size: UVec2, tier: &Tier) -> UVec2 {
        if self.is_sharp { size } else { tier.scaled(size) }
    }
}

/// The cameras' frames, as of when one last had any size.
#[derive(Resource, ExtractResource, Clone, Copy, Debug, PartialEq, Deref)]
pub struct Viewport {
    /// A lens that shows all that any of them does.
    #[deref]
    lens: Lens,
    /// The size in pixels of the largest.
    pub size: UVec2,
}

/// The fade of the whole picture.
#[derive(Resource, ExtractResource, Clone, Copy, Debug, Default, PartialEq, Deref)]
pub struct Fade {
    /// From 0, black, to 1.
    #[deref]
    level: f64,
    /// Set to fade to black. The next new trip raises it again.
    pub is_fading_out: bool,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Viewport { lens: Lens::nominal(), size: UVec2::new(1920, 1080) })
        .init_resource::<Fade>()
        .add_plugins((
            ExtractResourcePlugin::<Fade>::default(),
            ExtractResourcePlugin::<Viewport>::default(),
            ExtractComponentPlugin::<SceneCamera>::default(),
        ))
        .add_systems(Update, measure_viewport.in_set(FrameSystems::Input))
        .add_systems(Update, move_fade.in_set(FrameSystems::Advance).run_if(Pipelines::ready));
}

fn measure_viewport(
    cameras: Query<(&Camera, &SceneCamera)>,
    mut viewport: ResMut<Viewport>,
    mut activity: ResMut<Activity>,
) {
    let frames = cameras.iter().filter_map(|(camera, scene)| {
        Some((camera.physical_target_size().filter(|size| size.min_element() > 0)?, scene))
    });
    let sizes = frames.clone().map(|(size, _)| size);
    let Some(size) = sizes.max_by_key(|size| (size.element_product(), size.x)) else { return };
    let largest = Viewport { lens: Lens::fitting(size), size };
    let halves = frames.map(|(size, scene)| scene.lens(size, &largest).half);
    let half = halves.fold(largest.half, |widest, half| widest.max(half));
    if viewport.set_if_neq(Viewport { lens: Lens { half }, size }) {
        activity.request_frame();
    }
}

/// A new trip has a new sky, so it starts from black as the first one does, if it fills the window.
fn move_fade(
    mut intents: MessageReader<Intent>,
    step: Res<Step>,
    compositing: Res<Compositing>,
    mut fade: ResMut<Fade>,
) {
    let is_new_trip = intents.read().filter(|intent| **intent == Intent::NewTrip).count() > 0;
    let is_fading_out = fade.is_fading_out && !is_new_trip;
    let level = match is_new_trip && compositing.pinhole.is_none() {
        true => 0.0,
        false => fade.level + **step / if is_fading_out { -FADE_S } else { FADE_S },
    };
    fade.set_if_neq(Fade { level: level.clamp(0.0, 1.0), is_fading_out });
}
