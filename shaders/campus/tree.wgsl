// Draws each tree's crown on a quad that faces the camera.

#import yonder::quads::{Vertex, quad_of}
#import yonder::view::{quad_corner, clip_from_view}
#import yonder::noise::random_triple
#import yonder::foliage::crown_uv
#import yonder::campus::{campus, sunlit, irradiance, aerial_perspective}

@group(1) @binding(1) var shadow_map: texture_2d<f32>;
@group(1) @binding(3) var crown_map: texture_2d<f32>;
@group(1) @binding(4) var crown_sampler: sampler;

const LIVE_OAK: vec3<f32> = vec3(0.045, 0.078, 0.026);
const OLIVE: vec3<f32> = vec3(0.125, 0.14, 0.04);
// The share of the sunlight that comes through leaves, whichever way they face. This is by eye.
const TRANSLUCENCY: f32 = 0.16;

struct Crown {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    // The colour of the crown's leaves, and the share of the sun that reaches it.
    @location(1) leaves: vec4<f32>,
    // The share of the crown's light that the haze lets through, and the light that the haze adds.
    @location(2) @interpolate(flat) clearness: vec3<f32>,
    @location(3) @interpolate(flat) haze: vec3<f32>,
}

@vertex
fn vertex(in: Vertex) -> Crown {
    let quad = quad_of(in);
    let tree = quad.first;
    let corner = quad_corner(quad.corner);
    let radius = abs(tree.w);
    let random = random_triple(tree.xyz, 1);
    let seen = campus.view_from_campus * (tree.xyz - campus.eye);
    // The quad is brought forward, so that the tree's own trunk and the ground do not cut it.
    let point = (seen + vec3(corner * radius * 1.1, 0.0)) * (1.0 - 0.5 * radius / length(seen));
    let sunny_side = tree.xyz + radius * (1.1 * campus.daylight.sun + vec3(0.0, 0.0, 0.4 + 0.4 * corner.y));
    let leaves = mix(LIVE_OAK, OLIVE, random.x * random.x) * (0.75 + 0.6 * random.y);
    let haze = aerial_perspective(vec3(0.0), tree.xyz);
    return Crown(
        clip_from_view(point),
        crown_uv(tree, corner),
        vec4(leaves, sunlit(shadow_map, sunny_side, vec3(0.0, 0.0, 1.0))),
        aerial_perspective(vec3(1.0), tree.xyz) - haze,
        haze,
    );
}

@fragment
fn fragment(crown: Crown) -> @location(0) vec4<f32> {
    let level = log2(length(dpdy(crown.uv)) * f32(textureDimensions(crown_map).y));
    let texel = textureSampleLevel(crown_map, crown_sampler, crown.uv, clamp(level, campus.finest_level, 4.0));
    let tilt = texel.xy * 2.0 - 1.0;
    let facing = vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.05))) * campus.view_from_campus;
    // Leaves lean towards the sky.
    let normal = normalize(facing + vec3(0.0, 0.0, 0.45));
    let light = irradiance(normal, crown.leaves.a) + TRANSLUCENCY * campus.daylight.sunlight * crown.leaves.a;
    // Blue holds how open to the sky a leaf is. The gain makes up for that ambient occlusion, by eye.
    let colour = crown.leaves.rgb * light * 1.7 * texel.b * texel.b;
    return vec4(colour * crown.clearness + crown.haze, 1.0) * texel.a * campus.standing;
}
