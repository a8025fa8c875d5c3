// What people have done to the land, seen from above: streets and houses, fields, and the grounds of
// the campus. Each pattern fades to its mean where a texel could not hold it.

#define_import_path yonder::town

#import yonder::math::{gaussian, smooth_step}
#import yonder::noise::{planar_fbm, hash_cell, unpack_triple}

struct Cover {
    colour: vec3<f32>,
    // How brightly lamps light the ground at night, from 0 to 1.
    glow: f32,
}

const ASPHALT: vec3<f32> = vec3(0.085, 0.083, 0.082);
const CANOPY: vec3<f32> = vec3(0.028, 0.046, 0.018);
const LAWN: vec3<f32> = vec3(0.055, 0.092, 0.026);
// The pitch of the campus's lanes, as in `site.rs`.
const BLOCK: f32 = 110.0;
// North of the Quad, halls stand only further than this to the east or west.
const PARK_HALF_WIDTH: f32 = 330.0;

// The share of a texel that lines of `width` cover, where they are `pitch` apart.
fn lines(x: vec2<f32>, pitch: vec2<f32>, width: f32, footprint: f32) -> f32 {
    let off = abs(fract(x / pitch + 0.5) - 0.5) * pitch;
    let sharp = saturate((0.5 * (width + footprint) - off) / footprint) * min(1.0, 2.0 * width / (width + footprint));
    let each = mix(sharp, width / pitch, smoothstep(0.25 * pitch, 0.6 * pitch, vec2(footprint)));
    return each.x + each.y - each.x * each.y;
}

// Three numbers for the cell that `p` is in, which are one half where the cells cannot be told apart.
fn lot(p: vec2<f32>, size: vec2<f32>, footprint: f32) -> vec3<f32> {
    let random = unpack_triple(hash_cell(vec3(floor(p / size), size.x)));
    return mix(random, vec3(0.5), smooth_step(0.4 * size.x, 1.3 * size.x, footprint));
}

fn town(place: vec2<f32>, footprint: f32, patches: f32) -> Cover {
    // Main roads follow the shore, and wander a little.
    let bend = planar_fbm(place - 5000.0, 1.0 / 9000.0, 2, 0.25, 0.0, 0.0);
    let main = mat2x2(0.87, -0.5, 0.5, 0.87) * place + 170.0 * vec2(bend.x, 2500.0 * bend.y);
    let district = unpack_triple(hash_cell(vec3(floor(main / vec2(1100.0, 800.0)), 0.0)));
    let p = select(main, main.yx, district.x > 0.5);
    let is_works = smooth_step(0.7, 0.95, 0.3 + 0.4 * lot(main, vec2(550.0, 400.0), footprint).y + 0.45 * patches);

    let house = lot(p, vec2(19.0, 23.75), footprint);
    let shed = lot(p, vec2(63.3, 47.5), footprint);
    let roofs = mix(vec3(0.17, 0.11, 0.08), vec3(0.17, 0.17, 0.17), house.x) * (0.3 + 1.4 * house.y);
    let homes = mix(roofs, mix(LAWN, vec3(0.12, 0.1, 0.06), house.z), lines(p, vec2(19.0, 23.75), 6.5, footprint));
    let works = mix(vec3(0.06 + 0.3 * shed.x), 1.3 * ASPHALT, lines(p, vec2(63.3, 47.5), 15.0, footprint));
    let streets = lines(p, vec2(190.0, 95.0), 10.0, footprint);
    let avenues = lines(main, vec2(1100.0, 800.0), 20.0, footprint);
    let freeways = lines(main + vec2(900.0, 2600.0) + 700.0 * bend.xx, vec2(9000.0, 6500.0), 42.0, footprint);

    let crowns = planar_fbm(place, 1.0 / 60.0, 3, 0.9, footprint, 0.0).x;
    let near_campus = gaussian(length(place) / 4000.0);
    let leaves = crowns - 0.35 * patches + 0.25 * (district.z - 0.5) - 0.5 * is_works + 0.4 * near_campus;
    let shade = mix(smooth_step(-0.05, 0.25, leaves), saturate(0.42 + 0.5 * leaves), smooth_step(6.0, 30.0, footprint));
    let park = smooth_step(0.93, 0.96, lot(p, vec2(380.0, 285.0), footprint).x);
    let blocks = mix(mix(mix(mix(homes, works, is_works), LAWN, park), ASPHALT, streets), CANOPY, shade);
    // No two stretches of road are lit alike.
    let stretch = exp(1.3 * planar_fbm(main, 1.0 / 2600.0, 3, 0.7, footprint, 0.0).x);
    let lamp = 3.0 * house.z * house.z * house.z;
    let roads = 0.5 * streets * (1.0 - 0.7 * shade) + 0.4 * avenues * stretch + 0.6 * freeways;
    let lamps = roads * (0.15 + lamp) + 0.14 * is_works * shed.y * shed.y;
    return Cover(mix(blocks, 1.55 * ASPHALT, saturate(avenues + freeways)), saturate(lamps * exp(0.6 * patches)));
}

// What farming multiplies the land's colour by.
fn fields(place: vec2<f32>, footprint: f32) -> vec3<f32> {
    let crop = 0.6 * lot(place, vec2(400.0, 800.0), footprint) + 0.4 * lot(place, vec2(1600.0), footprint);
    return mix(vec3(0.55, 0.72, 0.55), vec3(1.05, 0.98, 1.05), smooth_step(0.2, 0.8, crop.x)) * (0.8 + 0.4 * crop.y);
}

fn grounds(place: vec2<f32>, footprint: f32) -> Cover {
    let mottle = planar_fbm(place, 1.0 / 140.0, 7, 0.68, footprint, 0.0).x;
    let north_edge = select(170.0, 330.0, abs(place.x) > PARK_HALF_WIDTH);
    let among_halls = smooth_step(900.0, 860.0, abs(place.x))
        * smooth_step(-790.0, -760.0, place.y)
        * smooth_step(0.0, -30.0, place.y - north_edge);
    let watered = smooth_step(-0.5, 0.4, mottle + 0.9 * among_halls - 0.1);
    let grass = mix(vec3(0.13, 0.105, 0.052), LAWN, watered) * exp(0.3 * mottle);
    // Lamps stand along the lanes, three to a block, and each throws a pool of light.
    let from_lamp = length(fract(place / (BLOCK / 3.0) + 0.5) - 0.5) * BLOCK / 3.0;
    let pools = gaussian(from_lamp / (7.0 + footprint)) * lines(place, vec2(BLOCK), 26.0, 8.0 + footprint);
    let lamp = pow(lot(place + BLOCK / 6.0, vec2(BLOCK / 3.0), footprint).x, 4.0);
    // From far above, the trees that stand here only darken the grass.
    let shaded = mix(grass, CANOPY, 0.25 + 0.2 * mottle + 0.3 * smooth_step(700.0, 1300.0, length(place)));
    return Cover(shaded, 0.5 * pools * among_halls * lamp);
}
