// A far sun: a small disc, and the glare that a lens spreads round it.

#import yonder::view::{Proxy, annulus, ray_through, pixel_angle}

struct Sun {
    direction: vec3<f32>,
    // The angle at which the glare has died away.
    reach: f32,
    light: vec3<f32>,
    // The outline of the glare in the lens plane: its centre and radius.
    outline: vec3<f32>,
}

@group(1) @binding(0) var<uniform> sun: Sun;

const DISC_RADIUS: f32 = 0.005;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Proxy {
    return annulus(index, sun.outline.xy, 0.0, sun.outline.z);
}

@fragment
fn fragment(proxy: Proxy) -> @location(0) vec4<f32> {
    let offset = ray_through(proxy.lens) - sun.direction;
    let angle = length(offset);
    let radius = max(DISC_RADIUS, pixel_angle(proxy.lens));
    let near = 1.0 / (1.0 + angle * angle / (radius * radius));
    // Faint uneven rays, as a real iris gives.
    let bearing = atan2(offset.y, offset.x + 1e-9);
    let rays = 1.0 + 0.1 * (sin(6.0 * bearing + 0.6) * sin(14.0 * bearing) + 0.5 * sin(34.0 * bearing + 2.0));
    let window = saturate(1.0 - angle / sun.reach);
    let halo = (1.6 * near * vec3(1.0, 0.86, 0.7) + 0.34 * sqrt(near) * vec3(1.0, 0.72, 0.48)) * rays * window * window * window;
    return vec4(sun.light * (12.0 * near * near * near + halo), 0.0);
}
