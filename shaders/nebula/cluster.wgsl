// The stars inside a nebula, which unlike the far ones have a place and so show parallax.

#import yonder::view::project
#import yonder::points::{Point, point_at, point_light}

// The nebula's centre, and how bright its stars are for now.
@group(1) @binding(0) var<uniform> cluster: vec4<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) place: vec4<f32>, @location(1) light: vec4<f32>) -> Point {
    return point_at(index, project(cluster.xyz + place.xyz), light.rgb * cluster.w);
}

@fragment
fn fragment(star: Point) -> @location(0) vec4<f32> {
    return point_light(star);
}
