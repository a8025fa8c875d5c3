// The air past a planet's edge. Over the disc, the surface shader adds the same light itself.

#import yonder::view::{Proxy, annulus}
#import yonder::display::displayed
#import yonder::math::smooth_step
#import yonder::light::henyey_greenstein
#import yonder::globe::{globe, globe_ray_through, horizon_mass, transmittance, airlight}
#import yonder::ring_light::ring_shadow

struct Shell {
    // The outline of the top of the air in the lens plane: its centre and radius.
    outline: vec3<f32>,
    // The height of the top of the air, in the planet's radii.
    height: f32,
}

@group(1) @binding(1) var<uniform> shell: Shell;
@group(1) @binding(2) var ring_profile: texture_2d<f32>;
@group(1) @binding(3) var ring_sampler: sampler;

// The brightness of the high haze, which is by eye.
const HIGH_HAZE: f32 = 0.045;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Proxy {
    // Off the axis the two outlines have different centres.
    let centre = select(globe.outline.xy, shell.outline.xy, (index & 1u) == 1u);
    return annulus(index, centre, globe.outline.z, shell.outline.z);
}

// The barometric law: the density of the air at `height`, against that at the ground. It is the mean over a pixel
// `footprint` wide, so that a limb thinner than a pixel does not sparkle, and it fades out at the top of the shell.
fn barometric_density(height: f32, footprint: f32) -> f32 {
    let span = max(height + vec2(-0.5, 0.5) * footprint, vec2(0.0, 0.01 * footprint));
    let thinning = exp(-span / globe.scale_height);
    let mean = (thinning.x - thinning.y) * globe.scale_height / (span.y - span.x);
    return max(mean * (1.0 - smoothstep(0.6, 1.0, span.x / shell.height)), 1e-6);
}

// Fine haze floats in layers high above the rest, and blazes where the sun is behind it. All of this is by eye.
fn high_haze(ray: vec3<f32>, up: vec3<f32>, height: f32, footprint: f32) -> f32 {
    let share = max(height, 0.0) / shell.height;
    let wander = 5.0 * dot(up, globe.pole) + 2.0 * sin(7.0 * up.x);
    let layers = sin(43.0 * share + wander) + 0.7 * sin(97.0 * share - 0.6 * wander);
    let seen = smooth_step(0.05, 0.015, footprint / shell.height);
    let density = exp(-4.5 * share + 0.2 * layers * seen) * smooth_step(1.0, 0.5, share);
    let sunlit = smoothstep(-0.3, 0.05, dot(up, globe.sun));
    return HIGH_HAZE * density * sunlit * max(henyey_greenstein(dot(ray, globe.sun), 0.84) - 0.25, 0.0);
}

@fragment
fn fragment(proxy: Proxy) -> @location(0) vec4<f32> {
    let ray = globe_ray_through(proxy.lens);
    let up = normalize(ray.nearest);
    let density = barometric_density(length(ray.nearest) - 1.0, ray.footprint);
    // The ray runs horizontally at its lowest point, and crosses the air on both sides of that.
    let mass = 2.0 * horizon_mass() * density;
    let sunlight = globe.sunlight * ring_shadow(ring_profile, ring_sampler, up, 0.02);
    // Light that has crossed more air is redder, and the top of the haze has the air's own colour.
    let tint = transmittance(1.3 * mass) * mix(sqrt(globe.air / globe.air.g), vec3(1.0), saturate(6.0 * density));
    let blaze = tint * high_haze(ray.direction, up, length(ray.nearest) - 1.0, ray.footprint);
    let light = sunlight * (airlight(ray.direction, mass, dot(up, globe.sun), density) + blaze);
    return displayed(vec4(light, 1.0 - transmittance(mass).g) * globe.fade, proxy.clip);
}
