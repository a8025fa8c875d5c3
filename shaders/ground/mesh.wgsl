// The mesh that ground is drawn on: rings round the point below the ship, out to the skyline.
//
// Lengths are in the body's radii, and vectors in the track's axes. The mesh travels with the ship. Heights are read
// from texels wider than its cells, so the ground does not ripple as the vertices slide over it.

#define_import_path yonder::ground_mesh

#import yonder::math::{PI, opaque}
#import yonder::strips::{finest_held, strips_at}
#import yonder::ground_texel::{height_of, lumps_at}

struct Ground {
    view_from_track: mat3x3<f32>,
    // This is as `lumps_at` takes it.
    lumps: vec4<f32>,
    // These two are as `finest_held` takes them.
    reach: vec3<f32>,
    focus: f32,
    // The columns and rings of the mesh.
    grid: vec2<f32>,
    // Where the ship is along the track, and its distance from the body's centre.
    longitude: f32,
    distance: f32,
    // The finest level of the strips that may be shown.
    finest_level: f32,
    // How far the ground may be above or below its mean. It is 0 for smooth ground.
    relief: f32,
    // The angle round the body from below the ship to the outermost ring.
    to_skyline: f32,
    // How far the ground darkens towards the limb, as deep gas does.
    limb_darkening: f32,
}

@group(1) @binding(1) var<uniform> ground: Ground;
@group(1) @binding(2) var strips: texture_2d_array<f32>;
@group(1) @binding(3) var strip_sampler: sampler;

// Heights come from texels that are this many cells of the mesh wide.
const HEIGHT_TEXEL_CELLS: f32 = 0.55;

// One column of the mesh.
struct Spoke {
    // The cosine and sine of its bearing from the heading, and the angle to the next.
    bearing: vec2<f32>,
    width: f32,
}

// One vertex of the mesh.
struct Point {
    up: vec3<f32>,
    // Its place on the strips.
    place: vec2<f32>,
    from_camera: vec3<f32>,
}

fn nadir_up() -> vec3<f32> {
    return vec3(0.0, cos(ground.longitude), sin(ground.longitude));
}

// The column at `turn`, from -1 to 1. As the ship comes down, the columns crowd ahead of it.
fn spoke_at(turn: f32) -> Spoke {
    let crowding = 0.6 * smoothstep(-0.9, -0.45, ground.longitude);
    let sixth = turn * turn * turn * turn * turn * turn;
    let angle = PI * turn * mix(1.0, sixth, crowding);
    return Spoke(vec2(cos(angle), sin(angle)), 2.0 * PI / ground.grid.x * mix(1.0, 7.0 * sixth, crowding));
}

// The width of the finest texel that may be read at `place`.
fn finest_texel(place: vec2<f32>) -> f32 {
    return max(finest_held(place, ground.focus, ground.reach), exp2(-ground.finest_level));
}

fn point_at(spoke: Spoke, ring: f32) -> Point {
    // The rings crowd below the ship, where a step along the ground is a large angle in the view.
    let share = ring / ground.grid.y;
    let arc = ground.to_skyline * share * (0.7 + 0.3 * share);
    let local = vec3(sin(arc) * spoke.bearing.y, cos(arc), sin(arc) * spoke.bearing.x);
    let nadir = nadir_up();
    let up = vec3(local.x, local.y * nadir.y - local.z * nadir.z, local.y * nadir.z + local.z * nadir.y);
    let place = vec2(local.x, ground.longitude + atan2(local.z, local.y));

    var radius = 1.0;
    if opaque(ground.relief, spoke.width) > 0.0 {
        let cell = max(ground.to_skyline * (0.7 + 0.6 * share) / ground.grid.y, sin(arc) * spoke.width);
        let texel = max(HEIGHT_TEXEL_CELLS * cell, finest_texel(place));
        let width = f32(textureDimensions(strips).x);
        radius += ground.relief * height_of(strips_at(strips, strip_sampler, width, place, texel, 1.0));
    }
    if opaque(ground.lumps.w, spoke.width) > 0.0 {
        radius += lumps_at(up, ground.lumps).x;
    }
    return Point(up, place, up * radius - nadir * ground.distance);
}

// The sine of the angle between the line of sight and the ground at `point`, or 0 where that faces away. `next` is the
// vertex beyond it.
fn slant_at(ring: f32, point: Point, next: Point) -> f32 {
    let ray = normalize(point.from_camera);
    let onwards = normalize(next.from_camera - point.from_camera);
    let across = onwards - ray * dot(onwards, ray);
    let rugged = length(across) * step(0.0, dot(across, point.up) + step(ring, 2.0));
    return select(saturate(-dot(ray, point.up)), rugged, ground.relief > 0.0);
}

// The outermost and the innermost of the rings that may be on the skyline.
fn skyline_rings() -> vec2<f32> {
    return ground.grid.y * vec2(1.0, select(1.0, 0.26, ground.relief + ground.lumps.w > 0.0));
}

// Of a column's vertices between two `rings`, the one that stands highest against the sky.
fn highest_point(spoke: Spoke, rings: vec2<f32>) -> Point {
    var highest = Point();
    var greatest_rise = -2.0;
    var ring = rings.x;
    loop {
        let point = point_at(spoke, ring);
        let rise = dot(normalize(point.from_camera), nadir_up());
        if rise > greatest_rise {
            highest = point;
            greatest_rise = rise;
        }
        ring -= 1.0;
        if ring < rings.y { break; }
    }
    return highest;
}
