// The bake of an accretion disc. Across runs the bearing, and down the radius, from the inner
// edge to the outer. Red is the square root of the brightness, and green the opacity.

#define_import_path yonder::accretion

#import yonder::math::{TAU, smooth_step}
#import yonder::noise::fbm

@group(0) @binding(1) var<uniform> origin: vec4<f32>;

// The edges of the disc, in horizon radii. The inner one is the last stable orbit.
const DISC_INNER: f32 = 3.0;
const DISC_OUTER: f32 = 10.0;

fn disc(uv: vec2<f32>, face: u32, texel: f32) -> vec4<f32> {
    let log_radius = log(mix(DISC_INNER, DISC_OUTER, uv.y));
    // Inner gas laps outer gas, which winds every eddy into a long trailing arc.
    let angle = TAU * uv.x + 3.2 * log_radius;
    let ring = vec2(cos(angle), sin(angle));
    let ripple = fbm(vec3(ring, 2.0 * log_radius) - origin.xyz, 2.5, 5, 0.5, 6.0 * texel).x;
    let arcs = fbm(vec3(0.55 * ring, 4.2 * log_radius + 0.05 * ripple) + origin.xyz, 1.3, 7, 0.72, 10.0 * texel).x;
    let inner_edge = smooth_step(0.0, 0.06, uv.y + 0.015 * arcs);
    let outer_edge = smooth_step(1.0, 0.45, uv.y - 0.09 * arcs * smooth_step(1.0, 0.8, uv.y));
    let body = inner_edge * outer_edge * smooth_step(0.0, 0.02, uv.y);
    let brightness = 0.3 * exp((0.45 + 0.6 * uv.y) * arcs + 0.2 * ripple);
    return vec4(sqrt(saturate(brightness * body)), 1.0 - exp(-3.5 * body * body * exp(arcs)), 0.0, 0.0);
}
