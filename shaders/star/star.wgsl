// Draws a star up close, exposed for its surface as a solar telescope would be.

#import yonder::view::{TAU, Proxy, view, annulus, ray_through, pixel_angle}
#import yonder::cube::{FACE_ANGLE, cube_coordinate}

struct Star {
    surface_from_view: mat3x3<f32>,
    // In its own radii.
    centre: vec3<f32>,
    fade: f32,
    outline: vec3<f32>,
    finest_level: f32,
    colour: vec3<f32>,
    // From 0 to 1 and back, as one pattern of granules gives way to another.
    boil: f32,
    prominence_colour: vec3<f32>,
    corona: f32,
    // The inner and outer edge of what this draws.
    radii: vec2<f32>,
}

@group(1) @binding(0) var<uniform> star: Star;
@group(1) @binding(1) var surface_map: texture_cube<f32>;
@group(1) @binding(2) var surface_sampler: sampler;
@group(1) @binding(3) var limb_sheet: texture_2d<f32>;
@group(1) @binding(4) var limb_sampler: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Proxy {
    return annulus(index, star.outline.xy, star.outline.z * star.radii.x, star.outline.z * star.radii.y);
}

// Dimmer gas is cooler, and so deeper in colour; the hottest burns towards white.
fn glow(brightness: f32) -> vec3<f32> {
    return pow(star.colour, vec3(1.0 / (0.3 + 0.62 * brightness * brightness))) * brightness * (0.55 + 0.6 * brightness);
}

fn photosphere(lens: vec2<f32>) -> vec3<f32> {
    let ray = ray_through(lens);
    let along = dot(ray, star.centre);
    let nearest = ray * along - star.centre;
    let mu = sqrt(max(1.0 - dot(nearest, nearest), 0.002));
    let footprint = pixel_angle(lens) * (along - mu) * inverseSqrt(mu);
    let level = max(log2(footprint * f32(textureDimensions(surface_map).x) / FACE_ANGLE) - 0.3, star.finest_level);
    let texel = textureSampleLevel(surface_map, surface_sampler, cube_coordinate(star.surface_from_view * (nearest - ray * mu)), level);
    // Towards the limb the eye sees only higher, cooler gas, against which faculae stand out.
    let darkening = 0.4 + 0.57 * mu;
    return glow(mix(texel.r, texel.g, star.boil) / 0.5 * darkening + texel.b * (0.33 + 0.4 * (1.0 - mu)));
}

@fragment
fn disc(in: Proxy) -> @location(0) vec4<f32> {
    let coverage = saturate(0.5 + (star.outline.z - distance(in.lens, star.outline.xy)) / view.pixel);
    return vec4(photosphere(in.lens), 1.0) * coverage * star.fade;
}

@fragment
fn corona(in: Proxy) -> @location(0) vec4<f32> {
    let offset = (in.lens - star.outline.xy) / star.outline.z;
    let footprint = view.pixel / star.outline.z;
    let height = max(length(offset) - 1.0, 0.3 * footprint) / (star.radii.y - 1.0);
    let level = max(log2(footprint * f32(textureDimensions(limb_sheet).x) / TAU), star.finest_level);
    let root = textureSampleLevel(limb_sheet, limb_sampler, vec2(atan2(offset.y, offset.x) / TAU, sqrt(saturate(height))), level).rg;
    return vec4(star.prominence_colour * root.r * root.r + 0.5 * mix(star.colour * star.colour, star.colour, 0.4) * root.g * root.g, 0.0) * star.corona * star.fade;
}
