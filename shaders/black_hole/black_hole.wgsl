// Draws a Schwarzschild black hole and its disc (Luminet 1979).
//
// Lengths are in horizon radii.
//   b    a ray's impact parameter: by how much it would miss the centre if it went straight
//   phi  how far round the hole a ray has come since infinity
//
// A ray stays in one plane, so it meets the disc at two angles half a turn apart. The baked table
// gives 1 / radius there.

#import yonder::view::{PI, TAU, Proxy, rectangle, ray_through, pixel_angle}

struct BlackHole {
    // The disc's axes, with its pole as Y.
    disc_from_view: mat3x3<f32>,
    camera: vec3<f32>,
    fade: f32,
    colour: vec3<f32>,
    finest_level: f32,
    bounds: vec4<f32>,
    // Nominal seconds from the best view.
    seconds: f32,
}

@group(1) @binding(0) var<uniform> hole: BlackHole;
@group(1) @binding(1) var paths: texture_2d<f32>;
@group(1) @binding(2) var paths_sampler: sampler;
@group(1) @binding(3) var disc_sheet: texture_2d<f32>;
@group(1) @binding(4) var disc_sampler: sampler;

// Rays with less than this b fall in. The table's layout is explained in `bending.rs`.
const CRITICAL: f32 = 2.5980762;
const WIDEST: f32 = 11.0;
const LONGEST: f32 = 7.853982;
// The last stable orbit, and the outer edge of the disc.
const INNER: f32 = 3.0;
const OUTER: f32 = 10.0;
// Slow enough to be calm: the inner edge goes round in about a minute.
const ORBITS_PER_SECOND: f32 = 0.12;

const HAZE: f32 = 0.075;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Proxy {
    return rectangle(index, hole.bounds);
}

// The hottest gas is held back, as in a print, so that its streaks still show.
fn glow(heat: f32) -> vec3<f32> {
    let light = heat * heat * heat * 10.0;
    return pow(hole.colour, vec3(1.0 / (0.3 + 1.3 * heat * heat))) * light / (1.0 + 0.15 * light);
}

// The shift in frequency from gravity and from the gas's motion. The approaching side is bluer,
// and very much brighter.
fn shift(radius: f32, angular_momentum: f32) -> f32 {
    return sqrt(1.0 - 1.5 / radius) / (1.0 + 0.75 * sqrt(0.5 / (radius * radius * radius)) * angular_momentum);
}

// The light and opacity of the disc where a ray crosses its plane, in the direction `bearing`.
fn crossing(column: f32, phi: f32, bearing: f32, angular_momentum: f32) -> vec4<f32> {
    let inverse = textureSampleLevel(paths, paths_sampler, vec2(column, phi / LONGEST), 0.0).r;
    let radius = clamp(1.0 / max(inverse, 1e-3), INNER - 1.0, OUTER + 1.0);
    let across = (radius - INNER) / (OUTER - INNER);
    let blur = fwidth(across);
    let turned = ORBITS_PER_SECOND * hole.seconds * sqrt(0.5 / (radius * radius * radius));
    let level = max(log2(blur * f32(textureDimensions(disc_sheet).y) + 1e-3) - 0.7, hole.finest_level);
    let texel = textureSampleLevel(disc_sheet, disc_sampler, vec2(bearing / TAU + turned, across), level);
    let inside = saturate(0.5 + min(across, 1.0 - across) / (blur + 1e-4));
    let heat = pow(INNER / radius, 0.62) * shift(radius, angular_momentum) * 1.1;
    return vec4(glow(heat) * texel.r * texel.r, texel.g) * inside;
}

@fragment
fn fragment(in: Proxy) -> @location(0) vec4<f32> {
    let ray = hole.disc_from_view * ray_through(in.lens);
    let range = length(hole.camera);
    let outwards = hole.camera / range;
    let sideways = ray - outwards * dot(ray, outwards);
    let onwards = normalize(sideways + 1e-9);
    let b = range * length(sideways);
    let footprint = pixel_angle(in.lens) * range;

    let from_critical = (b - CRITICAL) / select(CRITICAL, WIDEST - CRITICAL, b > CRITICAL);
    let column = 0.5 + 0.5 * sign(from_critical) * sqrt(abs(from_critical));
    let so_far = atan2(length(sideways), -dot(ray, outwards));
    let further = atan2(abs(outwards.y), -onwards.y * sign(outwards.y));
    let meeting = outwards * cos(further) + onwards * sin(further);
    let bearing = atan2(meeting.z, meeting.x);
    let angular_momentum = b * cross(outwards, onwards).y;

    let first = crossing(column, so_far + further, bearing, angular_momentum);
    let second = crossing(column, so_far + further + PI, bearing + PI, angular_momentum);
    // All later images pile up in the photon ring, which is far thinner than a pixel.
    let ring_width = 0.012 + 0.6 * footprint;
    let off_ring = (b - CRITICAL - 0.02) / ring_width;
    let ring = glow(0.95 * shift(3.6, angular_momentum)) * exp(-off_ring * off_ring) * 0.004 / ring_width;
    let shadow = saturate(0.5 + (CRITICAL - b) / footprint);
    let behind = vec4(ring, shadow) * f32(so_far < 0.5 * PI);
    let picture = first + (1.0 - first.a) * (second + (1.0 - second.a) * behind);
    // Thin hot gas over the disc, and the glare of a lens, soften it.
    let from_plane = b * abs(onwards.y);
    let haze = glow(0.75 * shift(5.0, clamp(angular_momentum, -4.0, 4.0))) * HAZE * exp(-0.45 * abs(b - 4.0) - 0.22 * from_plane);
    let halo = haze * (1.0 - smoothstep(5.0, 8.8, b)) * smoothstep(1.4, 3.6, b) * (1.0 - smoothstep(1.0, 1.6, so_far));
    // A ray that leads straight away from the hole has a small b too, but meets nothing.
    return (picture * f32(b < WIDEST) * (1.0 - smoothstep(1.7, 2.2, so_far)) + vec4(halo, 0.0)) * hole.fade;
}
