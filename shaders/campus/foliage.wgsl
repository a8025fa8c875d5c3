// The bake of four crowns side by side: three oaks and a palm. Red and green hold the normal as the
// camera sees it, blue how open to the sky a leaf is, and alpha whether there is one.

#define_import_path yonder::foliage

#import yonder::math::smooth_step
#import yonder::noise::{fbm, random_triple}

// The number of square pictures in the map, which is therefore this many times as wide as it is high.
const CROWNS: f32 = 4.0;

// Where a corner (from -1 to 1) of a tree's quad is in the map. A palm's radius is negative.
fn crown_uv(tree: vec4<f32>, corner: vec2<f32>) -> vec2<f32> {
    let random = random_triple(tree.xyz, 0);
    let crown = select(floor(random.x * 2.99), 3.0, tree.w < 0.0);
    return vec2((crown + 0.5 + 0.5 * corner.x) / CROWNS, 0.5 - 0.5 * corner.y);
}

// A dome of leafy clumps, of which the nearest is kept.
fn oak(p: vec2<f32>, which: f32, footprint: f32) -> vec4<f32> {
    let leaves = fbm(vec3(p, which), 7.0, 4, 0.75, footprint);
    var front = vec4(0.0, 0.0, 0.0, -9.0);
    var cover = 0.0;
    for (var i = 0; i < 64; i++) {
        let random = random_triple(vec3(which), i);
        let out = normalize(random - vec3(0.5, 0.32, 0.1) + 1e-3) * vec3(0.72, 0.6, 0.7);
        let radius = 0.12 + 0.12 * fract(random.z * 37.0);
        let offset = (p - out.xy + vec2(0.0, 0.08)) / radius;
        let edge = 1.0 + 0.26 * leaves.x - length(offset);
        cover = max(cover, saturate(0.5 + edge * radius / (footprint + 0.004)));
        let depth = out.z + radius * sqrt(max(edge, 0.0)) + min(edge, 0.0) * 4.0;
        if depth > front.w {
            let tilt = 0.45 * clamp(offset, vec2(-1.0), vec2(1.0));
            front = vec4(tilt, 0.45 + 0.35 * saturate(edge) + 0.25 * offset.y, depth);
        }
    }
    let openness = saturate(front.z * (0.85 + 0.4 * p.y) * exp(0.4 * leaves.x));
    return vec4(0.5 + 0.45 * (front.xy + 0.6 * p + 0.012 * leaves.yz), openness, cover);
}

// Fronds that spring out in every direction and droop.
fn palm(p: vec2<f32>, footprint: f32) -> vec4<f32> {
    var sum = vec4(0.5, 0.5, 0.4, 0.0);
    for (var i = 0; i < 56; i++) {
        let random = random_triple(vec3(9.0), i);
        let angle = 2.4 * f32(i);
        let heading = vec2(cos(angle), sin(angle)) * mix(0.55, 0.92, random.x) + vec2(0.0, 0.22);
        var nearest = vec2(9.0, 0.0);
        for (var step = 0; step < 24; step++) {
            let along = (f32(step) + 0.5) / 24.0;
            let miss = distance(p, heading * along - vec2(0.0, 0.32 * along * along));
            nearest = select(nearest, vec2(miss, along), miss < nearest.x);
        }
        let width = 0.016 + 0.034 * sin(3.0 * nearest.y) * (0.75 + 0.25 * sin(150.0 * nearest.y));
        let cover = saturate(0.5 + (width - nearest.x) / (footprint + 0.004));
        let openness = (0.35 + 0.6 * nearest.y) * (0.6 + 0.4 * random.y + 0.25 * heading.y);
        sum = mix(sum, vec4(0.5 + 0.35 * heading, openness, 1.0), cover);
    }
    return sum;
}

fn crowns(uv: vec2<f32>, face: u32, texel: f32) -> vec4<f32> {
    let which = floor(uv.x * CROWNS);
    let p = vec2(fract(uv.x * CROWNS), 1.0 - uv.y) * 2.0 - 1.0;
    let footprint = 2.0 * CROWNS * texel;
    let crown = select(oak(p, which, footprint), palm(p, footprint), which == 3.0);
    return vec4(crown.rgb, crown.a * smooth_step(1.0, 0.96, max(abs(p.x), abs(p.y))));
}
