// Draws a Schwarzschild black hole and its disc (Luminet 1979).
//
// Lengths are in horizon radii.
//   b    a ray's impact parameter: by how much it would miss the centre if it went straight
//   phi  how far round the hole a ray has come since infinity
//
// A ray stays in one plane, so it meets the disc at two angles half a turn apart. The baked table
// gives 1 / radius there.

#import yonder::view::{Proxy, rectangle, ray_through, pixel_angle}
#import yonder::math::{PI, TAU, gaussian}
#import yonder::accretion::{DISC_INNER, DISC_OUTER}

struct BlackHole {
    // The disc's axes, with its pole as Y.
    disc_from_view: mat3x3<f32>,
    camera: vec3<f32>,
    fade: f32,
    colour: vec3<f32>,
    finest_level: f32,
    bounds: vec4<f32>,
    // The time since the best view, in seconds at the nominal pace.
    seconds: f32,
}

@group(1) @binding(0) var<uniform> hole: BlackHole;
@group(1) @binding(1) var paths: texture_2d<f32>;
@group(1) @binding(2) var paths_sampler: sampler;
@group(1) @binding(3) var disc_sheet: texture_2d<f32>;
@group(1) @binding(4) var disc_sampler: sampler;

// Rays with less than this b fall in.
const CRITICAL: f32 = 2.5980762;
// The greatest b and phi in the table, whose layout is explained in `bending.rs`.
const WIDEST: f32 = 11.0;
const LONGEST: f32 = 7.853982;

// The rest are by eye. The disc turns slowly enough to be calm: its inner edge goes round in about a minute.
const ORBITS_PER_SECOND: f32 = 0.12;
// The share of the true Doppler effect that is shown.
const DOPPLER_SHARE: f32 = 0.75;
// The temperature falls as this power of the radius. In a real thin disc it is 3/4.
const COOLING: f32 = 0.62;
// The brightness of the glow round the disc.
const HAZE: f32 = 0.075;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Proxy {
    return rectangle(index, hole.bounds);
}

// The light of gas at the temperature `heat`, which is about 1 at the inner edge. It is by eye, and not Planck's law:
// hotter gas is whiter, and the hottest is held back, as in a print, so that its streaks still show.
fn thermal_glow(heat: f32) -> vec3<f32> {
    let light = heat * heat * heat * 10.0;
    return pow(hole.colour, vec3(1.0 / (0.3 + 1.3 * heat * heat))) * light / (1.0 + 0.15 * light);
}

// Kepler's third law: the angular velocity of a circular orbit.
fn keplerian_rate(radius: f32) -> f32 {
    return sqrt(0.5 / (radius * radius * radius));
}

// The rate of a clock on a circular orbit, which gravity and its own speed both slow.
fn time_dilation(radius: f32) -> f32 {
    return sqrt(1.0 - 1.5 / radius);
}

// The redshift factor: the frequency seen over the frequency sent, for a ray with `angular_momentum` about the pole.
// The divisor is the Doppler effect, which makes the approaching side bluer and very much brighter.
fn redshift_factor(radius: f32, angular_momentum: f32) -> f32 {
    return time_dilation(radius) / (1.0 + DOPPLER_SHARE * keplerian_rate(radius) * angular_momentum);
}

// The photon ring, where all images after the second pile up. It is far thinner than a pixel, so it is drawn as a
// Gaussian that keeps its light. Its brightness is by eye.
fn photon_ring(b: f32, angular_momentum: f32, footprint: f32) -> vec3<f32> {
    let width = 0.012 + 0.6 * footprint;
    let light = thermal_glow(0.95 * redshift_factor(3.6, angular_momentum));
    return light * gaussian((b - CRITICAL - 0.02) / width) * 0.004 / width;
}

// Thin hot gas over the disc, and the glare of a lens, soften the picture. This is all by eye.
fn halo(b: f32, from_plane: f32, angular_momentum: f32) -> vec3<f32> {
    let light = thermal_glow(0.75 * redshift_factor(5.0, clamp(angular_momentum, -4.0, 4.0)));
    let haze = light * HAZE * exp(-0.45 * abs(b - 4.0) - 0.22 * from_plane);
    return haze * (1.0 - smoothstep(5.0, 8.8, b)) * smoothstep(1.4, 3.6, b);
}

// The light and opacity of the disc where a ray crosses its plane, in the direction `bearing`.
fn crossing(column: f32, phi: f32, bearing: f32, angular_momentum: f32) -> vec4<f32> {
    let inverse = textureSampleLevel(paths, paths_sampler, vec2(column, phi / LONGEST), 0.0).r;
    let radius = clamp(1.0 / max(inverse, 1e-3), DISC_INNER - 1.0, DISC_OUTER + 1.0);
    let across = (radius - DISC_INNER) / (DISC_OUTER - DISC_INNER);
    let blur = fwidth(across);
    let turned = ORBITS_PER_SECOND * hole.seconds * keplerian_rate(radius);
    let level = max(log2(blur * f32(textureDimensions(disc_sheet).y) + 1e-3) - 0.7, hole.finest_level);
    let texel = textureSampleLevel(disc_sheet, disc_sampler, vec2(bearing / TAU + turned, across), level);
    let inside = saturate(0.5 + min(across, 1.0 - across) / (blur + 1e-4));
    let heat = pow(DISC_INNER / radius, COOLING) * redshift_factor(radius, angular_momentum) * 1.1;
    return vec4(thermal_glow(heat) * texel.r * texel.r, texel.g) * inside;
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
    // These are phi at the camera, and how much more it takes to reach the plane of the disc.
    let so_far = atan2(length(sideways), -dot(ray, outwards));
    let further = atan2(abs(outwards.y), -onwards.y * sign(outwards.y));
    let meeting = outwards * cos(further) + onwards * sin(further);
    let bearing = atan2(meeting.z, meeting.x);
    let angular_momentum = b * cross(outwards, onwards).y;

    let first = crossing(column, so_far + further, bearing, angular_momentum);
    let second = crossing(column, so_far + further + PI, bearing + PI, angular_momentum);
    let ring = photon_ring(b, angular_momentum, footprint);
    let shadow = saturate(0.5 + (CRITICAL - b) / footprint);
    let behind = vec4(ring, shadow) * f32(so_far < 0.5 * PI);
    let picture = first + (1.0 - first.a) * (second + (1.0 - second.a) * behind);
    let glow = halo(b, b * abs(onwards.y), angular_momentum) * (1.0 - smoothstep(1.0, 1.6, so_far));
    // A ray that leads straight away from the hole has a small b too, but meets nothing.
    return (picture * f32(b < WIDEST) * (1.0 - smoothstep(1.7, 2.2, so_far)) + vec4(glow, 0.0)) * hole.fade;
}
