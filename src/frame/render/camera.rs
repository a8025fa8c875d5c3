//! The cameras and the shape of their frames.

use bevy::{
    ecs::schedule::ScheduleLabel,
    prelude::*,
    render::{
        camera::CameraRenderGraph,
        extract_component::{ExtractComponent, ExtractComponentPlugin},
        extract_resource::{ExtractResource, ExtractResourcePlugin},
    },
};

use crate::{
    flight::Lens,
    frame::quality::Tier,
    moment::{Activity, FrameSystems},
};

/// The render schedule that a [`MainCamera`] runs in place of `Core3d`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct DrawSchedule;

/// A camera that draws the voyage or the zoom. It stays at the origin; a shell gives it a `RenderTarget`.
///
/// There may be several, such as one for each monitor. They share every bake and every pose.
#[derive(Component, ExtractComponent, Clone, Default)]
#[require(Camera, Projection, Msaa::Off, CameraRenderGraph::new(DrawSchedule))]
pub struct MainCamera {
    /// Whether it shows the middle of the largest camera's voyage, and not a view of its own shape.
    /// That is what it does in the zoom, where the room's monitor can have only one shape.
    pub is_cropped: bool,
    /// Whether it draws at its full size whatever the tier.
    pub is_sharp: bool,
}

impl MainCamera {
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

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Viewport { lens: Lens::nominal(), size: UVec2::new(1920, 1080) })
        .add_plugins((
            ExtractResourcePlugin::<Viewport>::default(),
            ExtractComponentPlugin::<MainCamera>::default(),
        ))
        .add_systems(Update, measure_viewport.in_set(FrameSystems::Input));
}

fn measure_viewport(
    cameras: Query<(&Camera, &MainCamera)>,
    mut viewport: ResMut<Viewport>,
    mut activity: ResMut<Activity>,
) {
    let frames = cameras.iter().filter_map(|(camera, main)| {
        Some((camera.physical_target_size().filter(|size| size.min_element() > 0)?, main))
    });
    let sizes = frames.clone().map(|(size, _)| size);
    let Some(size) = sizes.max_by_key(|size| (size.element_product(), size.x)) else { return };
    let largest = Viewport { lens: Lens::fitting(size), size };
    let halves = frames.map(|(size, main)| main.lens(size, &largest).half);
    let half = halves.fold(largest.half, |widest, half| widest.max(half));
    if viewport.set_if_neq(Viewport { lens: Lens { half }, size }) {
        activity.request_frame();
    }
}
