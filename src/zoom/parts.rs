//! Spawns the scenes that the depth needs, drops the rest, and says how far the camera may go.

use std::ops::{Range, RangeInclusive};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Almanac, Library, Zoom};
use crate::{
    astro::Ephemeris,
    bake::{Bake, Detail, Job},
    frame::{Pipelines, shown},
    moment::{FrameSystems, Moment},
    rig::{Road, Scene},
};

const EPHEMERIS: &str = "ephemeris.bin";

/// A scene, or the backdrop that they share.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// The scene, unless it is the backdrop.
    pub scene: Option<Scene>,
    /// What it needs of the [`Library`].
    pub files: &'static [&'static str],
    /// Spawns its entities as children of a root, and returns its bake. It fails if a file is bad.
    pub spawn: fn(&mut World, Entity) -> Option<Vec<Job>>,
}

impl Part {
    fn is_needed_at(&self, depth: f64) -> bool {
        match self.scene {
            Some(scene) => Scene::mounted_at(depth).any(|mounted| mounted == scene),
            None => depth < Scene::Room.depth(),
        }
    }

    /// Whether the camera needs it to be at `depth`, or to go any further.
    pub fn bars(&self, depth: f64) -> bool {
        (self.seen().start..=self.seen().end).contains(&depth)
    }

    fn seen(&self) -> Range<f64> {
        self.scene.map_or(-1.0..Scene::Campus.seen().end, Scene::seen)
    }

    pub fn title(&self) -> &'static str {
        self.scene.map_or("Sky", Scene::title)
    }
}

/// Every part.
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
    /// Those of them whose data has failed.
    pub failed: Vec<Part>,
    /// The landing that has all that it needs.
    cleared_to_land: Option<f64>,
    /// The depths at which each part that is not ready would show.
    shut: Vec<Range<f64>>,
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

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Parts>()
        .init_resource::<Library>()
        .init_resource::<Wants>()
        .add_systems(Update, (mount_parts, show_parts).chain().in_set(FrameSystems::Mount));
}

fn mount_parts(world: &mut World, roots: &mut QueryState<(Entity, &Mounted)>) {
    let (depth, landing) = (world.resource::<Moment>().depth, world.resource::<Zoom>().landing());
    let (mut files, mut wants) = (Vec::new(), Wants { cleared_to_land: landing, ..default() });
    for index in 0..world.resource::<Parts>().len() {
        let part = world.resource::<Parts>()[index];
        let root = roots.iter(world).find(|(_, mounted)| mounted.0 == part.scene);
        let is_needed = part.is_needed_at(depth);
        match root {
            Some((root, _)) if !is_needed => world.entity_mut(root).despawn(),
            None if is_needed || landing.is_some_and(|landing| part.is_needed_at(landing)) => {
                files.extend(fetch(world, part, is_needed, &mut wants));
            }
            _ => {}
        }
    }
    world.resource_mut::<Library>().want_only(&files);
    *world.resource_mut() = wants;
}

/// Spawns `part` if it is needed now and can be. If not, this notes why in `wants`, and returns the
/// files to have ready.
fn fetch(world: &mut World, part: Part, is_needed: bool, wants: &mut Wants) -> Vec<&'static str> {
    let mut files = part.files.to_vec();
    files.extend((!world.contains_resource::<Almanac>()).then_some(EPHEMERIS));
    let has_data = files.iter().all(|name| world.resource::<Library>().has(name));
    if !(world.resource::<Pipelines>().prepare_zoom() && has_data) {
        wants.awaited.push(part);
        wants.cleared_to_land.take_if(|landing| part.bars(*landing));
    } else if is_needed {
        if spawn(world, &part).is_some() {
            return Vec::new();
        }
        files.iter().for_each(|name| world.resource_mut::<Library>().mark_failed(name));
    }
    if files.iter().any(|name| world.resource::<Library>().has_failed(name)) {
        wants.failed.push(part);
    }
    files
}

fn spawn(world: &mut World, part: &Part) -> Option<()> {
    if !world.contains_resource::<Almanac>() {
        let ephemeris = Ephemeris::read(&Library::bytes(world, EPHEMERIS)?)?;
        world.insert_resource(Almanac(ephemeris));
    }
    let root = world.spawn((Name::new(part.title()), Mounted(part.scene))).id();
    match (part.spawn)(world, root) {
        Some(jobs) => Some(_ = world.entity_mut(root).insert(Bake::new(jobs))),
        None => {
            world.despawn(root);
            None
        }
    }
}

/// A part shows once the coarse level of its bake is whole, and only then may the camera come.
fn show_parts(
    mut roots: Query<(&Mounted, &mut Visibility, &mut Bake, &Detail)>,
    (parts, moment): (Res<Parts>, Res<Moment>),
    mut wants: ResMut<Wants>,
) {
    for part in parts.iter() {
        let (seen, mut is_ready) = (part.seen(), false);
        if let Some((_, mut visibility, mut bake, detail)) =
            roots.iter_mut().find(|root| root.0.0 == part.scene)
        {
            // The room is drawn all the way in, so that the last seam is a real one.
            let is_seen = seen.start < moment.depth
                && (moment.depth < seen.end || part.scene == Some(Scene::Room));
            is_ready = detail.presence > 0.0;
            visibility.set_if_neq(shown(is_seen && is_ready));
            bake.deadline_s = if is_seen { 0.0 } else { f64::INFINITY };
        }
        if !is_ready {
            wants.shut.push(seen);
        }
    }
}
