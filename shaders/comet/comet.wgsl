// Draws a comet's tails, on the plane of its orbit, and its coma, which is round from any side.

#import yonder::view::{Proxy, rectangle, ray_through, pixel_angle}
#import yonder::orbit::{SHEET_CORNER, SHEET_SIZE, JETS_REACH}

struct Comet {
    orbit_from_view: mat3x3<f32>,
    // The camera's place, in lengths of the ion tail.
    camera: vec3<f32>,
    fade: f32,
    dust_colour: vec3<f32>,
    finest_level: f32,
    ion_colour: vec3<f32>,
    coma_reach: f32,
    coma_colour: vec3<f32>,
    bounds: vec4<f32>,
}

@group(1) @binding(0) var<uniform> comet: Comet;
@group(1) @binding(1) var sheet: texture_2d<f32>;
@group(1) @binding(2) var sheet_sampler: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Proxy {
    return rectangle(index, comet.bounds);
}

fn sheet_at(uv: vec2<f32>, texels: f32) -> vec3<f32> {
    let root = textureSampleLevel(sheet, sheet_sampler, saturate(uv), max(log2(texels), comet.finest_level)).rgb;
    return root * root * f32(all(uv == saturate(uv)));
}

@fragment
fn fragment(in: Proxy) -> @location(0) vec4<f32> {
    let ray = comet.orbit_from_view * ray_through(in.lens);
    let reach = -comet.camera.z / ray.z;
    let place = comet.camera.xy + ray.xy * reach;
    let footprint = pixel_angle(in.lens) * length(comet.camera);
    let texels = footprint * f32(textureDimensions(sheet).x);
    let tails = sheet_at((place - SHEET_CORNER) / SHEET_SIZE, texels / SHEET_SIZE.x);
    let jets = sheet_at(0.5 + 0.5 * place / JETS_REACH, 0.25 * texels / JETS_REACH).b;
    let flat = comet.dust_colour * tails.r + comet.ion_colour * tails.g + vec3(0.45, 0.44, 0.42) * jets;

    // Gas streaming evenly from a point has a brightness of one over the distance from it.
    let miss = length(comet.camera + ray * max(-dot(comet.camera, ray), 0.0));
    let window = saturate(1.0 - miss / comet.coma_reach);
    let coma = comet.coma_colour * 0.011 / (miss + 0.012 + footprint) * window * window * window;
    return vec4((select(vec3(0.0), flat, reach > 0.0) + coma) * comet.fade, 0.0);
}
