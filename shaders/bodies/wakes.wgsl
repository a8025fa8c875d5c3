// The bake of a ring's finest structure: ringlets, and the clumps that its own gravity gathers, which shear into
// trailing wakes. Red holds half of a factor on its brightness, and green what `MOST_DEPTH` says.

#define_import_path yonder::wakes

#import yonder::math::{TAU, smooth_step}
#import yonder::noise::fbm
#import yonder::wake_sheet::{WAKES_SIZE, MOST_DEPTH}

// A place in the noise.
@group(0) @binding(1) var<uniform> origin: vec4<f32>;

// The point of a cylinder that stands for `place`, so that the noise repeats outwards.
fn wrapped(place: vec2<f32>) -> vec3<f32> {
    let angle = TAU * place.x / WAKES_SIZE.x;
    return vec3(vec2(cos(angle), sin(angle)) * WAKES_SIZE.x / TAU, place.y) + origin.xyz / 16.0;
}

fn sheet(uv: vec2<f32>, face: u32, texel: f32) -> vec4<f32> {
    let footprint = texel * WAKES_SIZE.x;
    // A ring is about 1.7 radii out, which turns radians into radii.
    let place = uv * WAKES_SIZE * vec2(1.0, 1.7);
    let ringlets = fbm(wrapped(vec2(place.x, 0.0)), 330.0, 6, 0.85, footprint).x;
    let crowded = smooth_step(-0.4, 0.5, fbm(wrapped(vec2(place.x, 1.0)), 40.0, 2, 0.6, footprint).x);
    let sheared = wrapped(vec2(place.x + 0.2 * place.y, 0.42 * place.y));
    let clumps = fbm(sheared, 620.0, 6, 0.86, footprint);
    let straw = clumps.x * (0.25 + crowded);
    let brightness = exp(0.07 * ringlets + 0.24 * straw);
    return vec4(0.5 * brightness, sqrt(exp(0.35 * ringlets + 0.8 * straw) / MOST_DEPTH), 0.0, 0.0);
}
