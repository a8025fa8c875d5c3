//! Follows the ship over a ground: what its strips must hold, and how it is drawn.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{Ground, GroundMaterial, material::GroundUniform, mesh::Grid};
use crate::{
    bake::{Detail, StripWindow, Strips},
    bodies::{AtmosphereMaterial, Placement, materials::GlobeUniform},
    flight::{Lens, Track, smoothstep},
    frame::Viewport,
};

/// Relief grows in between these distances, in radii, while it is still under a pixel.
const RELIEF_FROM: [f64; 2] = [40.0, 20.0];
/// A texel of the finest level is this share of the long side of a pixel's footprint.
const TEXEL_SHARE: f64 = 0.8;
/// This is added to the cosine of the slant, by which a footprint at the horizon would be endless.
const LEAST_MU: f64 = 0.15;
/// A level is used over about this many radians of the view.
const LEVEL_SPAN_RAD: f64 = 1.2;
/// As the ground fills the frame, the picture is exposed as if the sun stood this high over it, up to a limit.
const EXPOSED_FOR_MU: f64 = 0.72;
const MOST_EXPOSURE: f64 = 2.1;

#[derive(QueryData)]
#[query_data(mutable)]
pub(in crate::bodies) struct Parts {
    entity: Entity,
    ground: &'static Ground,
    place: &'static Placement,
    strips: &'static Strips,
    detail: &'static Detail,
    material: &'static mut GroundMaterial,
    atmosphere: Option<&'static mut AtmosphereMaterial>,
}

/// Says which part of the strips the frame needs.
pub(in crate::bodies) fn aim_strips(
    ground: Single<(&Ground, &Placement, &mut Strips)>,
    viewport: Res<Viewport>,
) {
    let (Ground { track, .. }, place, mut strips) = ground.into_inner();
    let (longitude, distance) = track.ship(place.centre);
    let (focus, range, mu) = track.nearest_in_frame(place.centre, viewport.lens());
    let pixel_rad = 4.0 * viewport.lens_for(viewport.size).half.y / f64::from(viewport.size.y);
    // Before it has faded in, and once it has left the frame, the coarsest level will do.
    let outline = Lens::outline(place.centre, 1.0 + track.relief + track.lumps);
    let is_seen = place.fade > 0.0 && viewport.lens().shows(outline);
    let footprint = if is_seen { TEXEL_SHARE * pixel_rad * range / (mu + LEAST_MU) } else { 1.0 };
    let to_skyline = track.arc_to_skyline(distance);
    strips.window = StripWindow {
        focus,
        behind: track.share_behind(focus, place.centre, viewport.lens()),
        seen: longitude - to_skyline..longitude + to_skyline,
        finest: -footprint.log2(),
        columns: (LEVEL_SPAN_RAD / pixel_rad) as u32,
    };
}

/// This comes after the bake's slices are cut, since the strips may show what those hold.
pub(in crate::bodies) fn pose_ground(parts: Single<Parts>, mut commands: Commands) {
    let PartsItem { entity, ground, place, strips, detail, mut material, atmosphere } =
        parts.into_inner();
    let track = &ground.track;
    let (longitude, distance) = track.ship(place.centre);
    let presence = smoothstep(RELIEF_FROM[0], RELIEF_FROM[1], distance);
    let is_rugged = presence > 0.0 && track.relief > 0.0;
    let globe = GlobeUniform {
        sunlight: ground.light * exposure(track, place) as f32,
        fade: (place.fade * detail.presence) as f32,
        ..material.globe.placed(place)
    };
    let grid = if is_rugged { Grid::RUGGED } else { Grid::SMOOTH }.size;
    if material.ground.grid != grid.as_vec2() {
        let mesh = ground.meshes[usize::from(is_rugged)].clone();
        commands.entity(entity).insert(mesh.expect("ground with relief has a mesh for it"));
    }
    material.globe = globe;
    material.ground = GroundUniform {
        reach: strips.reach(),
        focus: strips.window.focus as f32,
        grid: grid.as_vec2(),
        longitude: longitude as f32,
        distance: distance as f32,
        finest_level: strips.shown() as f32,
        relief: (track.relief * presence) as f32,
        to_skyline: track.arc_to_skyline(distance) as f32,
        ..material.ground
    };
    if let Some(mut atmosphere) = atmosphere {
        atmosphere.surround(globe, place.centre);
    }
}

/// As a camera would, the picture is exposed for the ground in view once that fills it.
fn exposure(track: &Track, place: &Placement) -> f64 {
    let up = track.axes * Track::up_at(track.longitude_in_view(place.centre));
    let wanted = (EXPOSED_FOR_MU / (up.dot(place.sun).max(0.0) + 0.15)).clamp(1.0, MOST_EXPOSURE);
    let nearness = smoothstep(2.0, 1.2, place.centre.length()) * place.sun.length();
    1.0_f64.lerp(wanted, nearness)
}
