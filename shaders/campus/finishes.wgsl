// The patterns on the faces of the campus's mesh. `uv` counts bays and storeys on walls, and metres
// elsewhere; `blur` is a pixel's width in the same units.

#define_import_path yonder::finishes

#import yonder::noise::{simplex, hash_cell, unpack_triple, smooth_step}

// A face's colour, how much of it mirrors the sky, and how much lamplight it gives at night.
struct Finish {
    colour: vec3<f32>,
    glass: f32,
    glow: f32,
}

const SANDSTONE: vec3<f32> = vec3(0.5, 0.36, 0.19);
const STUCCO: vec3<f32> = vec3(0.56, 0.46, 0.32);
const TILE: vec3<f32> = vec3(0.2, 0.058, 0.03);
const SHADE: vec3<f32> = vec3(0.045, 0.028, 0.016);

// The share of the pixel inside a shape, from the distance outside it. A shape too fine to draw
// comes to its `mean`.
fn inside(distance: f32, blur: f32, mean: f32) -> f32 {
    return mix(saturate(0.5 - distance / blur), mean, smooth_step(0.25, 0.8, blur));
}

fn rectangle(p: vec2<f32>, half: vec2<f32>) -> f32 {
    return max(abs(p.x) - half.x, abs(p.y) - half.y);
}

// A round-headed opening whose head is centred on the origin.
fn arch(p: vec2<f32>, radius: f32) -> f32 {
    return length(vec2(p.x, max(p.y, 0.0))) - radius;
}

fn cell_random(cell: vec2<f32>, salt: f32) -> vec3<f32> {
    return unpack_triple(hash_cell(vec3(floor(cell), floor(salt * 999.0))));
}

// Blocks or tiles of slightly different shades, in staggered rows.
fn coursed(metres: vec2<f32>, size: vec2<f32>, blur: f32) -> f32 {
    let row = metres / size;
    return 1.0 + (cell_random(row + vec2(0.5 * floor(row.y), 0.0), 0.0).x - 0.5) * 0.36 * smooth_step(size.x, 0.3 * size.y, blur);
}

fn with_window(wall: Finish, share: f32, uv: vec2<f32>, salt: f32) -> Finish {
    let room = cell_random(uv, salt);
    return Finish(mix(wall.colour, 0.5 * SHADE, share), share, mix(wall.glow, step(0.62, room.x) * (0.25 + room.y), share));
}

fn arcade(stone: vec3<f32>, uv: vec2<f32>, blur: f32, salt: f32) -> Finish {
    let p = fract(uv) - 0.5;
    let cornice = 1.0 + 0.25 * inside(0.43 - p.y, blur, 0.07);
    if uv.y < 1.0 {
        let edge = arch(p + vec2(0.0, 0.07), 0.36);
        let opening = inside(edge, blur, 0.5);
        let rim = 1.0 + 0.22 * inside(edge - 0.08, blur, 0.6);
        return Finish(mix(stone * rim * cornice, mix(0.3 * stone, SHADE, saturate(1.6 * uv.y)), opening), 0.0, mix(0.06, 0.28 + 0.5 * uv.y, opening));
    }
    let pair = vec2(abs(p.x) - 0.17, p.y - 0.1);
    return with_window(Finish(stone * cornice, 0.0, 0.05 / uv.y), inside(max(arch(pair, 0.115), -0.3 - p.y), blur, 0.2), uv, salt);
}

// The church's front, where `uv` runs from 0 to 1: three doors, a great window, and a golden gable.
fn mosaic(stone: vec3<f32>, uv: vec2<f32>, blur: f32, metres: vec2<f32>) -> Finish {
    let x = abs(uv.x - 0.5);
    let figures = smooth_step(0.74, 0.6, uv.y + 0.05 * simplex(vec3(metres * 0.7, 0.0)).x) * smooth_step(0.52, 0.56, uv.y);
    let robes = mix(vec3(0.1, 0.2, 0.25), vec3(0.4, 0.14, 0.08), smooth_step(-0.4, 0.4, simplex(vec3(metres * vec2(0.9, 0.3), 4.0)).x));
    let picture = inside(max(0.52 - uv.y, uv.y + 0.7 * x - 0.97), blur, 0.3) * inside(x - 0.45, blur, 1.0);
    let wall = mix(stone, mix(vec3(0.75, 0.5, 0.12), robes, 0.8 * figures), picture);
    let doors = inside(arch(vec2(abs(x - 0.115) - 0.115 * sign(x - 0.115) * sign(x - 0.115), uv.y - 0.11), 0.085), blur, 0.1);
    let windows = inside(max(min(arch(vec2(x, uv.y - 0.43), 0.12), arch(vec2(x - 0.26, uv.y - 0.38), 0.05)), 0.28 - uv.y), blur, 0.1);
    return Finish(mix(wall, SHADE, max(doors, windows)), 0.4 * windows, 0.16 + 0.25 * picture + 0.5 * max(doors, windows));
}

// `kind` is a `Finish` of `builder.rs`.
fn finish_of(kind: i32, uv: vec2<f32>, cell: vec2<f32>, blur: f32, place: vec3<f32>, tint: f32) -> Finish {
    let metres = uv * cell;
    let blur_m = blur * cell.x;
    let weather = 1.0 + 0.09 * simplex(place * vec3(0.11, 0.11, 0.2)).x;
    let stone = SANDSTONE * weather * coursed(metres, vec2(0.9, 0.45), blur_m);
    let stucco = mix(STUCCO, SANDSTONE, tint) * weather;
    let p = fract(uv) - 0.5;
    switch kind {
        case 0: { return arcade(stone, uv, blur, tint); }
        case 1: { return with_window(Finish(stucco, 0.0, 0.02 / (0.6 + uv.y)), inside(rectangle(p, vec2(0.2, 0.24)), blur, 0.19), uv, tint); }
        case 2: {
            // Three tall recesses, with a slit for each floor of the stacks.
            let bay = vec2(abs(abs(p.x) - 0.11) - 0.11, uv.y - 0.93);
            let recess = inside(max(arch(bay * vec2(1.0, 4.0), 0.062), 0.2 - uv.y), blur, 0.3);
            let slits = inside(max(abs(bay.x) - 0.02, (abs(fract(uv.y * 17.0) - 0.5) - 0.25) * 0.24), blur, 0.05) * recess;
            return Finish(STUCCO * 1.1 * weather * (1.0 - 0.22 * recess - 0.65 * slits), 0.0, 0.05 + 0.2 * uv.y * uv.y * (1.0 - slits));
        }
        case 3: { return mosaic(stone, uv, blur, metres); }
        case 4: { return Finish(STUCCO * 1.1 * weather, 0.0, 0.02 + 0.003 * place.z); }
        case 5: {
            let ribs = 1.0 + 0.4 * cos(uv.x * 20.9) * smooth_step(0.16, 0.04, blur) - 0.3 * (fract(uv.y / 0.4) - 0.5) * smooth_step(0.2, 0.05, blur);
            let tiles = coursed(uv, vec2(0.3, 0.4), blur) * coursed(uv, vec2(1.5, 1.2), blur);
            return Finish(mix(TILE, vec3(0.235, 0.092, 0.048), tint) * weather * weather * ribs * tiles, 0.0, 0.0);
        }
        case 6: { return Finish(vec3(0.056, 0.1, 0.024) * weather * weather * (1.0 + 0.04 * sin(place.x * 1.3) * smooth_step(2.0, 0.5, blur)) * coursed(uv, vec2(0.07), blur), 0.0, 0.0); }
        case 7: { return Finish(vec3(0.07, 0.068, 0.068) * weather, 0.0, 0.03 * weather); }
        case 8: { return Finish(vec3(0.215, 0.18, 0.135) * weather * coursed(uv, vec2(0.4), blur), 0.0, 0.035 * (1.0 + 0.8 * cos(place.x * 0.262))); }
        case 9: { return Finish(mix(vec3(0.22, 0.014, 0.014), vec3(0.3, 0.27, 0.22), smooth_step(0.45, 0.6, simplex(place * 0.25).x)) * coursed(uv, vec2(0.5), blur), 0.0, 0.0); }
        case 10: { return Finish(vec3(0.085, 0.06, 0.036) * weather * (1.0 + 0.25 * sin(place.z * 90.0) * smooth_step(0.03, 0.01, blur)), 0.0, 0.004); }
        case 11: {
            let bars = inside(min(abs(p.x) - 0.025, abs(fract(uv.y * 3.0 + 0.5) - 0.5) / 3.0 - 0.008), blur, 0.1);
            let curtains = smooth_step(0.2, 0.3, abs(p.x)) * (0.55 + 0.2 * sin(uv.x * 70.0) * smooth_step(0.06, 0.02, blur));
            return Finish(mix(0.5 * SHADE + 0.12 * curtains, vec3(0.085, 0.06, 0.036), bars), 1.0 - bars, step(0.62, tint) * (1.0 - bars) * (0.5 - 0.4 * curtains) * (0.4 + uv.y));
        }
        case 13: { return Finish(STUCCO * weather * weather * (1.0 - 0.2 * smooth_step(1.0, 0.95, place.z) - 0.35 * smooth_step(9.4, 10.6, place.z)) * (1.0 + 0.03 * simplex(place * 14.0).x * smooth_step(0.06, 0.02, blur)), 0.0, 0.012 + 0.05 / (1.0 + place.z)); }
        default: { return Finish(vec3(0.5), 0.0, 6.0); }
    }
}
