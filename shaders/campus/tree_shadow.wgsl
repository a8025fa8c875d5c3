// Draws the heights of the crowns into the shadow map, each on a quad that faces the sun.

#import yonder::quads::{Vertex, quad_of}
#import yonder::view::quad_corner
#import yonder::foliage::crown_uv
#import yonder::campus::{sun_axes, shadow_place}

@group(1) @binding(3) var crown_map: texture_2d<f32>;
@group(1) @binding(4) var crown_sampler: sampler;

// The first mip level to be baked. The shadow map is not drawn again when finer ones arrive.
const COARSE_LEVEL: f32 = 3.0;

struct Caster {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv_and_height: vec3<f32>,
}

@vertex
fn vertex(in: Vertex) -> Caster {
    let quad = quad_of(in);
    let tree = quad.first;
    let corner = quad_corner(quad.corner);
    let place = tree.xyz + sun_axes() * corner * abs(tree.w) * 1.1;
    return Caster(vec4(shadow_place(place), 0.5, 1.0), vec3(crown_uv(tree, corner), place.z));
}

@fragment
fn fragment(caster: Caster) -> @location(0) vec4<f32> {
    let cover = textureSampleLevel(crown_map, crown_sampler, caster.uv_and_height.xy, COARSE_LEVEL).a;
    return vec4(caster.uv_and_height.z * step(0.5, cover));
}
