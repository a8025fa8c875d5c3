//! Turns the plan of the campus into one mesh.

use bevy::{math::vec3, prelude::*};

use super::builder::{Builder, Finish, ellipse, outline};
use crate::rig::{
    WINDOW,
    site::{Building, COURT, OVAL, Site, Style, TOWER, WAYS},
};

const OVERHANG: f32 = 0.9;
/// The widths and heights of an arcade's bays and of a hall's.
const ARCADE_BAY: Vec2 = Vec2::new(4.4, 5.0);
const HALL_BAY: Vec2 = Vec2::new(3.4, 3.6);
/// What lies on the ground is stacked in steps of this height, so that depth can tell it apart.
const COURSE: f32 = 0.07;

pub fn build(site: &Site) -> Builder {
    let mut mesh = Builder::default();
    site.lanes.iter().for_each(|lane| mesh.face(Finish::Asphalt, &outline(*lane, 0.0)));
    pave(&mut mesh);
    for palm in site.trees.iter().filter(|tree| tree.is_palm) {
        let [foot, top] = [(0.5, 0.0), (0.36, palm.crown.z)]
            .map(|(radius, z)| ellipse(palm.crown.xy(), Vec2::splat(radius), z, 6));
        mesh.loft(Finish::Timber, &foot, &top, None);
    }
    for oak in site.trees.iter().filter(|tree| !tree.is_palm && tree.crown.xy().length() < 520.0) {
        let [foot, top] = [0.0, 0.6 * oak.crown.z]
            .map(|z| ellipse(oak.crown.xy(), Vec2::splat(0.07 * oak.radius), z, 3));
        mesh.loft(Finish::Timber, &foot, &top, None);
    }
    belfry(&mut mesh);
    for (index, building) in site.buildings.iter().enumerate() {
        mesh.tint = (0.618 * (index / 2) as f32).fract();
        walls(&mut mesh, building);
        roof(&mut mesh, building);
    }
    // The room's window is see-through, so it comes last.
    let (window, half) = (WINDOW.0.as_vec3(), WINDOW.1.as_vec2());
    mesh.face(
        Finish::Pane,
        &upright(Rect::from_center_half_size(window.xz(), half), window.y - 0.2),
    );
    mesh
}

fn pave(mesh: &mut Builder) {
    let mut lay =
        |finish, plan: Rect, courses: f32| mesh.face(finish, &outline(plan, courses * COURSE));
    lay(Finish::Lawn, Rect::new(-160.0, -130.0, 158.0, 196.0), 1.0);
    lay(Finish::Lawn, Rect::new(-335.0, -408.0, -222.0, -372.0), 1.0);
    for (index, way) in WAYS.into_iter().enumerate() {
        lay(
            if index == 0 { Finish::Asphalt } else { Finish::Paving },
            way,
            2.0 + (index % 2) as f32,
        );
    }
    for path in [
        COURT,
        Rect::new(-5.0, 45.0, 3.0, 158.0),
        Rect::new(-5.0, 170.0, 3.0, 186.0),
        Rect::new(-144.0, 129.0, -5.0, 136.0),
        Rect::new(3.0, 129.0, 141.0, 136.0),
        Rect::new(-280.5, -408.0, -277.0, -372.0),
    ] {
        lay(Finish::Paving, path, 2.0);
    }
    let (centre, half) = (OVAL.center(), OVAL.half_size());
    lay(Finish::Paving, Rect::from_center_half_size(centre, half.with_x(1.3)), 7.0);
    lay(Finish::Paving, Rect::from_center_half_size(centre, half.with_y(1.3)), 7.0);
    let discs = [
        (Finish::Paving, half + 15.0, 4.0),
        (Finish::Asphalt, half + 12.0, 5.0),
        (Finish::Lawn, half, 6.0),
        (Finish::Paving, Vec2::splat(15.0), 8.0),
        (Finish::Lawn, Vec2::splat(12.5), 9.0),
        (Finish::Flowers, Vec2::splat(9.0), 10.0),
    ];
    for (finish, radii, courses) in discs {
        mesh.face(finish, &ellipse(centre, radii, courses * COURSE, 72));
    }
    for bed in
        [-66.0, -38.0, 36.0, 64.0].into_iter().flat_map(|x| [-8.0, 22.0].map(|y| Vec2::new(x, y)))
    {
        mesh.face(Finish::Lawn, &ellipse(bed, Vec2::splat(7.5), 3.0 * COURSE, 20));
    }
    let round_the_oval = ellipse(centre, half + 14.0, 0.0, 26);
    let along_the_mall = (-14..15).map(|index| vec3(24.0 * index as f32, 171.0, 0.0));
    for foot in round_the_oval.into_iter().chain(along_the_mall) {
        mesh.block(Finish::Timber, foot - 0.08, foot + vec3(0.08, 0.08, 4.0));
        mesh.block(Finish::Lamp, foot + vec3(-0.25, -0.25, 4.0), foot + vec3(0.25, 0.25, 4.6));
    }
}

/// The corners of a face that looks north, given as its extent in X and Z.
fn upright(face: Rect, y: f32) -> [Vec3; 4] {
    let [a, b, c, d] = outline(face, y).map(Vec3::xzy);
    [b, a, d, c]
}

fn walls(mesh: &mut Builder, &Building { plan, eaves, ridge, style }: &Building) {
    let (finish, bay) = match style {
        Style::Arcade | Style::Nave => {
            (Finish::Arcade, ARCADE_BAY.with_y(eaves / (eaves / ARCADE_BAY.y).round()))
        }
        Style::Hall | Style::Dormitory => {
            (Finish::Hall, HALL_BAY.with_y(eaves / (eaves / HALL_BAY.y).round()))
        }
        Style::Shaft => (Finish::Shaft, Vec2::new(plan.width(), eaves)),
    };
    let [low, high] = [0.0, eaves].map(|height| outline(plan, height));
    let has_front = matches!(style, Style::Nave | Style::Dormitory);
    for side in (0..4).filter(|side| *side != 2 || !has_front) {
        let next = (side + 1) % 4;
        let width = low[side].distance(low[next]);
        let cell = bay.with_x(width / (width / bay.x).round().max(1.0));
        mesh.patterned(finish, &[low[side], low[next], high[next], high[side]], cell);
    }
    match style {
        Style::Nave => {
            let peak = high[2].midpoint(high[3]).with_z(ridge + 0.6);
            mesh.patterned(
                Finish::Mosaic,
                &[low[2], low[3], high[3], peak, high[2]],
                Vec2::new(plan.width(), ridge),
            );
        }
        Style::Dormitory => dormitory_front(mesh, plan, eaves),
        _ => {}
    }
}

/// A hipped roof, or for the church, one that runs out to a gable.
fn roof(mesh: &mut Builder, &Building { plan, eaves, ridge, style }: &Building) {
    let edge = plan.inflate(if style == Style::Shaft { 0.4 } else { OVERHANG });
    let mut crest = edge.inflate(0.1 - edge.half_size().min_element());
    let mut edge = edge;
    if style == Style::Nave {
        (crest.max.y, edge.max.y) = (plan.max.y - 0.1, plan.max.y - 0.1);
    }
    let [soffit, fascia, gutter] = [(plan, eaves - 0.25), (edge, eaves - 0.2), (edge, eaves)]
        .map(|(plan, z)| outline(plan, z));
    mesh.loft(Finish::Timber, &soffit, &fascia, None);
    mesh.loft(Finish::Timber, &fascia, &gutter, None);
    mesh.loft(
        if style == Style::Shaft { Finish::Stone } else { Finish::Tiles },
        &gutter,
        &outline(crest, ridge),
        None,
    );
    mesh.face(Finish::Tiles, &outline(crest, ridge));
}

/// The top of Hoover Tower: an arcaded deck, an octagon with pinnacles, a tiled dome and a lantern.
fn belfry(mesh: &mut Builder) {
    let (centre, top) = TOWER;
    let ring =
        |radius: f32, height: f32, sides| ellipse(centre, Vec2::splat(radius), height, sides);
    mesh.loft(Finish::Arcade, &ring(9.4, 65.0, 4), &ring(9.4, 70.5, 4), Some(Vec2::new(4.4, 5.5)));
    mesh.face(Finish::Stone, &ring(9.4, 70.5, 4));
    mesh.loft(Finish::Arcade, &ring(6.2, 70.5, 8), &ring(6.2, 77.5, 8), Some(Vec2::new(4.7, 7.0)));
    mesh.face(Finish::Stone, &ring(6.2, 77.5, 8));
    let dome = |step: u32| {
        let (sin, cos) = (0.24 * step as f32).sin_cos();
        ring(5.4 * cos, 77.5 + 5.8 * sin, 16)
    };
    (0..6).for_each(|step| mesh.loft(Finish::Tiles, &dome(step), &dome(step + 1), None));
    let corners = ring(9.6, 0.0, 4).into_iter().map(|corner| (corner.xy(), 65.0, 73.5));
    for (at, foot, tip) in corners.chain([(centre, 83.0, top)]) {
        let [base, shoulder, point] = [(1.1, foot), (1.1, tip - 2.0), (0.05, tip)]
            .map(|(radius, z)| ellipse(at, Vec2::splat(radius), z, 8));
        mesh.loft(Finish::Stone, &base, &shoulder, None);
        mesh.loft(Finish::Stone, &shoulder, &point, None);
    }
}

/// A wall of recessed casements with sills and shutters. One stands open, and has no glass.
fn dormitory_front(mesh: &mut Builder, plan: Rect, eaves: f32) {
    let (window, half, y) = (WINDOW.0.as_vec3(), WINDOW.1.as_vec2(), plan.max.y);
    for (column, storey) in
        (-21..=12).flat_map(|column| (-1..=1).map(move |storey| (column, storey)))
    {
        let centre = window.xz() + Vec2::new(3.35 * column as f32, 3.4 * storey as f32);
        let hole = Rect::from_center_half_size(centre, half);
        let panel = Rect::new(
            if column == -21 { plan.min.x } else { centre.x - 1.675 },
            if storey == -1 { 0.0 } else { centre.y - 1.7 },
            if column == 12 { plan.max.x } else { centre.x + 1.675 },
            if storey == 1 { eaves } else { centre.y + 1.7 },
        );
        mesh.tint = (0.618 * (column * 3 + storey + 70) as f32).fract();
        mesh.loft(Finish::Stucco, &upright(panel, y), &upright(hole, y), None);
        mesh.loft(Finish::Stucco, &upright(hole, y), &upright(hole, y - 0.3), None);
        let at = |x: f32, out: f32, z: f32| vec3(centre.x + x, y + out, centre.y + z);
        mesh.block(
            Finish::Stone,
            at(-half.x - 0.12, -0.1, -half.y - 0.1),
            at(half.x + 0.12, 0.12, 0.01 - half.y),
        );
        for side in [-1.0, 1.0] {
            mesh.block(
                Finish::Timber,
                at(side * (half.x + 0.04), 0.0, -half.y),
                at(side * (half.x + 0.56), 0.05, half.y),
            );
            mesh.block(
                Finish::Timber,
                at(side * half.x, -0.2, -half.y),
                at(side * (half.x - 0.05), -0.12, half.y),
            );
            mesh.block(
                Finish::Timber,
                at(-half.x, -0.2, side * half.y),
                at(half.x, -0.125, side * (half.y - 0.05)),
            );
        }
        if (column, storey) != (0, 0) {
            mesh.patterned(Finish::Glass, &upright(hole, y - 0.17), 2.0 * half);
        }
    }
}
