// The one full-screen pass: the front over the back, scaling, a jump's streaks, exposure, tone mapping
// and dither.

#import yonder::math::{TAU, gaussian}
#import yonder::noise::{hash_bits, unpack_triple}

struct Output {
    // A factor on the whole picture: 0 is black, and 1 is the picture as drawn.
    exposure: f32,
    // How far the front hides the back.
    solidity: f32,
    // The strength of a jump's streaks, and how far outwards they have moved.
    streaks: vec2<f32>,
    // The size of the window, in pixels.
    size: vec2<f32>,
    unused: vec2<f32>,
}

@group(0) @binding(0) var<uniform> output: Output;
@group(0) @binding(1) var back: texture_2d<f32>;
@group(0) @binding(2) var front: texture_2d<f32>;
@group(0) @binding(3) var bilinear: sampler;

// Light up to here is shown as it is; above, it rolls off towards white without reaching it.
const KNEE: f32 = 0.5;
const STREAK_LANES: f32 = 420.0;
const STREAK_COLOUR: vec3<f32> = vec3(0.8, 0.88, 1.0);

// A tone curve that is linear up to the knee, with the shoulder x / √(1 + x²) above it.
fn tone_map(light: vec3<f32>) -> vec3<f32> {
    let over = max(light - KNEE, vec3(0.0));
    return min(light, vec3(KNEE)) + over * inverseSqrt(1.0 + over * over / ((1.0 - KNEE) * (1.0 - KNEE)));
}

// Noise from -0.5 to 0.5 with no low frequencies: the R2 sequence (Roberts 2018) over the pixels.
fn dither(pixel: vec2<f32>) -> f32 {
    return fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5;
}

// About one 8-bit sRGB step at `colour`, in linear light. It is nothing at black, so empty space stays 0.
fn srgb_step(colour: vec3<f32>) -> vec3<f32> {
    return min(sqrt(colour) * 0.0076, colour * 2.0);
}

fn display_colour(light: vec3<f32>, pixel: vec2<f32>) -> vec4<f32> {
    let colour = tone_map(light);
    return vec4(colour + srgb_step(colour) * dither(pixel), 1.0);
}

// Thin lanes fan out from the middle of the frame, each with a streak sliding along it. All of it is by eye.
fn streak_light(pixel: vec2<f32>) -> vec3<f32> {
    let size = output.size;
    let strength = output.streaks.x;
    let offset = pixel - 0.5 * size + 0.01;
    // This is 0 in the middle of the frame and 1 in its corners.
    let out = 2.0 * length(offset) / length(size);
    let lane = (atan2(offset.y, offset.x) / TAU + 0.5) * STREAK_LANES;
    let random = unpack_triple(hash_bits(u32(lane) + 1u));
    let width_px = 0.5 + out * size.y / 1080.0;
    let aside = (fract(lane) - 0.5) * TAU / STREAK_LANES * length(offset) / width_px;
    let along = fract(0.4 * log(out) + random.x - output.streaks.y * (0.6 + random.y));
    let taper = smoothstep(1.0 - 0.7 * strength, 1.0, along) * saturate(30.0 * (1.0 - along));
    let lane_light = STREAK_COLOUR * strength * pow(random.z, 4.0);
    return lane_light * taper * gaussian(aside) * smoothstep(0.03, 0.6, out);
}

// The front over the back, with premultiplied alpha, and exposed.
fn joined(behind: vec4<f32>, before: vec4<f32>) -> vec3<f32> {
    return (before.rgb * output.solidity + behind.rgb * (1.0 - before.a * output.solidity)) * output.exposure;
}

fn resampled(pixel: vec2<f32>) -> vec3<f32> {
    let uv = pixel / output.size;
    return joined(textureSampleLevel(back, bilinear, uv, 0.0), textureSampleLevel(front, bilinear, uv, 0.0));
}

@fragment
fn back_only(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    return display_colour(textureLoad(back, vec2<i32>(position.xy), 0).rgb * output.exposure, position.xy);
}

@fragment
fn layered(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let texel = vec2<i32>(position.xy);
    return display_colour(joined(textureLoad(back, texel, 0), textureLoad(front, texel, 0)), position.xy);
}

@fragment
fn scaled(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    return display_colour(resampled(position.xy), position.xy);
}

@fragment
fn streaked(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    return display_colour(resampled(position.xy) + streak_light(position.xy), position.xy);
}
