// The patterns on the things in the room. `blur` is a pixel's width in metres.

#define_import_path yonder::patterns

#import yonder::noise::{simplex, hash_cell, unpack_triple, gaussian, smooth_step}

// 1 within `half_width` of a whole multiple of `pitch`.
fn rule(x: f32, pitch: f32, half_width: f32, blur: f32) -> f32 {
    let off = abs(fract(x / pitch + 0.5) - 0.5) * pitch;
    return saturate((half_width - off) / blur + 0.5) * min(1.0, 2.0 * half_width / blur);
}

// Grain that runs along X.
fn grain(p: vec3<f32>, blur: f32) -> f32 {
    let rings = 14.0 * simplex(p * vec3(0.7, 7.0, 7.0)).x;
    return 1.0 + 0.1 * sin(rings) * smooth_step(0.03, 0.008, blur) + 0.012 * rings;
}

fn floorboards(place: vec3<f32>, blur: f32) -> vec3<f32> {
    let board = unpack_triple(hash_cell(vec3(floor(place.x / 0.11), 0.0, 0.0)));
    let joints = max(rule(place.x, 0.11, 0.0015, blur), rule(place.z + 1.1 * board.x, 1.1, 0.0015, blur));
    return vec3(0.27, 0.15, 0.07) * (0.75 + 0.5 * board.y) * grain(place.zyx + 9.0 * board, blur) * (1.0 - 0.7 * joints);
}

// A ringed planet over a dusk sky, in flat inks.
fn poster(paper: vec3<f32>, p: vec2<f32>, blur: f32) -> vec3<f32> {
    let sky = mix(vec3(0.55, 0.16, 0.07), vec3(0.015, 0.035, 0.09), smooth_step(-0.3, 0.12, p.y));
    let q = mat2x2(0.94, -0.34, 0.34, 0.94) * (p - vec2(0.0, 0.07));
    let globe = saturate((0.105 - length(q)) / blur);
    let ring = saturate((0.022 - abs(length(q * vec2(1.0, 3.6)) - 0.17)) / (2.0 * blur)) * (1.0 - globe * step(0.0, q.y));
    let planet = vec3(0.8, 0.55, 0.25) * (0.85 + 0.15 * sin(q.y * 130.0)) * (0.35 + 0.65 * smooth_step(0.1, -0.04, q.x));
    let hills = saturate((-0.2 + 0.02 * sin(p.x * 19.0) + 0.012 * sin(p.x * 47.0) - p.y) / blur);
    let picture = mix(mix(mix(sky, planet, globe), paper, ring), vec3(0.02, 0.015, 0.025), hills);
    return mix(picture, paper, saturate(max(abs(p.x) - 0.22, abs(p.y - 0.015) - 0.3) / blur));
}

// `p` is measured from the middle of a block of `half` its size.
fn timber(colour: vec3<f32>, p: vec3<f32>, half: vec3<f32>, blur: f32) -> vec3<f32> {
    return colour * grain(select(p, p.yxz, half.y > 1.5 * half.x) + colour + 3.0 * half, blur);
}

fn weave(colour: vec3<f32>, p: vec3<f32>) -> vec3<f32> {
    return colour * (1.0 + 0.13 * simplex(p * vec3(5.0, 9.0, 11.0)).x);
}

// `finish` is a `Finish` of `block.rs`, and `corner` runs from -1 to 1 over a block of `half` its size.
fn pattern(finish: i32, colour: vec3<f32>, corner: vec3<f32>, half: vec3<f32>, blur: f32) -> vec3<f32> {
    let p = corner * half;
    switch finish {
        case 4: {
            let border = min(half.x - abs(p.x), half.z - abs(p.z));
            let diamonds = rule(abs(fract(p.x / 0.3) - 0.5) + abs(fract(p.z / 0.3) - 0.5), 0.33, 0.035, 4.0 * blur);
            let bands = select(diamonds, rule(border, 0.06, 0.012, blur), border < 0.16);
            return mix(0.6 * colour, vec3(0.5, 0.4, 0.26), 0.7 * bands);
        }
        case 5: {
            let gilt = gaussian((abs(corner.y) - 0.75) / 0.04) + 0.6 * gaussian((corner.y - 0.25) / 0.2) * smooth_step(0.5, 0.3, abs(corner.x));
            return select(mix(colour, vec3(0.7, 0.55, 0.28), 0.7 * gilt * step(0.99, corner.z)), vec3(0.7, 0.65, 0.52), corner.y > 0.99 && abs(corner.x) < 0.8);
        }
        case 6: { return poster(colour, p.xy, blur); }
        case 7: {
            let row = floor(p.z / 0.022 + 0.5);
            let gaps = max(rule(p.z + 0.011, 0.022, 0.002, blur), rule(p.x + 0.008 * row, 0.022, 0.002, blur) * f32(row < 2.0 || abs(p.x) > 0.07));
            return colour * (1.0 - 0.65 * gaps * step(0.99, corner.y) * step(abs(corner.x), 0.96) * step(abs(corner.z), 0.92));
        }
        default: { return colour; }
    }
}
