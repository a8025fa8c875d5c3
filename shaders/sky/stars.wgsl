// Far stars. They are directions, turned by the view and bent by a black hole if there is one.
// The shader never learns where the ship is, so travel cannot move them.

#import yonder::view::{view, project}
#import yonder::points::{Point, point_at, point_light}
#import yonder::gravity::image_of

struct Stars {
    gravity: vec4<f32>,
    side: f32,
}

@group(1) @binding(0) var<uniform> stars: Stars;

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) direction: vec4<f32>, @location(1) light: vec4<f32>) -> Point {
    let image = image_of(stars.gravity, view.view_from_world * direction.xyz, stars.side);
    return point_at(index, project(image.xyz), light.rgb * image.w);
}

@fragment
fn fragment(star: Point) -> @location(0) vec4<f32> {
    return point_light(star);
}
