// A nebula is baked into six layers, one on each face of a cube map. Each holds the light and the
// opacity of a slab of the cloud, traced from where the ship will be at the best view. So that view
// is exact, and from anywhere else the layers slide past one another with true parallax.
//
// Lengths are in radii of the bright core, with +Z towards that viewpoint.

#define_import_path yonder::layers

const LAYER_COUNT: u32 = 6u;
const LAYER_SPACING: f32 = 0.3;
// Half the side of a layer. Nothing shines further from the centre than this.
const LAYER_REACH: f32 = 1.3;

// The Z of a layer's middle. Layer 0 is the nearest.
fn layer_depth(layer: u32) -> f32 {
    return (0.5 * f32(LAYER_COUNT - 1u) - f32(layer)) * LAYER_SPACING;
}

// The point at depth `z` on the line from the viewpoint through `uv` of a layer.
fn traced(uv: vec2<f32>, layer: u32, eye: f32, z: f32) -> vec3<f32> {
    return vec3((uv * 2.0 - 1.0) * LAYER_REACH * (eye - z) / (eye - layer_depth(layer)), z);
}

// A texel of a layer. Square roots spend the 8 bits on the faint outskirts, and a margin keeps faces from bleeding.
fn pack_layer(uv: vec2<f32>, light: vec3<f32>, opacity: f32) -> vec4<f32> {
    let inside = 1.0 - smoothstep(0.82, 0.97, length(uv * 2.0 - 1.0));
    return vec4(sqrt(saturate(light * inside)), opacity * inside);
}
