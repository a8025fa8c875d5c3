// The patterns on the things in the room. `blur` is a pixel's width in metres.

#define_import_path yonder::patterns

#import yonder::math::{gaussian, smooth_step}
#import yonder::noise::{simplex, hash_cell, unpack_triple}
#import yonder::block::{FINISH_RUG, FINISH_SPINE, FINISH_POSTER, FINISH_KEYS}

// The share of a pixel that ruled lines cover. They lie within `half_width` of each whole multiple of `pitch`.
fn rule(x: f32, pitch: f32, half_width: f32, blur: f32) -> f32 {
    let off = abs(fract(x / pitch + 0.5) - 0.5) * pitch;
    return saturate((half_width - off) / blur + 0.5) * min(1.0, 2.0 * half_width / blur);
}

// The brightness of wood whose grain runs along X.
fn grain(p: vec3<f32>, blur: f32) -> f32 {
    let rings = 14.0 * simplex(p * vec3(0.7, 7.0, 7.0)).x;
    return 1.0 + 0.1 * sin(rings) * smooth_step(0.03, 0.008, blur) + 0.012 * rings;
}

fn floorboards(place: vec3<f32>, blur: f32) -> vec3<f32> {
    let board = unpack_triple(hash_cell(vec3(floor(place.x / 0.11), 0.0, 0.0)));
    let joints = max(rule(place.x, 0.11, 0.0015, blur), rule(place.z + 1.1 * board.x, 1.1, 0.0015, blur));
    let colour = vec3(0.27, 0.15, 0.07) * (0.75 + 0.5 * board.y);
    return colour * grain(place.zyx + 9.0 * board, blur) * (1.0 - 0.7 * joints);
}

// A ringed planet over a dusk sky, in flat inks.
fn poster(paper: vec3<f32>, p: vec2<f32>, blur: f32) -> vec3<f32> {
    let sky = mix(vec3(0.55, 0.16, 0.07), vec3(0.015, 0.035, 0.09), smooth_step(-0.3, 0.12, p.y));
    let q = mat2x2(0.94, -0.34, 0.34, 0.94) * (p - vec2(0.0, 0.07));
    let globe = saturate((0.105 - length(q)) / blur);
    let off_ring = abs(length(q * vec2(1.0, 3.6)) - 0.17);
    let ring = saturate((0.022 - off_ring) / (2.0 * blur)) * (1.0 - globe * step(0.0, q.y));
    let day_side = 0.35 + 0.65 * smooth_step(0.1, -0.04, q.x);
    let planet = vec3(0.8, 0.55, 0.25) * (0.85 + 0.15 * sin(q.y * 130.0)) * day_side;
    let hills = saturate((-0.2 + 0.02 * sin(p.x * 19.0) + 0.012 * sin(p.x * 47.0) - p.y) / blur);
    let picture = mix(mix(mix(sky, planet, globe), paper, ring), vec3(0.02, 0.015, 0.025), hills);
    return mix(picture, paper, saturate(max(abs(p.x) - 0.22, abs(p.y - 0.015) - 0.3) / blur));
}

// Wood whose grain runs along the block. `p` is measured from the block's middle, and `half` is half of its size.
fn timber(colour: vec3<f32>, p: vec3<f32>, half: vec3<f32>, blur: f32) -> vec3<f32> {
    return colour * grain(select(p, p.yxz, half.y > 1.5 * half.x) + colour + 3.0 * half, blur);
}

fn weave(colour: vec3<f32>, p: vec3<f32>) -> vec3<f32> {
    return colour * (1.0 + 0.13 * simplex(p * vec3(5.0, 9.0, 11.0)).x);
}

// The colour of a block whose finish has the number `finish`. `corner` runs from -1 to 1 over the block, and `half` is
// half of its size.
fn pattern(finish: i32, colour: vec3<f32>, corner: vec3<f32>, half: vec3<f32>, blur: f32) -> vec3<f32> {
    let p = corner * half;
    switch finish {
        case FINISH_RUG: {
            let border = min(half.x - abs(p.x), half.z - abs(p.z));
            let diamonds = rule(abs(fract(p.x / 0.3) - 0.5) + abs(fract(p.z / 0.3) - 0.5), 0.33, 0.035, 4.0 * blur);
            let bands = select(diamonds, rule(border, 0.06, 0.012, blur), border < 0.16);
            return mix(0.6 * colour, vec3(0.5, 0.4, 0.26), 0.7 * bands);
        }
        case FINISH_SPINE: {
            let title = 0.6 * gaussian((corner.y - 0.25) / 0.2) * smooth_step(0.5, 0.3, abs(corner.x));
            let gilt = gaussian((abs(corner.y) - 0.75) / 0.04) + title;
            let binding = mix(colour, vec3(0.7, 0.55, 0.28), 0.7 * gilt * step(0.99, corner.z));
            let is_pages = corner.y > 0.99 && abs(corner.x) < 0.8;
            return select(binding, vec3(0.7, 0.65, 0.52), is_pages);
        }
        case FINISH_POSTER: { return poster(colour, p.xy, blur); }
        case FINISH_KEYS: {
            let row = floor(p.z / 0.022 + 0.5);
            let off_space_bar = f32(row < 2.0 || abs(p.x) > 0.07);
            let between_keys = rule(p.x + 0.008 * row, 0.022, 0.002, blur) * off_space_bar;
            let gaps = max(rule(p.z + 0.011, 0.022, 0.002, blur), between_keys);
            let on_top = 0.65 * gaps * step(0.99, corner.y);
            return colour * (1.0 - on_top * step(abs(corner.x), 0.96) * step(abs(corner.z), 0.92));
        }
        default: { return colour; }
    }
}
