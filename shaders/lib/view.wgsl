// What every material shares: the camera, the flat proxies that it is drawn on, and the laws of light.
//
// Spaces:
//   view   the camera is at the origin, looking down -Z with +Y up
//   lens   the plane of the picture. In the voyage it is stereographic: a direction θ off the axis
//          lands tan(θ/2) from the centre. The zoom has a pinhole, and it lands at tan(θ)/2
//
// Materials give their colour in linear light with premultiplied alpha, where 1 is a white
// surface facing the sun.

#define_import_path yonder::view

const PI: f32 = 3.14159265;
const TAU: f32 = 6.28318531;

// The side of a pixel in the lens plane, in a frame that is 60° and 1080 lines high: 2 tan(15°) / 1080.
const NOMINAL_PIXEL: f32 = 0.000496;
// The number of quads in the strip that `Proxy::Ribbon` draws. It has two vertices for each, and two more.
const RIBBON_QUADS: f32 = 48.0;

struct View {
    view_from_world: mat3x3<f32>,
    // Half of the frame's width and height in the lens plane.
    half_size: vec2<f32>,
    // The side of a pixel in the lens plane.
    pixel: f32,
    // 1 for the stereographic lens and 0 for the pinhole.
    curvature: f32,
    // The distance to the near plane of the zoom's meshes.
    near: f32,
}

@group(0) @binding(0) var<uniform> view: View;

// A vertex of a flat proxy whose fragments trace their own rays.
struct Proxy {
    @builtin(position) clip: vec4<f32>,
    @location(0) lens: vec2<f32>,
}

// Where a point in view space lands in the lens plane.
fn project(point: vec3<f32>) -> vec2<f32> {
    return point.xy / (view.curvature * (length(point) + point.z) - 2.0 * point.z);
}

// The direction in view space that a place in the lens plane shows. It is the inverse of `project`.
fn ray_through(lens: vec2<f32>) -> vec3<f32> {
    return normalize(vec3(2.0 * lens, view.curvature * dot(lens, lens) - 1.0));
}

// The angle that a pixel spans at a place in the lens plane.
fn pixel_angle(lens: vec2<f32>) -> f32 {
    return 2.0 * view.pixel / (1.0 + (3.0 - 2.0 * view.curvature) * dot(lens, lens));
}

// How many pixels here span one pixel of a 1080-line frame, which the sizes of points and lines are tuned for.
fn resolution_scale() -> f32 {
    return NOMINAL_PIXEL / view.pixel;
}

fn clip_from_lens(lens: vec2<f32>) -> vec4<f32> {
    return vec4(lens / view.half_size, 0.5, 1.0);
}

// The clip position of a point of a mesh, seen through the pinhole. Depth is reversed, with no far plane.
fn clip_from_view(point: vec3<f32>) -> vec4<f32> {
    return vec4(0.5 * point.xy / view.half_size, view.near, -point.z);
}

// Outlines are worked out in the stereographic plane, where they are circles. This moves a point of
// one to the lens plane.
fn from_stereographic(point: vec2<f32>) -> vec2<f32> {
    return point / max(1.0 - (1.0 - view.curvature) * dot(point, point), 0.02);
}

fn proxy(lens: vec2<f32>) -> Proxy {
    return Proxy(clip_from_lens(lens), lens);
}

// A corner of a four-vertex strip, from -1 to 1.
fn quad_corner(index: u32) -> vec2<f32> {
    return vec2(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
}

// A corner of the part of `bounds` (two corners in the lens plane) that is in the frame.
fn rectangle(index: u32, bounds: vec4<f32>) -> Proxy {
    let corner = select(bounds.xy - view.pixel, bounds.zw + view.pixel, quad_corner(index) > vec2(0.0));
    return proxy(clamp(from_stereographic(corner), -view.half_size, view.half_size));
}

// A vertex of a ribbon that covers everything between two circles, and a pixel more.
fn annulus(index: u32, centre: vec2<f32>, inner: f32, outer: f32) -> Proxy {
    let angle = f32((index >> 1u) % u32(RIBBON_QUADS)) * TAU / RIBBON_QUADS;
    let outside = (outer + view.pixel) / cos(PI / RIBBON_QUADS);
    let radius = select(max(inner - view.pixel, 0.0), outside, (index & 1u) == 1u);
    return proxy(from_stereographic(centre + radius * vec2(cos(angle), sin(angle))));
}

// The laws of light. These functions read no uniform, so a bake may import them too.
//   mu     the cosine of an angle from the normal or the vertical
//   depth  optical depth
//   mass   air mass: the depth of a path as a multiple of the depth straight up

// Lambert's cosine law: the share of a beam that falls on a tilted surface.
fn lambert(mu: f32) -> f32 {
    return max(mu, 0.0);
}

// Lambert's cosine law for two directions, held to at most 1.
fn lambert_clamped(normal: vec3<f32>, to_light: vec3<f32>) -> f32 {
    return saturate(dot(normal, to_light));
}

// The Lommel-Seeliger law, times `gain`: light scattered once by a deep layer of dark grains, which looks flat
// when it is lit from the front, as the full Moon does. `softening` is no part of the law, and dims the limb.
fn lommel_seeliger(mu_sun: f32, mu_view: f32, gain: f32, softening: f32) -> f32 {
    return gain * mu_sun / (mu_sun + mu_view + softening);
}

// Beckmann's distribution of facet slopes, at `mu` from the normal. It leaves out the factor 1 / (π mu⁴).
fn beckmann_distribution(mu: f32, mean_square_slope: f32) -> f32 {
    return exp((1.0 - 1.0 / (mu * mu)) / mean_square_slope) / mean_square_slope;
}

// Schlick's approximation to Fresnel reflectance. In Schlick's own, `grazing_gain` is 1 - `head_on`.
fn schlick_fresnel(mu: f32, head_on: f32, grazing_gain: f32) -> f32 {
    return head_on + grazing_gain * pow(1.0 - saturate(mu), 5.0);
}

// The Beer-Lambert law: the share of a beam that crosses `depth` without being absorbed or scattered.
fn beer_lambert(depth: f32) -> f32 {
    return exp(-depth);
}

// The Beer-Lambert law for a depth that differs between red, green and blue.
fn beer_lambert_rgb(depth: vec3<f32>) -> vec3<f32> {
    return exp(-depth);
}

// The mass of a path through a round atmosphere: a rational fit to Chapman's function that is exact overhead and
// at the horizon.
fn chapman_fit(mu: f32, mass_at_horizon: f32) -> f32 {
    return mass_at_horizon / ((mass_at_horizon - 1.0) * max(mu, 0.0) + 1.0);
}

// Rayleigh's phase function: how molecules scatter light by an angle with this cosine. Its mean is 1.
fn rayleigh_phase(cosine: f32) -> f32 {
    return 0.75 * (1.0 + cosine * cosine);
}

// The Henyey-Greenstein phase function, for grains that scatter forwards with the asymmetry `g`. Its mean is 1.
fn henyey_greenstein(cosine: f32, g: f32) -> f32 {
    return (1.0 - g * g) * pow(1.0 + g * g - 2.0 * g * cosine, -1.5);
}
