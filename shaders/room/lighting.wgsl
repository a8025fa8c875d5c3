// The bake of the light on each block, as square roots: red from the lamp and the string of lights,
// green from all round, blue from the monitor, and alpha from the window.

#define_import_path yonder::lighting

#import yonder::noise::{opaque, smooth_step}
#import yonder::block::{ATLAS, BULB, SHELL, Block, rotate, surface_of, first_texel, corner_at}

struct Layout {
    count: u32,
    // The first this many cast shadows.
    casters: u32,
    blocks: array<Block, 200>,
}

@group(0) @binding(1) var<uniform> room: Layout;

const WINDOW: vec3<f32> = vec3(-0.65, 0.5, 2.9);
const ROOM_MIDDLE: vec3<f32> = vec3(0.225, 0.22, 1.3);
const ROOM_HALF: vec3<f32> = vec3(1.725, 1.28, 1.6);
// How far out along the normal the room is felt for, to see how shut in a place is.
const PROBES: vec3<f32> = vec3(0.016, 0.07, 0.26);

// The distance to a block from a point in its own axes, with its edges rounded as a drum's or a ball's.
fn distance_to(block: Block, p: vec3<f32>) -> f32 {
    let radius = min(block.round.x, block.round.z);
    let plan = abs(p.xz) - block.half.xz + radius;
    let rim = min(radius, block.round.y);
    let sides = vec2(length(max(plan, vec2(0.0))) + min(max(plan.x, plan.y), 0.0) - radius, abs(p.y) - block.half.y) + rim;
    return length(max(sides, vec2(0.0))) + min(max(sides.x, sides.y), 0.0) - rim;
}

// How much of a light of `radius` at the end of `run` gets past a block, judged where the ray comes nearest.
fn gets_past(block: Block, p: vec3<f32>, run: vec3<f32>, radius: f32) -> f32 {
    let pace = 1.0 / (run + 1e-6);
    let entry = -p * pace - block.half.xyz * abs(pace);
    let exit = -p * pace + block.half.xyz * abs(pace);
    let along = clamp(0.5 * (max(entry.x, max(entry.y, entry.z)) + min(exit.x, min(exit.y, exit.z))), 0.004, 0.95);
    let miss = distance_to(block, p + run * along);
    // Nothing is deep inside a thin board, so depth counts for more than height.
    return smoothstep(-1.0, 1.0, select(miss, 5.0 * miss, miss < 0.0) / (radius * along + 0.001));
}

fn falling_on(normal: vec3<f32>, run: vec3<f32>, spread: f32) -> f32 {
    return saturate(dot(normal, normalize(run))) / (dot(run, run) + spread);
}

fn bake(uv: vec2<f32>, face: u32, texel: f32) -> vec4<f32> {
    var own = room.count;
    for (var i = 0u; f32(i) < opaque(f32(room.count), texel); i++) {
        let offset = (uv * ATLAS - first_texel(room.blocks[i])) / room.blocks[i].round.w;
        own = select(own, i, all(offset >= vec2(0.0)) && all(offset < vec2(3.0, 2.0)));
    }
    let block = room.blocks[min(own, room.count - 1u)];
    let surface = surface_of(block, corner_at(block, clamp(uv * ATLAS - first_texel(block), vec2(0.0), vec2(2.999, 1.999) * block.round.w)));
    let p = surface.place + 0.002 * surface.normal;
    let n = surface.normal;

    var clear = PROBES;
    for (var i = 0; i < 3; i++) {
        let gaps = ROOM_HALF - abs(p + n * PROBES[i] - ROOM_MIDDLE);
        clear[i] = min(clear[i], min(gaps.x, min(gaps.y, gaps.z)));
    }
    var reaching = vec2(1.0);
    for (var i = 0u; f32(i) < opaque(f32(room.casters), texel); i++) {
        let other = room.blocks[i];
        let back = other.rotation * vec4(-1.0, -1.0, -1.0, 1.0);
        let local = rotate(back, p - other.centre.xyz);
        let out = rotate(back, n);
        let gaps = vec3(distance_to(other, local + out * PROBES.x), distance_to(other, local + out * PROBES.y), distance_to(other, local + out * PROBES.z));
        let past = vec2(gets_past(other, local, rotate(back, BULB - p), 0.07), gets_past(other, local, rotate(back, WINDOW - p), 0.7));
        clear = select(min(clear, gaps), clear, i == own);
        reaching *= select(past, vec2(1.0), i == own);
    }
    let open = saturate(clear / PROBES);
    // The probes are too short to feel the hollow under the desk.
    let hollow = smooth_step(-0.36, -0.42, p.y) * smooth_step(1.05, 0.7, abs(p.x)) * smooth_step(0.6, 0.0, p.z);
    let openness = mix(0.35, 1.0, open.x) * mix(0.45, 1.0, open.y) * mix(0.42, 1.0, open.z) * (1.0 - 0.65 * hollow);

    // The shade lets a bright cone out at each end, and glows dimly between them.
    let rise = normalize(p - BULB).y;
    let shade = 0.3 + smooth_step(0.68, 0.8, rise) + smooth_step(-0.5, -0.66, rise);
    var lamps = 0.17 * shade * falling_on(n, BULB - p, 0.035) * reaching.x;
    for (var i = 0; i < 13; i++) {
        let sag = fract(f32(i) / 6.0 + 1e-4);
        lamps += 0.0016 * falling_on(n, vec3(-1.4 + 0.19 * f32(i), 0.87 - 0.44 * sag * (1.0 - sag), -0.265) - p, 0.002);
    }
    let bounced = openness * (0.3 + 0.7 / (1.0 + 0.7 * dot(p - BULB, p - BULB)));
    let from_screen = clamp(p, vec3(-0.2, -0.1, 0.0), vec3(0.2, 0.1, 0.0)) - p;
    let screen = 0.17 * falling_on(n, from_screen, 0.05) * saturate(-normalize(from_screen).z) * smooth_step(-0.42, -0.36, p.y);
    let window = 5.0 * falling_on(n, WINDOW - p, 2.0) * reaching.y * sqrt(openness);
    return sqrt(saturate(vec4(0.4 * lamps, bounced, screen, window)));
}
