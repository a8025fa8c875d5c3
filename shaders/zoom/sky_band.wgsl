// Draws the Milky Way as it is seen from the Sun.

#import yonder::view::{Proxy, view, proxy, quad_corner, ray_through}
#import yonder::math::{PI, TAU}
#import yonder::points::crowd_grain

struct Band {
    view_from_galaxy: mat3x3<f32>,
    brightness: f32,
    finest_level: f32,
}

@group(1) @binding(0) var<uniform> band: Band;
@group(1) @binding(1) var picture: texture_2d<f32>;
@group(1) @binding(2) var picture_sampler: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Proxy {
    return proxy(quad_corner(index) * view.half_size);
}

@fragment
fn fragment(in: Proxy) -> @location(0) vec4<f32> {
    let ray = ray_through(in.lens) * band.view_from_galaxy;
    if abs(ray.z) > 0.6 {
        return vec4(0.0);
    }
    let uv = vec2(atan2(ray.y, ray.x) / TAU, -2.0 * asin(ray.z) / PI) + 0.5;
    let level = max(log2(2.0 * view.pixel * f32(textureDimensions(picture).x) / TAU), band.finest_level);
    let root = textureSampleLevel(picture, picture_sampler, uv, level).rgb;
    // The grain belongs to the screen, and this camera turns, so there is less of it than in the voyage.
    return vec4(root * root * band.brightness * mix(1.0, crowd_grain(in.clip.xy), 0.3), 0.0);
}
