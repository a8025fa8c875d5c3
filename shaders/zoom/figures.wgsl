// The constellation figures. They join the stars themselves, and so come apart away from the Sun.

#import yonder::view::quad_corner
#import yonder::line::{Line, line_vertex, line_light}

struct Figures {
    view_from_icrf: mat3x3<f32>,
    eye: vec3<f32>,
    fade: f32,
}

@group(1) @binding(0) var<uniform> figures: Figures;

const COLOUR: vec3<f32> = vec3(0.03, 0.052, 0.085);
// A line stops this many radians short of each star.
const GAP: f32 = 0.005;

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) first: vec4<f32>, @location(1) last: vec4<f32>) -> Line {
    let start = figures.view_from_icrf * normalize(first.xyz - figures.eye);
    let run = figures.view_from_icrf * normalize(last.xyz - figures.eye) - start;
    let corner = quad_corner(index);
    let along = 0.5 + corner.x * max(0.5 - GAP / length(run), 0.0);
    return line_vertex(start + run * along, run, corner.y, COLOUR * figures.fade);
}

@fragment
fn fragment(line: Line) -> @location(0) vec4<f32> {
    return line_light(line);
}
