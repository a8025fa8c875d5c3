// The one full-screen pass: exposure, tone mapping and dither.

#import yonder::view::view

@group(1) @binding(0) var scene: texture_2d<f32>;

// Light up to here is shown as it is; above, it rolls off towards white without reaching it.
const KNEE: f32 = 0.5;

fn tone_map(light: vec3<f32>) -> vec3<f32> {
    let over = max(light - KNEE, vec3(0.0));
    return min(light, vec3(KNEE)) + over * inverseSqrt(1.0 + over * over / ((1.0 - KNEE) * (1.0 - KNEE)));
}

// Noise from -0.5 to 0.5 with no low frequencies: the R2 sequence (Roberts 2018) over the pixels.
fn dither(pixel: vec2<f32>) -> f32 {
    return fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5;
}

@fragment
fn fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let colour = tone_map(textureLoad(scene, vec2<i32>(position.xy), 0).rgb * view.exposure);
    // One 8-bit sRGB step, in linear light. It is nothing at black, so empty space stays 0.
    let quantum = min(sqrt(colour) * 0.0076, colour * 2.0);
    return vec4(colour + quantum * dither(position.xy), 1.0);
}
