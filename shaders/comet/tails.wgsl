// The bake of a comet, in the plane of its orbit: dust in red, ions in green, and in blue a
// close-up of the jets round the nucleus. Each is the square root of a brightness.
//
// X runs away from the sun and Y back along the orbit, in lengths of the ion tail.

#define_import_path yonder::tails

#import yonder::math::{PI, opaque, gaussian, smooth_step}
#import yonder::noise::{fbm, random_triple}
#import yonder::orbit::{SHEET_CORNER, SHEET_SIZE, DUST_LENGTH, dust_lane, ion_width}

struct Tails {
    origin: vec3<f32>,
    bend: f32,
    // This is 1 if the ship passes beside the nucleus, and otherwise 0.
    is_near: f32,
}

@group(0) @binding(1) var<uniform> comet: Tails;

// Grains drift outwards and fall behind. The finest go furthest and make a sharp outer edge, and
// each day's outburst makes a stria.
fn dust(place: vec2<f32>, footprint: f32) -> f32 {
    let share = max(place.x, 0.0) / DUST_LENGTH;
    let lane = dust_lane(place.x, comet.bend);
    let across = (place.y - lane.x) / lane.y;
    let profile = gaussian((across - 0.3) / select(1.0, 0.5, across > 0.3));
    let bearing = (place.y + 0.9 * comet.bend * share * (1.0 - share)) / (share + 0.12);
    let striae = fbm(vec3(bearing * 9.0, share * 0.5, 0.0) + comet.origin, 1.5, 5, 0.62, 12.0 * footprint).x;
    let streamers = fbm(vec3(across * 0.8, share * 0.5, 3.0) + comet.origin, 1.6, 4, 0.55, 14.0 * footprint).x;
    let texture = exp(0.42 * striae * smooth_step(0.03, 0.6, share) + 0.14 * streamers);
    let light = profile * texture * 0.052 / (0.09 + share);
    return light * smooth_step(1.15, 0.25, share) * smooth_step(-0.04, 0.05, place.x);
}

// The solar wind carries ions straight out in thin rays, which kink and knot as it gusts.
fn ions(place: vec2<f32>, footprint: f32) -> f32 {
    let along = max(place.x, 0.0);
    let gusts = fbm(vec3(place * vec2(1.0, 2.5), 7.0) + comet.origin, 3.5, 4, 0.45, footprint).x;
    let across = (place.y + 0.009 * gusts * along) / ion_width(place.x);
    let rays = fbm(vec3(across, along * 0.9, 11.0) + comet.origin, 1.3, 5, 0.72, 30.0 * footprint).x;
    let knots = fbm(vec3(place * vec2(1.0, 5.0), 15.0) + comet.origin, 6.0, 5, 0.6, 5.0 * footprint).x;
    let profile = gaussian(across / 0.9) + 0.8 * gaussian(across / 0.22);
    let light = profile * exp(1.0 * rays + 0.6 * knots * sqrt(along)) * 0.035 / (0.16 + along);
    return light * smooth_step(1.05, 0.3, along) * smooth_step(0.0, 0.06, along);
}

// Jets leave the sunlit side, and sunlight sweeps them back.
fn jets(place: vec2<f32>, footprint: f32) -> f32 {
    let radius = length(place);
    let leaving = normalize(place - vec2(1.1 * radius * radius, 0.0) + 1e-5);
    let fans = fbm(vec3(leaving, 0.15 * radius) + comet.origin, 1.7, 5, 0.6, 4.0 * footprint).x;
    let sunlit = smooth_step(0.7, -0.5, leaving.x);
    return smooth_step(-0.3, 1.1, fans) * sunlit * 0.09 / (0.02 + radius) * smooth_step(0.95, 0.1, radius);
}

// From beside the nucleus they are straight, and fray into threads. Each leaves from its own part of the ground.
fn near_jets(place: vec2<f32>, footprint: f32) -> f32 {
    var light = 0.0;
    for (var i = 0; i < 7; i++) {
        let random = random_triple(comet.origin, i);
        let bearing = PI + 3.4 * (fract(0.618 * f32(i) + comet.origin.x) - 0.5);
        let offset = place - 0.07 * (random.yz - 0.5) - 0.02 * vec2(cos(bearing), sin(bearing));
        let leaving = normalize(offset);
        let aside = distance(leaving, vec2(cos(bearing), sin(bearing))) / mix(0.07, 0.4, random.x * random.x);
        let threads = fbm(vec3(leaving, 0.04 * length(offset) + f32(i)) + comet.origin, 6.0, 5, 0.66, 8.0 * footprint);
        light += exp(0.75 * threads.x - aside * aside) * mix(0.3, 1.0, random.y) / (1.0 + 2.0 * random.x);
    }
    let radius = length(place);
    let fan = 0.3 * smooth_step(0.5, -0.9, place.x / (radius + 0.01)) * exp(-9.0 * radius);
    return (light + fan) * 0.024 / (0.008 + radius * radius * 3.0 + 0.05 * radius) * smooth_step(0.95, 0.1, radius);
}

fn sheet(uv: vec2<f32>, face: u32, texel: f32) -> vec4<f32> {
    let place = SHEET_CORNER + uv * SHEET_SIZE;
    let footprint = texel * SHEET_SIZE.x;
    let edge = abs(uv * 2.0 - 1.0);
    var light = vec3(dust(place, footprint), ions(place, footprint), jets(uv * 2.0 - 1.0, 4.0 * texel));
    if opaque(comet.is_near, texel) > 0.0 {
        light.b = near_jets(uv * 2.0 - 1.0, 4.0 * texel);
    }
    return vec4(sqrt(light * smooth_step(0.98, 0.85, max(edge.x, edge.y))), 0.0);
}
