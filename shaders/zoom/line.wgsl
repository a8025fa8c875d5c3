// Hairlines in space that keep their width on screen.

#define_import_path yonder::line

#import yonder::view::{view, resolution_scale}

struct Line {
    @builtin(position) clip: vec4<f32>,
    // The distance from the middle in line widths, times w, and w. Their ratio is linear on screen.
    @location(0) across: vec2<f32>,
    @location(1) colour: vec3<f32>,
}

// A line's profile is a Gaussian with this standard deviation, and is drawn out to `REACH` times that.
const WIDTH_PX: f32 = 0.5;
const REACH: f32 = 2.8;

// A vertex on one `side` of a line that passes through `point` along `tangent`, in view space. Only
// the direction of the point is kept, so any scale will do, and the GPU clips what is behind.
fn line_vertex(point: vec3<f32>, tangent: vec3<f32>, side: f32, colour: vec3<f32>) -> Line {
    let towards = normalize(point);
    let onwards = normalize(towards.xy * tangent.z - tangent.xy * towards.z + 1e-20);
    let scale = resolution_scale();
    let offset = vec2(-onwards.y, onwards.x) * side * REACH * WIDTH_PX * max(scale, 1.0) * view.pixel;
    let w = -towards.z;
    let clip = vec4((0.5 * towards.xy + offset * w) / view.half_size, w - 0.02, w);
    return Line(clip, vec2(side * REACH * w, w), colour * min(scale, 1.0));
}

fn line_light(line: Line) -> vec4<f32> {
    let across = line.across.x / line.across.y;
    return vec4(line.colour * max(exp(-0.5 * across * across) - 0.02, 0.0), 0.0);
}
