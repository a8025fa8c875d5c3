// Planetary nebulae and supernova remnants: thin, wrinkled shells, which show as filaments wherever
// the line of sight runs along them.

#define_import_path yonder::shell

#import yonder::noise::{fractal, bell, ramp}
#import yonder::layers::{LAYER_REACH, LAYER_SPACING, layer_depth, traced, pack_layer}

struct Shell {
    origin: vec3<f32>,
    eye: f32,
    // The colours from the most ionised gas to the least.
    inner: vec3<f32>,
    wrinkle: f32,
    middle: vec3<f32>,
    // 1 for a nebula with a glowing interior, knots and a halo; 0 for a bare shock front.
    filling: f32,
    outer: vec3<f32>,
    // How far a dense waist pinches the shell into two lobes.
    pinch: f32,
    axis: vec3<f32>,
    thickness: f32,
}

@group(0) @binding(1) var<uniform> shell: Shell;

const STEPS: i32 = 7;

// The distance from the centre, as a multiple of the shell's own in that direction.
fn shell_radius(p: vec3<f32>, footprint: f32) -> f32 {
    let polar = dot(normalize(p + 1e-4), shell.axis);
    let size = mix(0.95, 0.8, shell.filling) * mix(1.0, 0.42 + 0.85 * polar * polar, shell.pinch);
    let wrinkles = fractal(p + shell.origin, 1.1, 7, mix(0.47, 0.57, shell.filling), footprint).x;
    return length(p) / size + shell.wrinkle * wrinkles;
}

fn sigmoid(x: vec2<f32>) -> vec2<f32> {
    return x * inverseSqrt(1.0 + x * x);
}

// The mean brightness of a sheet at `radius` over a step between two radii. It is the exact
// integral, so a sheet thinner than the step is still drawn whole.
fn crossing(ends: vec2<f32>, radius: f32, thickness: f32) -> f32 {
    let span = vec2(min(ends.x, ends.y) - 0.02 * thickness, max(ends.x, ends.y) + 0.02 * thickness);
    let passed = sigmoid((span - radius) / thickness);
    let mean = 0.5 * (passed.y - passed.x) / (span.y - span.x);
    // Contrast is stretched, as in a photograph, so that filaments stand out from the faint faces.
    return mean * mix(mean / (mean + 14.0) * 2.2, 1.0, 0.8 * shell.filling);
}

fn layer(uv: vec2<f32>, face: u32, texel: f32) -> vec4<f32> {
    let footprint = 2.0 * LAYER_REACH * texel;
    let thickness = shell.thickness + footprint;
    // Each layer shares half of its slab with either neighbour, so no seam opens between them.
    let stride = 2.0 * LAYER_SPACING / f32(STEPS);
    let front = layer_depth(face) + LAYER_SPACING;
    let centre = traced(uv, face, shell.eye, layer_depth(face));
    let patches = fractal(centre - shell.origin, 1.2, 6, 0.55, footprint).x;
    // A shock shines only where it has run into something.
    let torn = mix(ramp(-0.4, 0.6, fractal(centre * vec3(1.0, 1.0, 0.25) + shell.origin.yzx, 0.9, 7, 0.55, footprint).x), 1.0, shell.filling);
    // Knots that the wind has drawn out into spokes.
    let from_axis = length(centre.xy);
    let drawn_out = vec3(centre.xy * (0.45 + 0.6 / (from_axis + 0.05)), centre.z);
    let spokes = fractal(drawn_out + shell.origin.zxy, 6.0, 5, 0.72, footprint).x * ramp(0.05, 0.55, from_axis);

    var light = vec3(0.0);
    var ends = vec2(shell_radius(traced(uv, face, shell.eye, front), footprint));
    var i = 0;
    loop {
        i++;
        let p = traced(uv, face, shell.eye, front - stride * f32(i));
        ends = vec2(ends.y, shell_radius(p, footprint));
        let radius = 0.5 * (ends.x + ends.y);
        let waist = 1.0 + 2.5 * shell.filling * bell(dot(p, shell.axis) / 0.2);
        let sheets = shell.outer * crossing(ends, 1.0, thickness) * exp(1.3 * patches + 0.5 * spokes * shell.filling)
            + shell.middle * crossing(ends, mix(0.93, 0.85, shell.filling), thickness) * 0.6 * exp(0.5 * patches + 0.3 * spokes)
            + shell.inner * crossing(ends, mix(0.965, 0.62, shell.filling), thickness) * 0.8 * exp(-1.3 * patches);
        let filling = shell.inner * 1.3 * ramp(0.95, 0.45, radius) * (1.0 + 0.3 * patches)
            + shell.outer * 0.5 * exp(-3.0 * abs(radius - 1.15) + 0.9 * spokes) * (1.0 + 0.4 * sin(42.0 * length(p)));
        let weight = 1.0 - abs(2.0 * (f32(i) - 0.5) / f32(STEPS) - 1.0);
        light += (sheets * waist * torn + filling * (0.035 + shell.filling)) * weight * ramp(LAYER_REACH, 0.95, length(p));
        if i == STEPS { break; }
    }
    let globules = shell.filling * 0.5 * ramp(0.8, 1.5, spokes) * bell((ends.y - 0.8) / 0.2);
    return pack_layer(uv, 0.03 * stride * light, globules);
}
