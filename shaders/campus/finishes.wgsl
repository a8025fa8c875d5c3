// The patterns on the faces of the campus's mesh. `uv` counts bays and storeys on walls, and metres
// elsewhere; `blur` is a pixel's width in the same units.

#define_import_path yonder::finishes

#import yonder::math::smooth_step
#import yonder::noise::{simplex, hash_cell, unpack_triple}

// A face's colour, how much of it mirrors the sky, and how much lamplight it gives at night.
struct Finish {
    colour: vec3<f32>,
    glass: f32,
    glow: f32,
}

// The numbers of the variants of `Finish` in `builder.rs`. Any other is drawn as a lamp.
const FINISH_ARCADE: i32 = 0;
const FINISH_HALL: i32 = 1;
const FINISH_SHAFT: i32 = 2;
const FINISH_MOSAIC: i32 = 3;
const FINISH_STONE: i32 = 4;
const FINISH_TILES: i32 = 5;
const FINISH_LAWN: i32 = 6;
const FINISH_ASPHALT: i32 = 7;
const FINISH_PAVING: i32 = 8;
const FINISH_FLOWERS: i32 = 9;
const FINISH_TIMBER: i32 = 10;
const FINISH_GLASS: i32 = 11;
const FINISH_PANE: i32 = 12;
const FINISH_STUCCO: i32 = 13;

const SANDSTONE: vec3<f32> = vec3(0.5, 0.36, 0.19);
const STUCCO: vec3<f32> = vec3(0.56, 0.46, 0.32);
const TILE: vec3<f32> = vec3(0.2, 0.058, 0.03);
const TIMBER: vec3<f32> = vec3(0.085, 0.06, 0.036);
const SHADE: vec3<f32> = vec3(0.045, 0.028, 0.016);

// The share of the pixel inside a shape, from the distance outside it. A shape too fine to draw
// comes to its `mean`.
fn inside(distance: f32, blur: f32, mean: f32) -> f32 {
    return mix(saturate(0.5 - distance / blur), mean, smooth_step(0.25, 0.8, blur));
}

// The distance outside a rectangle that is centred on the origin.
fn rectangle(p: vec2<f32>, half: vec2<f32>) -> f32 {
    return max(abs(p.x) - half.x, abs(p.y) - half.y);
}

// The distance outside a round-headed opening whose head is centred on the origin.
fn arch(p: vec2<f32>, radius: f32) -> f32 {
    return length(vec2(p.x, max(p.y, 0.0))) - radius;
}

// Three numbers from 0 to 1 for the unit square that `cell` is in.
fn cell_random(cell: vec2<f32>, salt: f32) -> vec3<f32> {
    return unpack_triple(hash_cell(vec3(floor(cell), floor(salt * 999.0))));
}

// Blocks or tiles of slightly different shades, in staggered rows.
fn coursed(metres: vec2<f32>, size: vec2<f32>, blur: f32) -> f32 {
    let row = metres / size;
    let shade = cell_random(row + vec2(0.5 * floor(row.y), 0.0), 0.0).x - 0.5;
    return 1.0 + shade * 0.36 * smooth_step(size.x, 0.3 * size.y, blur);
}

// A wall with a window over `share` of the pixel. Some of the rooms behind such windows are lit at night.
fn with_window(wall: Finish, share: f32, uv: vec2<f32>, salt: f32) -> Finish {
    let room = cell_random(uv, salt);
    let lamp = step(0.62, room.x) * (0.25 + room.y);
    return Finish(mix(wall.colour, 0.5 * SHADE, share), share, mix(wall.glow, lamp, share));
}

// Open arches on the ground floor, and pairs of windows above them.
fn arcade(stone: vec3<f32>, uv: vec2<f32>, blur: f32, salt: f32) -> Finish {
    let p = fract(uv) - 0.5;
    let cornice = 1.0 + 0.25 * inside(0.43 - p.y, blur, 0.07);
    if uv.y < 1.0 {
        let edge = arch(p + vec2(0.0, 0.07), 0.36);
        let opening = inside(edge, blur, 0.5);
        let rim = 1.0 + 0.22 * inside(edge - 0.08, blur, 0.6);
        let passage = mix(0.3 * stone, SHADE, saturate(1.6 * uv.y));
        return Finish(mix(stone * rim * cornice, passage, opening), 0.0, mix(0.06, 0.28 + 0.5 * uv.y, opening));
    }
    let pair = vec2(abs(p.x) - 0.17, p.y - 0.1);
    let windows = inside(max(arch(pair, 0.115), -0.3 - p.y), blur, 0.2);
    return with_window(Finish(stone * cornice, 0.0, 0.05 / uv.y), windows, uv, salt);
}

// The church's front, where `uv` runs from 0 to 1: three doors, a great window, and a golden gable.
fn mosaic(stone: vec3<f32>, uv: vec2<f32>, blur: f32, metres: vec2<f32>) -> Finish {
    let x = abs(uv.x - 0.5);
    let heads = uv.y + 0.05 * simplex(vec3(metres * 0.7, 0.0)).x;
    let figures = smooth_step(0.74, 0.6, heads) * smooth_step(0.52, 0.56, uv.y);
    let redness = smooth_step(-0.4, 0.4, simplex(vec3(metres * vec2(0.9, 0.3), 4.0)).x);
    let robes = mix(vec3(0.1, 0.2, 0.25), vec3(0.4, 0.14, 0.08), redness);
    let picture = inside(max(0.52 - uv.y, uv.y + 0.7 * x - 0.97), blur, 0.3) * inside(x - 0.45, blur, 1.0);
    let wall = mix(stone, mix(vec3(0.75, 0.5, 0.12), robes, 0.8 * figures), picture);
    let from_door = abs(x - 0.115) - 0.115 * sign(x - 0.115) * sign(x - 0.115);
    let doors = inside(arch(vec2(from_door, uv.y - 0.11), 0.085), blur, 0.1);
    let arches = min(arch(vec2(x, uv.y - 0.43), 0.12), arch(vec2(x - 0.26, uv.y - 0.38), 0.05));
    let windows = inside(max(arches, 0.28 - uv.y), blur, 0.1);
    let openings = max(doors, windows);
    return Finish(mix(wall, SHADE, openings), 0.4 * windows, 0.16 + 0.25 * picture + 0.5 * openings);
}

// A plain wall with one window in each bay.
fn hall(stucco: vec3<f32>, uv: vec2<f32>, blur: f32, salt: f32) -> Finish {
    let window = inside(rectangle(fract(uv) - 0.5, vec2(0.2, 0.24)), blur, 0.19);
    return with_window(Finish(stucco, 0.0, 0.02 / (0.6 + uv.y)), window, uv, salt);
}

// The tower's shaft has three tall recesses, with a slit for each floor of the stacks.
fn shaft(uv: vec2<f32>, blur: f32, weather: f32) -> Finish {
    let p = fract(uv) - 0.5;
    let bay = vec2(abs(abs(p.x) - 0.11) - 0.11, uv.y - 0.93);
    let recess = inside(max(arch(bay * vec2(1.0, 4.0), 0.062), 0.2 - uv.y), blur, 0.3);
    let slits = inside(max(abs(bay.x) - 0.02, (abs(fract(uv.y * 17.0) - 0.5) - 0.25) * 0.24), blur, 0.05) * recess;
    let colour = STUCCO * 1.1 * weather * (1.0 - 0.22 * recess - 0.65 * slits);
    return Finish(colour, 0.0, 0.05 + 0.2 * uv.y * uv.y * (1.0 - slits));
}

// Round clay tiles in overlapping rows.
fn roof(uv: vec2<f32>, blur: f32, weather: f32, tint: f32) -> Finish {
    let ribs = 0.4 * cos(uv.x * 20.9) * smooth_step(0.16, 0.04, blur);
    let laps = 0.3 * (fract(uv.y / 0.4) - 0.5) * smooth_step(0.2, 0.05, blur);
    let tiles = coursed(uv, vec2(0.3, 0.4), blur) * coursed(uv, vec2(1.5, 1.2), blur);
    let clay = mix(TILE, vec3(0.235, 0.092, 0.048), tint) * weather * weather;
    return Finish(clay * (1.0 + ribs - laps) * tiles, 0.0, 0.0);
}

// A modelled window: glazing bars, with curtains behind them.
fn glazing(uv: vec2<f32>, blur: f32, tint: f32) -> Finish {
    let p = fract(uv) - 0.5;
    let bars = inside(min(abs(p.x) - 0.025, abs(fract(uv.y * 3.0 + 0.5) - 0.5) / 3.0 - 0.008), blur, 0.1);
    let folds = 0.55 + 0.2 * sin(uv.x * 70.0) * smooth_step(0.06, 0.02, blur);
    let curtains = smooth_step(0.2, 0.3, abs(p.x)) * folds;
    let lamp = step(0.62, tint) * (1.0 - bars) * (0.5 - 0.4 * curtains) * (0.4 + uv.y);
    return Finish(mix(0.5 * SHADE + 0.12 * curtains, TIMBER, bars), 1.0 - bars, lamp);
}

// The wall that the camera comes up to, which is darker along its foot and under its eaves.
fn near_stucco(place: vec3<f32>, blur: f32, weather: f32) -> Finish {
    let shade = 1.0 - 0.2 * smooth_step(1.0, 0.95, place.z) - 0.35 * smooth_step(9.4, 10.6, place.z);
    let grain = 1.0 + 0.03 * simplex(place * 14.0).x * smooth_step(0.06, 0.02, blur);
    return Finish(STUCCO * weather * weather * shade * grain, 0.0, 0.012 + 0.05 / (1.0 + place.z));
}

// The look of a face whose finish has the number `kind`. `cell` is the size in metres of one unit of `uv`.
fn finish_of(kind: i32, uv: vec2<f32>, cell: vec2<f32>, blur: f32, place: vec3<f32>, tint: f32) -> Finish {
    let metres = uv * cell;
    let blur_m = blur * cell.x;
    let weather = 1.0 + 0.09 * simplex(place * vec3(0.11, 0.11, 0.2)).x;
    let stone = SANDSTONE * weather * coursed(metres, vec2(0.9, 0.45), blur_m);
    let stucco = mix(STUCCO, SANDSTONE, tint) * weather;
    switch kind {
        case FINISH_ARCADE: { return arcade(stone, uv, blur, tint); }
        case FINISH_HALL: { return hall(stucco, uv, blur, tint); }
        case FINISH_SHAFT: { return shaft(uv, blur, weather); }
        case FINISH_MOSAIC: { return mosaic(stone, uv, blur, metres); }
        case FINISH_STONE: { return Finish(STUCCO * 1.1 * weather, 0.0, 0.02 + 0.003 * place.z); }
        case FINISH_TILES: { return roof(uv, blur, weather, tint); }
        case FINISH_LAWN: {
            let mown = 1.0 + 0.04 * sin(place.x * 1.3) * smooth_step(2.0, 0.5, blur);
            return Finish(vec3(0.056, 0.1, 0.024) * weather * weather * mown * coursed(uv, vec2(0.07), blur), 0.0, 0.0);
        }
        case FINISH_ASPHALT: { return Finish(vec3(0.07, 0.068, 0.068) * weather, 0.0, 0.03 * weather); }
        case FINISH_PAVING: {
            let lamps = 0.035 * (1.0 + 0.8 * cos(place.x * 0.262));
            return Finish(vec3(0.215, 0.18, 0.135) * weather * coursed(uv, vec2(0.4), blur), 0.0, lamps);
        }
        case FINISH_FLOWERS: {
            let whiteness = smooth_step(0.45, 0.6, simplex(place * 0.25).x);
            let petals = mix(vec3(0.22, 0.014, 0.014), vec3(0.3, 0.27, 0.22), whiteness);
            return Finish(petals * coursed(uv, vec2(0.5), blur), 0.0, 0.0);
        }
        case FINISH_TIMBER: {
            let slats = 1.0 + 0.25 * sin(place.z * 90.0) * smooth_step(0.03, 0.01, blur);
            return Finish(TIMBER * weather * slats, 0.0, 0.004);
        }
        case FINISH_GLASS: { return glazing(uv, blur, tint); }
        case FINISH_STUCCO: { return near_stucco(place, blur, weather); }
        default: { return Finish(vec3(0.5), 0.0, 6.0); }
    }
}
