// The bake of the light on each block, as square roots: red from the lamp and the string of lights,
// green from all round, blue from the monitor, and alpha from the window.

#define_import_path yonder::lighting

#import yonder::math::{opaque, smooth_step}
#import yonder::light::lambert_clamped
#import yonder::block::{ATLAS, CELLS, Block, rotate, surface_of, first_texel, corner_at}

const MOST_BLOCKS: u32 = 200u;

struct Layout {
    count: u32,
    // The number of blocks that cast shadows. They come first.
    casters: u32,
    blocks: array<Block, MOST_BLOCKS>,
}

@group(0) @binding(1) var<uniform> room: Layout;

// The places of the lamp's bulb and of the middle of the window.
const BULB: vec3<f32> = vec3(-0.7, 0.01, -0.07);
const WINDOW: vec3<f32> = vec3(-0.65, 0.5, 2.9);
// The middle of the room's inside, and half of its size.
const ROOM_MIDDLE: vec3<f32> = vec3(0.225, 0.22, 1.3);
const ROOM_HALF: vec3<f32> = vec3(1.725, 1.28, 1.6);
// The string of lights runs along X and hangs in parabolas, each a quarter of `STRING_SAG` deep.
const STRING_BULBS: i32 = 13;
const STRING_START: vec3<f32> = vec3(-1.4, 0.87, -0.265);
const STRING_PITCH: f32 = 0.19;
const STRING_BULBS_PER_SPAN: f32 = 6.0;
const STRING_SAG: f32 = 0.44;
// The radii of the bulb and the window, which set how soft their shadows are. These and every brightness are by eye.
const BULB_RADIUS: f32 = 0.07;
const WINDOW_RADIUS: f32 = 0.7;
// How far out along the normal the room is felt for, to see how shut in a place is.
const PROBES: vec3<f32> = vec3(0.016, 0.07, 0.26);

// The signed distance to a block from a point in its own axes, with its edges rounded as a drum's or a ball's.
fn distance_to(block: Block, p: vec3<f32>) -> f32 {
    let radius = min(block.round.x, block.round.z);
    let plan = abs(p.xz) - block.half.xz + radius;
    let rim = min(radius, block.round.y);
    let from_plan = length(max(plan, vec2(0.0))) + min(max(plan.x, plan.y), 0.0) - radius;
    let sides = vec2(from_plan, abs(p.y) - block.half.y) + rim;
    return length(max(sides, vec2(0.0))) + min(max(sides.x, sides.y), 0.0) - rim;
}

// How much of a light of `radius` at the end of `run` gets past a block, judged where the ray comes nearest.
fn soft_shadow(block: Block, p: vec3<f32>, run: vec3<f32>, radius: f32) -> f32 {
    let pace = 1.0 / (run + 1e-6);
    let entry = -p * pace - block.half.xyz * abs(pace);
    let exit = -p * pace + block.half.xyz * abs(pace);
    let midway = 0.5 * (max(entry.x, max(entry.y, entry.z)) + min(exit.x, min(exit.y, exit.z)));
    let along = clamp(midway, 0.004, 0.95);
    let miss = distance_to(block, p + run * along);
    // Nothing is deep inside a thin board, so depth counts for more than height.
    return smoothstep(-1.0, 1.0, select(miss, 5.0 * miss, miss < 0.0) / (radius * along + 0.001));
}

// The irradiance from a light at the end of `run`, by Lambert's law and the inverse-square law. `spread` is about the
// square of the light's size, and keeps the irradiance finite beside it.
fn point_irradiance(normal: vec3<f32>, run: vec3<f32>, spread: f32) -> f32 {
    return lambert_clamped(normal, normalize(run)) / (dot(run, run) + spread);
}

// Ambient occlusion at `p`, from how `clear` of everything each of its probes is. It is 1 in the open.
fn ambient_occlusion(p: vec3<f32>, clear: vec3<f32>) -> f32 {
    let open = saturate(clear / PROBES);
    // The probes are too short to feel the hollow under the desk.
    let hollow = smooth_step(-0.36, -0.42, p.y) * smooth_step(1.05, 0.7, abs(p.x)) * smooth_step(0.6, 0.0, p.z);
    return mix(0.35, 1.0, open.x) * mix(0.45, 1.0, open.y) * mix(0.42, 1.0, open.z) * (1.0 - 0.65 * hollow);
}

// The light of the lamp, of which the share `unshadowed` arrives, and of the string of lights.
fn lamplight(p: vec3<f32>, normal: vec3<f32>, unshadowed: f32) -> f32 {
    // The shade lets a bright cone out at each end, and glows dimly between them.
    let rise = normalize(p - BULB).y;
    let shade = 0.3 + smooth_step(0.68, 0.8, rise) + smooth_step(-0.5, -0.66, rise);
    var light = 0.17 * shade * point_irradiance(normal, BULB - p, 0.035) * unshadowed;
    for (var i = 0; i < STRING_BULBS; i++) {
        let along = fract(f32(i) / STRING_BULBS_PER_SPAN + 1e-4);
        let height = STRING_START.y - STRING_SAG * along * (1.0 - along);
        let bulb = vec3(STRING_START.x + STRING_PITCH * f32(i), height, STRING_START.z);
        light += 0.0016 * point_irradiance(normal, bulb - p, 0.002);
    }
    return light;
}

// The lamp's light that comes back from all round the room, which is most near the lamp.
fn bounce_light(p: vec3<f32>) -> f32 {
    return 0.3 + 0.7 / (1.0 + 0.7 * dot(p - BULB, p - BULB));
}

// The light of the monitor, taken to come from its nearest point. It shines forwards, and not under the desk.
fn monitor_light(p: vec3<f32>, normal: vec3<f32>) -> f32 {
    let run = clamp(p, vec3(-0.2, -0.1, 0.0), vec3(0.2, 0.1, 0.0)) - p;
    let forwards = saturate(-normalize(run).z);
    return 0.17 * point_irradiance(normal, run, 0.05) * forwards * smooth_step(-0.42, -0.36, p.y);
}

fn bake(uv: vec2<f32>, face: u32, texel: f32) -> vec4<f32> {
    var own = room.count;
    for (var i = 0u; f32(i) < opaque(f32(room.count), texel); i++) {
        let offset = (uv * ATLAS - first_texel(room.blocks[i])) / room.blocks[i].round.w;
        own = select(own, i, all(offset >= vec2(0.0)) && all(offset < CELLS));
    }
    let block = room.blocks[min(own, room.count - 1u)];
    let in_cells = clamp(uv * ATLAS - first_texel(block), vec2(0.0), (CELLS - 0.001) * block.round.w);
    let surface = surface_of(block, corner_at(block, in_cells));
    let p = surface.place + 0.002 * surface.normal;
    let n = surface.normal;

    var clear = PROBES;
    for (var i = 0; i < 3; i++) {
        let gaps = ROOM_HALF - abs(p + n * PROBES[i] - ROOM_MIDDLE);
        clear[i] = min(clear[i], min(gaps.x, min(gaps.y, gaps.z)));
    }
    // The shares of the lamp's light and of the window's that get past every other block.
    var reaching = vec2(1.0);
    for (var i = 0u; f32(i) < opaque(f32(room.casters), texel); i++) {
        let other = room.blocks[i];
        let back = other.rotation * vec4(-1.0, -1.0, -1.0, 1.0);
        let local = rotate(back, p - other.centre.xyz);
        let out = rotate(back, n);
        let gaps = vec3(
            distance_to(other, local + out * PROBES.x),
            distance_to(other, local + out * PROBES.y),
            distance_to(other, local + out * PROBES.z),
        );
        let past = vec2(
            soft_shadow(other, local, rotate(back, BULB - p), BULB_RADIUS),
            soft_shadow(other, local, rotate(back, WINDOW - p), WINDOW_RADIUS),
        );
        clear = select(min(clear, gaps), clear, i == own);
        reaching *= select(past, vec2(1.0), i == own);
    }
    let openness = ambient_occlusion(p, clear);
    let lamps = 0.4 * lamplight(p, n, reaching.x);
    let window = 5.0 * point_irradiance(n, WINDOW - p, 2.0) * reaching.y * sqrt(openness);
    return sqrt(saturate(vec4(lamps, openness * bounce_light(p), monitor_light(p, n), window)));
}
