// A ring: a thin slab of particles that scatters sunlight once (Chandrasekhar 1960).

#import yonder::view::{Proxy, rectangle}
#import yonder::display::displayed
#import yonder::math::cubed
#import yonder::light::{beer_lambert, lommel_seeliger}
#import yonder::globe::{SUN_WIDTH, globe, globe_ray_through}
#import yonder::ring_light::{ring_at, ring_coverage}
#import yonder::wake_sheet::{WAKES_SIZE, MOST_DEPTH}

// The corners of the ring's picture in the lens plane.
@group(1) @binding(1) var<uniform> bounds: vec4<f32>;
@group(1) @binding(2) var profile: texture_2d<f32>;
@group(1) @binding(3) var profile_sampler: sampler;
@group(1) @binding(4) var wakes: texture_2d<f32>;
@group(1) @binding(5) var wake_sampler: sampler;
// In X, the finest mip level of the wakes that is baked.
@group(1) @binding(6) var<uniform> finest_level: vec4<f32>;

// The light that the planet's day side throws on its ring. This is by eye.
const PLANETSHINE: f32 = 0.012;
// The light that finds its way through a thick ring by scattering many times. This is by eye.
const DIFFUSION: f32 = 0.08;
// Seen at a slant from just above, a ring is brighter than its planet, so the picture is exposed for it.
const NEAR_EXPOSURE: f32 = 0.55;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Proxy {
    return rectangle(index, bounds);
}

// The light that a slab of `depth` sends back from its lit face, or lets through to its dark one. `halfway` is the
// share that gets to its middle and out again.
fn slab_scattering(depth: f32, halfway: f32, mu_sun: f32, mu_view: f32, is_lit_face: bool) -> f32 {
    let reflected = lommel_seeliger(mu_sun, mu_view, 1.0, 0.0) * (1.0 - halfway * halfway);
    // From below, a ring is brightest where it is thin enough to let the light through. All of that light is taken
    // to be scattered in the middle of the slab.
    let transmitted = depth / mu_view * halfway + DIFFUSION * (1.0 - halfway) / (1.0 + 0.6 * depth);
    return select(transmitted, reflected, is_lit_face);
}

// A phase function by eye. Boulders throw light back at the sun, and the dust in thin lanes throws it forwards.
// The finest dust is everywhere, and makes the ring glow round the sun.
fn particle_phase(cosine: f32, depth: f32) -> f32 {
    let forwards = saturate(0.5 + 0.5 * cosine);
    let dust = cubed(forwards * forwards);
    let aureole = cubed(dust * dust);
    return mix(1.9, 0.8, forwards) + 2.0 * dust * cubed(saturate(1.0 - 0.5 * depth)) + 4.5 * aureole;
}

// The share of sunlight that reaches `place` past the planet.
fn planet_shadow(place: vec3<f32>, blur: f32) -> f32 {
    let sunwards = dot(place, globe.sun);
    let off_axis = length(place - globe.sun * min(sunwards, 0.0));
    let penumbra = blur + SUN_WIDTH * abs(sunwards) + globe.scale_height;
    return smoothstep(-penumbra, penumbra, off_axis - 1.0);
}

// The light from the planet, which falls off by the inverse-square law and is brightest over the day side.
fn planetshine(place: vec3<f32>, radius: f32, opacity: f32) -> f32 {
    return PLANETSHINE * opacity * (1.5 + dot(place, globe.sun) / radius) / (radius * radius);
}

// Factors on the ring's brightness and its depth at `place`, for what is too fine for its profile.
fn fine_structure(place: vec3<f32>, radius: f32, blur: f32) -> vec2<f32> {
    // This is twice the tangent of half of the longitude, whose seam is on the far side from the ship's path.
    let to_path = vec3(globe.pole.y, -globe.pole.x, 0.0) * -sign(globe.centre.x);
    let longitude = 2.0 * dot(place, cross(globe.pole, to_path)) / (1.001 * radius + dot(place, to_path));
    let uv = vec2(radius / WAKES_SIZE.x, abs(2.0 * fract(0.5 * longitude / WAKES_SIZE.y) - 1.0));
    let level = max(log2(blur * f32(textureDimensions(wakes).x) / WAKES_SIZE.x) - 0.3, finest_level.x);
    let texel = textureSampleLevel(wakes, wake_sampler, uv, level);
    // The smallest mip level would only tint it.
    return mix(vec2(2.0 * texel.r, MOST_DEPTH * texel.g * texel.g), vec2(1.0), saturate(level - 5.0));
}

fn shaded(in: Proxy, is_near: bool) -> vec4<f32> {
    let ray = globe_ray_through(in.lens);
    let view_side = -dot(ray.direction, globe.pole);
    let reach = -dot(globe.centre, globe.pole) / view_side;
    let place = ray.direction * reach - globe.centre;
    let radius = length(place);
    let blur = length(vec2(dpdx(radius), dpdy(radius))) + 1e-5;
    if !(reach > 0.0 && radius < globe.ring_inner + globe.ring_width + min(blur, 0.5)) {
        return vec4(0.0);
    }
    var ring = ring_at(profile, profile_sampler, radius, blur);
    if is_near {
        ring *= fine_structure(place, radius, blur).xxxy * vec4(vec3(NEAR_EXPOSURE), 1.0);
    }

    let sun_side = dot(globe.sun, globe.pole);
    let mu_sun = max(abs(sun_side), 0.03);
    let mu_view = max(abs(view_side), 0.01);
    let half_out = beer_lambert(0.5 * ring.a / mu_view);
    let halfway = half_out * beer_lambert(0.5 * ring.a / mu_sun);
    let opacity = 1.0 - half_out * half_out;
    let phase = particle_phase(dot(ray.direction, globe.sun), ring.a);
    let scattered = slab_scattering(ring.a, halfway, mu_sun, mu_view, sun_side * view_side > 0.0);
    let light = planet_shadow(place, blur) * phase * scattered + planetshine(place, radius, opacity);

    let hidden = ray.coverage * f32(dot(place, ray.direction) > 0.0);
    let share = ring_coverage(radius, blur) * (1.0 - hidden) * globe.fade;
    return displayed(vec4(ring.rgb * globe.sunlight * light, opacity) * share, in.clip);
}

@fragment
fn distant(in: Proxy) -> @location(0) vec4<f32> {
    return shaded(in, false);
}

@fragment
fn near(in: Proxy) -> @location(0) vec4<f32> {
    return shaded(in, true);
}
