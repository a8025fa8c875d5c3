// Stars too far away to have a disc: a soft core, and a glow on the brightest. The sizes and shares are by eye.

#define_import_path yonder::points

#import yonder::view::{view, clip_from_lens, quad_corner, resolution_scale}
#import yonder::math::TAU
#import yonder::noise::hash_bits

// The standard deviation of the core in pixels, and the resolution from which it grows.
const CORE_PX: f32 = 0.62;
const CORE_GROWS_FROM: f32 = 1.5;
// Stars brighter than this scatter part of their light into a glow.
const GLOWS_FROM: f32 = 2.0;
const GLOW_SHARE: f32 = 0.45;
// The glow's half-width, in pixels of a 1080-line frame.
const GLOW_PX: f32 = 2.2;

struct Point {
    @builtin(position) clip: vec4<f32>,
    @location(0) from_centre_px: vec2<f32>,
    @location(1) @interpolate(flat) light: vec3<f32>,
    // The core's width, the glow's width, the quad's half-width, and the glow's share.
    @location(2) @interpolate(flat) shape: vec4<f32>,
}

// A corner of the quad of a star whose pixels add up to `light` in a 1080-line frame.
fn point_at(index: u32, lens: vec2<f32>, light: vec3<f32>) -> Point {
    let scale = resolution_scale();
    let core = CORE_PX * max(1.0, scale / CORE_GROWS_FROM);
    let glow = max(GLOW_PX * scale, 1.5 * core);
    let glow_share = GLOW_SHARE * smoothstep(GLOWS_FROM, 5.0 * GLOWS_FROM, light.g);
    let reach = 3.6 * core + glow * 3.0 * sqrt(glow_share * light.g);
    let offset = quad_corner(index) * reach;
    // A star keeps its share of the frame's light, however many pixels the frame has.
    let scaled_light = light * scale * scale;
    return Point(clip_from_lens(lens + offset * view.pixel), offset, scaled_light, vec4(core, glow, reach, glow_share));
}

// A Gaussian point spread function that adds up to 1. `squared` is the squared distance in units of `width`.
fn gaussian_profile(squared: f32, width: f32) -> f32 {
    return exp(-0.5 * squared) / (TAU * width * width);
}

// A Moffat point spread function with β = 2, which has the wide wings that a lens gives. It adds up to 1 where
// `window` is 1 throughout.
fn moffat_profile(squared: f32, width: f32, window: f32) -> f32 {
    let falloff = window / (1.0 + squared);
    return 2.0 * falloff * falloff / (TAU * width * width);
}

fn point_light(star: Point) -> vec4<f32> {
    let squared = dot(star.from_centre_px, star.from_centre_px) / (star.shape.xyz * star.shape.xyz);
    let core = gaussian_profile(squared.x, star.shape.x);
    // The window brings the glow to nothing inside the quad.
    let glow = moffat_profile(squared.y, star.shape.y, saturate(1.0 - squared.z));
    return vec4(star.light * mix(core, glow, star.shape.w), 0.0);
}

// A crowd of stars too faint to tell apart is grainy at any zoom. This is a pixel's grain, with a mean of about 1.
fn crowd_grain(position: vec2<f32>) -> f32 {
    let pixel = vec2<u32>(position);
    let rank = f32(hash_bits(pixel.x + (pixel.y << 16u)) >> 16u) / 65536.0;
    return 0.72 + 0.045 / (rank + 0.004);
}
