// Points of light at real places, which brighten as the camera comes near.

#import yonder::quads::{Vertex, quad_of}
#import yonder::view::project
#import yonder::points::{Point, point_at, point_light}

struct Cloud {
    view_from_cloud: mat3x3<f32>,
    eye: vec3<f32>,
    // The light of a point at the distance that its quad gives.
    gain: f32,
    // The power of the inverse-square law that is applied. It would be 1, but a screen cannot hold that range.
    contrast: f32,
    brightest: f32,
    fade: f32,
}

@group(1) @binding(0) var<uniform> cloud: Cloud;

// Less light than this changes no pixel.
const UNSEEN: f32 = 0.0015;

@vertex
fn vertex(in: Vertex) -> Point {
    let quad = quad_of(in);
    // This is in units of the quad's own distance. It counts as at least a millionth, so that nothing underflows.
    let seen = cloud.view_from_cloud * (quad.first.xyz - cloud.eye) / quad.first.w;
    let flux = cloud.gain * pow(dot(seen, seen) + 1e-12, -cloud.contrast);
    let light = cloud.fade * flux / (1.0 + flux / cloud.brightest);
    let is_seen = light > UNSEEN && seen.z < 0.0;
    // A point that is not seen collapses, and costs no fragments.
    return point_at(select(0u, quad.corner, is_seen), select(vec2(0.0), project(seen), is_seen), quad.second * light);
}

@fragment
fn fragment(point: Point) -> @location(0) vec4<f32> {
    return point_light(point);
}
