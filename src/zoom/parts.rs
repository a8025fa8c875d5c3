//! The parts of the zoom, and which of them the camera is waiting for.

use std::ops::{Range, RangeInclusive};

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    bake::{Detail, Job},
    rig::{Road, Scene},
};

/// A scene, or the backdrop that they share.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// The scene, unless it is the backdrop.
    pub scene: Option<Scene>,
    /// What it needs of the [`Library`](super::Library).
    pub files: &'static [&'static str],
    /// Spawns its entities as children of a root, and returns its bake. It fails if a file is bad.
    pub spawn: fn(&mut World, Entity) -> Option<Vec<Job>>,
}

impl Part {
    pub fn is_needed_at(&self, depth: f64) -> bool {
        match self.scene {
            Some(scene) => Scene::mounted_at(depth).any(|mounted| mounted == scene),
            None => depth < Scene::Room.depth(),
        }
    }

    /// Whether the camera needs it to be at `depth`, or to go any further.
    pub fn bars(&self, depth: f64) -> bool {
        (self.seen().start..=self.seen().end).contains(&depth)
    }

    pub fn seen(&self) -> Range<f64> {
        self.scene.map_or(-1.0..Scene::Campus.seen().end, Scene::seen)
    }

    pub fn title(&self) -> &'static str {
        self.scene.map_or("Sky", Scene::title)
    }
}

/// Every part that the scenes' modules have added.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct Parts(Vec<Part>);

/// The root of a scene's entities, or with no scene, of the backdrop's.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Visibility::Hidden)]
pub struct Mounted(pub Option<Scene>);

/// How much of each part's bake is on show.
#[derive(SystemParam)]
pub(super) struct Details<'w, 's>(Query<'w, 's, (&'static Mounted, &'static Detail)>);

impl Details<'_, '_> {
    /// That of `scene`, or with none, of the backdrop.
    pub fn of(&self, scene: impl Into<Option<Scene>>) -> Detail {
        let wanted = Mounted(scene.into());
        self.0.iter().find(|(mounted, _)| **mounted == wanted).map_or(Detail::NONE, |root| *root.1)
    }
}

/// What is missing, as of the last frame.
#[derive(Resource, Default)]
pub(super) struct Wants {
    /// The parts that are wanted and cannot be spawned yet.
    pub awaited: Vec<Part>,
    /// The awaited parts whose data has failed.
    pub failed: Vec<Part>,
    /// The landing that has all that it needs.
    pub cleared_to_land: Option<f64>,
    /// The depths at which each part that is not ready would show.
    pub shut: Vec<Range<f64>>,
}

impl Wants {
    /// The depths that a camera at `depth` can go to.
    pub fn open(&self, depth: f64) -> RangeInclusive<f64> {
        let below = self.shut.iter().filter(|seen| seen.start < depth).map(|seen| seen.end);
        let above = self.shut.iter().filter(|seen| seen.start >= depth).map(|seen| seen.start);
        below.fold(0.0, f64::max)..=above.fold(Scene::VOYAGE, f64::min)
    }

    pub fn road(&self, depth: f64, landing: Option<f64>) -> Road {
        Road { open: self.open(depth), can_land: landing == self.cleared_to_land }
    }
}
