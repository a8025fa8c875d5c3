// What the two 8-bit cube maps of a planet hold, for the bakes that write them and the shader
// that reads them.
//
//   albedo map   rgb: the square root of the colour, which spends precision on the darks
//                a:   gloss above the middle value, glow below it; nothing has both
//   relief map   rgb: the slope of the ground, as a vector in the planet's axes
//                a:   the thickness of the clouds

#define_import_path yonder::maps

// The 8-bit value that stands for zero in a signed channel, and how far the channel runs to either side of it.
const MIDDLE: f32 = 128.0 / 255.0;
const HALF_RANGE: f32 = 127.0 / 255.0;
// Slopes are squeezed as they are packed, so that none is read back steeper than this.
const STEEPEST: f32 = 0.8;

fn pack_albedo(colour: vec3<f32>, gloss: f32, glow: f32) -> vec4<f32> {
    return vec4(sqrt(saturate(colour)), MIDDLE + HALF_RANGE * (gloss - sqrt(saturate(glow))));
}

fn colour_of(texel: vec4<f32>) -> vec3<f32> {
    return texel.rgb * texel.rgb;
}

fn gloss_of(texel: vec4<f32>) -> f32 {
    return saturate((texel.a - MIDDLE) / HALF_RANGE);
}

fn glow_of(texel: vec4<f32>) -> f32 {
    let root = saturate((MIDDLE - texel.a) / HALF_RANGE);
    return root * root;
}

// A texel of the relief map, for ground whose height has `gradient` at the place `up`.
fn pack_relief(up: vec3<f32>, gradient: vec3<f32>, cloud: f32) -> vec4<f32> {
    let slope = (gradient - up * dot(up, gradient)) / STEEPEST;
    return vec4(MIDDLE + HALF_RANGE * slope * inverseSqrt(1.0 + dot(slope, slope)), cloud);
}

fn slope_of(texel: vec4<f32>) -> vec3<f32> {
    return (texel.rgb - MIDDLE) * (STEEPEST / HALF_RANGE);
}
