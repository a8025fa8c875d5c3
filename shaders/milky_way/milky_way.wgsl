// Draws the Milky Way from outside: the baked thin disc, inside a thick disc and a bulge whose light
// is integrated along the ray. The thin disc's dust dims the half of that which lies behind it.
//
// Lengths are in kiloparsecs from the centre.

#import yonder::view::{Proxy, view, proxy, quad_corner, ray_through, pixel_angle}

// There is a map of the whole disc, and a sharper one of the part round the Sun.
const MAP_COUNT: u32 = 2u;
// The square of the distance from the centre within which the whole disc's map is read. It must lie inside that map.
const DISC_RADIUS_SQUARED: f32 = 300.0;

struct Galaxy {
    view_from_galaxy: mat3x3<f32>,
    eye: vec3<f32>,
    brightness: f32,
    // The middle and the half-width of each map.
    extents: array<vec4<f32>, MAP_COUNT>,
    finest_level: f32,
}

@group(1) @binding(0) var<uniform> galaxy: Galaxy;
@group(1) @binding(1) var whole: texture_2d<f32>;
@group(1) @binding(2) var map_sampler: sampler;
@group(1) @binding(3) var local: texture_2d<f32>;

const OLD_STARS: vec3<f32> = vec3(1.0, 0.74, 0.48);
const HAZE: vec3<f32> = vec3(0.72, 0.76, 1.0);
const REDDENING: vec3<f32> = vec3(0.75, 0.9, 1.0);
// The direction of the bar.
const BAR: vec2<f32> = vec2(-0.882, 0.472);
const EXPOSURE: f32 = 1.0;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Proxy {
    return proxy(quad_corner(index) * view.half_size);
}

// The light of a Plummer ellipsoid, whose density falls as (1 + r²)^(-5/2), in front of `split` and behind it.
fn plummer(ray: vec3<f32>, axes: vec3<f32>, split: f32) -> vec2<f32> {
    let frame = mat3x3(vec3(BAR, 0.0) / axes.x, vec3(-BAR.y, BAR.x, 0.0) / axes.y, vec3(0.0, 0.0, 1.0 / axes.z));
    let start = galaxy.eye * frame;
    let step = ray * frame;
    let pace = length(step);
    let nearest = -dot(start, step) / pace;
    let width = 1.0 + dot(start, start) - nearest * nearest;
    let along = vec2(0.0, split * pace) - nearest;
    let sine = along * inverseSqrt(width + along * along);
    let so_far = sine - sine * sine * sine / 3.0;
    return vec2(so_far.y - so_far.x, 0.6667 - so_far.y) / (width * width * pace);
}

fn sample_map(map: texture_2d<f32>, extent: vec4<f32>, place: vec2<f32>, footprint: f32) -> vec4<f32> {
    let level = max(log2(footprint * f32(textureDimensions(map).x) / (2.0 * extent.z)) - 0.3, galaxy.finest_level);
    return textureSampleLevel(map, map_sampler, saturate(0.5 + 0.5 * (place - extent.xy) / extent.z), level);
}

@fragment
fn fragment(in: Proxy) -> @location(0) vec4<f32> {
    let ray = ray_through(in.lens) * galaxy.view_from_galaxy;
    let steepness = max(-ray.z, 1e-4);
    let reach = min(galaxy.eye.z / steepness, 200.0);
    let place = galaxy.eye.xy + ray.xy * reach;
    let footprint = pixel_angle(in.lens) * reach * inverseSqrt(steepness);

    var disc = sample_map(whole, galaxy.extents[0], place, footprint) * f32(dot(place, place) < DISC_RADIUS_SQUARED);
    let from_sun = distance(place, galaxy.extents[1].xy) / galaxy.extents[1].z;
    if from_sun < 1.0 {
        disc = mix(sample_map(local, galaxy.extents[1], place, footprint), disc, smoothstep(0.7, 1.0, from_sun));
    }
    // A sheet cannot be seen edge-on or from close by, and there it gives way to the stars and the band.
    let seen = smoothstep(0.0, 0.1, steepness) * smoothstep(0.1, 1.6, reach);
    let through = 1.0 - disc.a * seen * REDDENING;

    let bulge = 0.6 * plummer(ray, vec3(2.5, 1.35, 0.95), reach) + 1.3 * plummer(ray, vec3(0.75, 0.6, 0.5), reach);
    let thick = 0.02 * plummer(ray, vec3(9.0, 9.0, 0.8), reach);
    let glow = OLD_STARS * (bulge.x + bulge.y * through) + HAZE * (thick.x + thick.y * through);
    let light = disc.rgb * disc.rgb * seen / (0.45 + 0.7 * steepness) + glow;
    // The light is compressed as in a photograph, and is exactly black far out.
    let shown = EXPOSURE * light / (1.0 + 0.55 * light.g);
    return vec4(shown * smoothstep(0.0006, 0.006, shown.g) * galaxy.brightness, 0.0);
}
