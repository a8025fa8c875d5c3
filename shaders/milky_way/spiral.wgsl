// The bake of the Milky Way's thin disc, seen from the north: its light, and in alpha its dust.
//
// Lengths are in kiloparsecs from the centre, with the Sun at (-8.2, 0). Two great arms spring from
// the ends of the bar, with two lesser ones between them and the Orion spur by the Sun.

#define_import_path yonder::spiral

#import yonder::math::{gaussian, smooth_step}
#import yonder::noise::{fbm, hash_cell, unpack_triple, hash_bits}

// The middle of the map, and its half-width.
@group(0) @binding(1) var<uniform> extent: vec4<f32>;

const OLD_STARS: vec3<f32> = vec3(1.0, 0.76, 0.52);
const YOUNG_STARS: vec3<f32> = vec3(0.42, 0.62, 1.0);
const HYDROGEN: vec3<f32> = vec3(1.0, 0.26, 0.42);
const REDDENING: vec3<f32> = vec3(0.72, 1.0, 1.35);
const BAR_ANGLE: f32 = 2.65;
const BAR_LENGTH: f32 = 4.2;
// The tangent of the arms' pitch.
const PITCH: f32 = 0.23;

fn turned(p: vec2<f32>, angle: f32) -> vec2<f32> {
    return vec2(p.x * cos(angle) - p.y * sin(angle), p.x * sin(angle) + p.y * cos(angle));
}

// This is 1 along each of a pair of opposite arms, and falls away over `width` radians of `phase`.
fn arms(phase: f32, width: f32) -> f32 {
    return exp((cos(2.0 * phase) - 1.0) / (2.0 * width * width));
}

// A spot in some of the cells of a grid. It keeps its light where it is smaller than a texel.
fn spots(p: vec2<f32>, frequency: f32, odds: f32, size: f32, footprint: f32) -> f32 {
    let grid = turned(p, frequency) * frequency;
    let bits = hash_cell(vec3(floor(grid), frequency));
    let random = unpack_triple(bits);
    let own = size * mix(0.4, 1.0, random.z);
    let blurred = own + 0.6 * footprint * frequency;
    let light = own * own / (blurred * blurred) * gaussian(distance(fract(grid), 0.25 + 0.5 * random.xy) / blurred);
    return light * saturate((odds - unpack_triple(hash_bits(bits)).x) * 8.0) * smooth_step(0.25, 0.14, blurred);
}

fn disc(uv: vec2<f32>, face: u32, texel: f32) -> vec4<f32> {
    let p = extent.xy + (uv * 2.0 - 1.0) * extent.z;
    let footprint = 2.0 * extent.z * texel;
    let radius = length(p);
    let winding = log(max(radius, 0.3) / BAR_LENGTH) / PITCH;
    // The disc turns faster further in, which draws every cloud out along the arms.
    let sheared = vec3(turned(p, -0.3 * winding), 0.0);
    let broad = fbm(vec3(p, 3.0), 0.16, 4, 0.55, footprint).x;
    let clumps = fbm(mix(sheared, vec3(p, 0.0), 0.45) + 9.0, 0.55, 9, 0.72, footprint).x;
    let wisps = fbm(mix(sheared, vec3(p, 0.0), 0.15) + 0.14 * clumps, 0.6, 9, 0.7, 1.3 * footprint).x;
    let phase = atan2(p.y, p.x) - BAR_ANGLE - winding + 0.2 * broad + 0.07 * clumps;

    let reach = smooth_step(2.6, 4.6, radius) * smooth_step(17.0, 10.0, radius + 1.5 * broad);
    let spur = gaussian((radius - 8.35 + 0.2 * p.y + 0.15 * clumps) / 0.35) * gaussian(p.y / 3.2) * step(p.x, 0.0);
    let lesser_arms = 0.6 * arms(phase + 1.57, 0.23) * smooth_step(4.0, 6.5, radius);
    let crest = (arms(phase, 0.32) + lesser_arms + 0.45 * spur) * reach;
    let in_bar = turned(p, -BAR_ANGLE);
    let bar = exp(-pow(length(in_bar / vec2(3.7, 1.15)), 1.8));

    let old = (1.2 * exp(-radius / 2.9) * (0.55 + 1.3 * arms(phase, 0.45) * reach) + 0.6 * bar) * exp(0.1 * clumps);
    let young = (crest * exp(0.75 * clumps) + 0.09 * exp(0.9 * clumps) * reach) * 0.95 * exp(-radius / 8.5);
    let nurseries = crest * smooth_step(-0.3, 0.7, clumps);
    let ragged = p + 0.035 * vec2(wisps, clumps);
    let knots = spots(ragged, 1.5, 1.5 * nurseries, 0.12, footprint)
        + spots(ragged, 3.3, 1.1 * nurseries, 0.13, footprint)
        + spots(ragged, 11.0, 0.4 * nurseries, 0.12, footprint);
    // Clusters stay points in the sharper map too.
    let point = 0.9 * footprint;
    let clusters = spots(p, 3.1, crest + 0.06, 3.1 * point, footprint)
        + 0.6 * spots(p, 6.9, crest + 0.1, 5.0 * point, footprint)
        + 0.5 * spots(p, 23.0, crest + 0.2, 14.0 * point, footprint);

    // Dust piles up on the inner edge of each arm, and along the leading edges of the bar.
    let arm_lanes = (arms(phase - 0.2, 0.13) + 0.6 * arms(phase + 1.4, 0.11) + 0.3 * spur) * reach;
    let off_bar_lane = in_bar.y + sign(in_bar.x) * (0.75 - 0.045 * in_bar.x * in_bar.x) + 0.15 * wisps;
    let bar_lanes = 0.8 * gaussian(off_bar_lane / 0.2)
        * smooth_step(0.2, 1.2, abs(in_bar.x)) * smooth_step(4.6, 3.0, radius);
    let clouds = 1.5 * (arm_lanes + bar_lanes) * exp(1.2 * wisps) + 0.22 * exp(1.9 * wisps);
    let dust = clouds * smooth_step(0.3, 2.2, radius) * smooth_step(16.0, 6.0, radius);
    let stars = (OLD_STARS * old + YOUNG_STARS * young) * (0.12 + 0.88 * exp(-dust * REDDENING));
    let nebulae = 1.7 * HYDROGEN * knots * exp(1.1 * fbm(vec3(p, 7.0), 9.0, 4, 0.8, footprint).x);
    let cluster_light = 3.0 * mix(YOUNG_STARS, vec3(1.0), 0.4) * clusters;
    let colour = stars + (nebulae + cluster_light) * exp(-0.35 * dust - radius / 14.0);
    return vec4(sqrt(0.6 * colour * smooth_step(17.3, 11.5, radius)), 1.0 - exp(-dust));
}
