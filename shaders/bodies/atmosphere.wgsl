// The air past a planet's edge. Over the disc, the surface shader adds the same light itself.

#import yonder::view::{Proxy, annulus}
#import yonder::globe::{globe, globe_ray_through, horizon_mass, transmittance, airlight, ring_shadow}

struct Shell {
    // The outline of the top of the air in the lens plane: its centre and radius.
    outline: vec3<f32>,
    height: f32,
}

@group(1) @binding(1) var<uniform> shell: Shell;
@group(1) @binding(2) var ring_profile: texture_2d<f32>;
@group(1) @binding(3) var ring_sampler: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Proxy {
    // Off the axis the two outlines have different centres.
    let centre = select(globe.outline.xy, shell.outline.xy, (index & 1u) == 1u);
    return annulus(index, centre, globe.outline.z, shell.outline.z);
}

@fragment
fn fragment(proxy: Proxy) -> @location(0) vec4<f32> {
    let ray = globe_ray_through(proxy.lens);
    let height = length(ray.nearest) - 1.0;
    let up = normalize(ray.nearest);

    // The mean over the pixel, so that a limb thinner than a pixel does not sparkle.
    let span = max(height + vec2(-0.5, 0.5) * ray.footprint, vec2(0.0, 0.01 * ray.footprint));
    let thinning = exp(-span / globe.scale_height);
    let mean = (thinning.x - thinning.y) * globe.scale_height / (span.y - span.x);
    let density = max(mean * (1.0 - smoothstep(0.6, 1.0, span.x / shell.height)), 1e-6);

    let mass = 2.0 * horizon_mass() * density;
    let sunlight = globe.sunlight * ring_shadow(ring_profile, ring_sampler, up, 0.02);
    let light = sunlight * airlight(ray.direction, mass, dot(up, globe.sun), density);
    return vec4(light, 1.0 - transmittance(mass).g) * globe.fade;
}
