// The constellation figures. They join the stars themselves, and so come apart away from the Sun.

#import yonder::quads::{Vertex, quad_of}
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
fn vertex(in: Vertex) -> Line {
    let quad = quad_of(in);
    let start = figures.view_from_icrf * normalize(quad.first.xyz - figures.eye);
    let run = figures.view_from_icrf * normalize(quad.second - figures.eye) - start;
    let corner = quad_corner(quad.corner);
    let along = 0.5 + corner.x * max(0.5 - GAP / length(run), 0.0);
    return line_vertex(start + run * along, run, corner.y, COLOUR * figures.fade);
}

@fragment
fn fragment(line: Line) -> @location(0) vec4<f32> {
    return line_light(line);
}
