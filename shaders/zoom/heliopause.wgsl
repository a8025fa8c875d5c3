// Draws the heliopause as a faint bubble. The real one gives no light.

#import yonder::view::{Proxy, annulus, ray_through}

// The bubble in view space, in units of its own radius.
struct Bubble {
    centre: vec3<f32>,
    fade: f32,
    outline: vec3<f32>,
    upwind: vec3<f32>,
}

@group(1) @binding(0) var<uniform> bubble: Bubble;

const COLOUR: vec3<f32> = vec3(0.012, 0.028, 0.06);

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Proxy {
    return annulus(index, bubble.outline.xy, 0.0, bubble.outline.z);
}

@fragment
fn fragment(in: Proxy) -> @location(0) vec4<f32> {
    let ray = ray_through(in.lens);
    let nearest = ray * dot(ray, bubble.centre) - bubble.centre;
    let miss = length(nearest);
    // A thin shell is brightest where the line of sight grazes it.
    let grazing = 0.25 * inverseSqrt(max(1.0 - miss * miss, 0.0) + 0.03) * (0.15 + miss * miss);
    let outside = 1.0 - smoothstep(0.97, 1.14, miss);
    return vec4(COLOUR * bubble.fade * grazing * pow(outside, 3.0) * (1.0 + 0.9 * dot(nearest, bubble.upwind)), 0.0);
}
