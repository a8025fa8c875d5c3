// The light of the air from the ground, added over the stars and the Moon.

#import yonder::view::{Proxy, view, proxy, quad_corner, ray_through}
#import yonder::daylight::{Daylight, sky_colour}

@group(1) @binding(0) var<uniform> daylight: Daylight;
@group(1) @binding(1) var<uniform> view_from_campus: mat3x3<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Proxy {
    return proxy(quad_corner(index) * view.half_size);
}

@fragment
fn fragment(in: Proxy) -> @location(0) vec4<f32> {
    let ray = ray_through(in.lens) * view_from_campus;
    // Stars go out in the thick air near the horizon.
    return vec4(sky_colour(daylight, ray), 1.0 - smoothstep(0.0, 0.1, ray.z)) * daylight.descent;
}
