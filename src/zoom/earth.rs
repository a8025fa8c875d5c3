//! Scene 2: Earth, turned and lit for the date. It is drawn as the voyage's planets are.

use bevy::prelude::*;

use super::{
    Library, PoseScenes, ZoomView,
    parts::{Details, Part, Parts},
    solar::{EARTH_ARRIVES, EARTH_SIZE},
};
use crate::{
    astro::{AU_KM, EARTH_RADIUS_KM},
    bake::Job,
    bodies::{Placement, spawn_earth},
    flight::smoothstep,
    frame::Distance,
    moment::Labels,
    rig::Scene,
};

const FILES: [&str; 3] = ["earth-day.jpg", "earth-lights.jpg", "earth-clouds.jpg"];

#[derive(Component)]
struct Earth;

pub(super) fn plugin(app: &mut App) {
    app.world_mut().resource_mut::<Parts>().push(Part {
        scene: Some(Scene::Earth),
        files: &FILES,
        spawn: spawn_earth_scene,
    });
    app.add_systems(Update, pose_earth.in_set(PoseScenes));
}

fn spawn_earth_scene(world: &mut World, root: Entity) -> Option<Vec<Job>> {
    let [day, lights, clouds] = FILES.map(|name| Library::picture(world, name));
    let (globe, jobs) = spawn_earth(world, [day?, lights?, clouds?]);
    world.entity_mut(globe).insert((Earth, ChildOf(root)));
    Some(jobs)
}

fn pose_earth(
    view: Res<ZoomView>,
    earth: Single<(&mut Placement, &mut Distance), With<Earth>>,
    details: Details,
    mut labels: ResMut<Labels>,
) {
    let (mut placement, mut distance) = earth.into_inner();
    let [_, earth, campus, ..] = view.rig.anchors;
    if let Some(placed) =
        view.globe(earth.position, EARTH_RADIUS_KM / AU_KM, EARTH_SIZE, earth.orientation)
    {
        let fade = smoothstep(EARTH_ARRIVES[0], EARTH_ARRIVES[1], view.depth);
        *placement =
            Placement { fade, finest_level: details.of(Scene::Earth).finest_level, ..placed };
    }
    distance.0 = earth.position.distance(view.pose(Scene::Solar).position) as f32;
    let opacity = smoothstep(1.93, 2.0, view.depth) * smoothstep(2.75, 2.65, view.depth);
    labels.extend(view.label("Stanford", Scene::Earth, campus.position, opacity, None));
}
