// An ellipse, measured from a point on it. Vertices crowd round that point, so the line runs
// through a planet exactly however near the camera comes.

#import yonder::math::PI
#import yonder::line::{Line, line_vertex, line_light}

// The ellipse in view space. `Ellipse` in `orbit.rs` explains the three vectors.
struct Curve {
    place: vec3<f32>,
    // This is 1 for an orbit, which is brightest just behind its body, and 0 for a curve that is evenly bright.
    trail: f32,
    inwards: vec3<f32>,
    onwards: vec3<f32>,
    colour: vec3<f32>,
}

@group(1) @binding(0) var<uniform> curve: Curve;

// The number of quads in the strip that `Proxy::Thread` draws. It has two vertices for each, and two more.
const THREAD_QUADS: f32 = 256.0;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Line {
    let along = f32(index >> 1u) / (0.5 * THREAD_QUADS) - 1.0;
    let angle = PI * along * mix(abs(along), 1.0, 0.002);
    // 1 - cos θ is taken as 2 sin²(θ/2), which keeps its precision at small angles.
    let half_sine = select(sin(0.5 * angle), 0.5 * angle, abs(angle) < 0.02);
    let sine = 2.0 * half_sine * cos(0.5 * angle);
    let point = curve.place + curve.inwards * 2.0 * half_sine * half_sine + curve.onwards * sine;
    let tangent = curve.inwards * sine + curve.onwards * cos(angle);
    let behind = select(2.0 * PI - angle, -angle, angle <= 0.0);
    let light = mix(1.0, 0.16 + exp(-0.7 * behind), curve.trail);
    return line_vertex(point, tangent, f32(index & 1u) * 2.0 - 1.0, curve.colour * light);
}

@fragment
fn fragment(line: Line) -> @location(0) vec4<f32> {
    return line_light(line);
}
