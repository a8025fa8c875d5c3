// A ring: a thin slab of particles that scatters sunlight once (Chandrasekhar 1960).

#import yonder::view::{Proxy, rectangle}
#import yonder::globe::{SUN_WIDTH, globe, globe_ray_through, ring_at, ring_coverage}

// The corners of the ring's picture in the lens plane.
@group(1) @binding(1) var<uniform> bounds: vec4<f32>;
@group(1) @binding(2) var profile: texture_2d<f32>;
@group(1) @binding(3) var profile_sampler: sampler;

// The light that the planet's day side throws on its ring, and that finds its way through a thick
// ring by scattering many times.
const PLANETSHINE: f32 = 0.012;
const DIFFUSION: f32 = 0.05;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Proxy {
    return rectangle(index, bounds);
}

fn scattered(depth: f32, mu_sun: f32, mu_view: f32, is_lit_face: bool) -> f32 {
    if is_lit_face {
        return mu_sun / (mu_sun + mu_view) * (1.0 - exp(-depth / mu_sun - depth / mu_view));
    }
    // From below, a ring is brightest where it is thin enough to let the light through.
    let crossing = 0.5 * depth * (1.0 / mu_sun + 1.0 / mu_view);
    return depth / mu_view * exp(-crossing) + DIFFUSION * (1.0 - exp(-crossing)) * exp(-0.4 * depth);
}

@fragment
fn fragment(in: Proxy) -> @location(0) vec4<f32> {
    let ray = globe_ray_through(in.lens);
    let view_side = -dot(ray.direction, globe.pole);
    let reach = -dot(globe.centre, globe.pole) / view_side;
    let place = ray.direction * reach - globe.centre;
    let radius = length(place);
    let blur = length(vec2(dpdx(radius), dpdy(radius))) + 1e-5;
    if !(reach > 0.0 && radius < globe.ring_inner + globe.ring_width + min(blur, 0.5)) {
        return vec4(0.0);
    }
    let ring = ring_at(profile, profile_sampler, radius, blur);

    let sun_side = dot(globe.sun, globe.pole);
    let mu_sun = max(abs(sun_side), 0.03);
    let mu_view = max(abs(view_side), 0.01);
    let opacity = 1.0 - exp(-ring.a / mu_view);
    // Boulders throw light back at the sun; the dust in thin lanes throws it forwards.
    let forwards = saturate(0.5 + 0.5 * dot(ray.direction, globe.sun));
    let phase = mix(1.9, 0.8, forwards) + 2.0 * pow(forwards, 6.0) * exp(-2.0 * ring.a);

    let sunwards = dot(place, globe.sun);
    let off_axis = length(place - globe.sun * min(sunwards, 0.0));
    let penumbra = blur + SUN_WIDTH * abs(sunwards) + globe.scale_height;
    let lit = smoothstep(-penumbra, penumbra, off_axis - 1.0);
    let planetshine = PLANETSHINE * opacity * (1.15 + sunwards / radius) / (radius * radius);
    let light = lit * phase * scattered(ring.a, mu_sun, mu_view, sun_side * view_side > 0.0) + planetshine;

    let hidden = ray.coverage * f32(dot(place, ray.direction) > 0.0);
    return vec4(ring.rgb * globe.sunlight * light, opacity) * ring_coverage(radius, blur) * (1.0 - hidden) * globe.fade;
}
