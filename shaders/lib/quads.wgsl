// The data of instanced quads. Each instance is a row of the texture, with two texels for each quad.

#define_import_path yonder::quads

@group(2) @binding(0) var quads: texture_2d<f32>;

struct Vertex {
    @builtin(vertex_index) index: u32,
    @builtin(instance_index) row: u32,
}

struct Quad {
    // Which of its four corners this vertex is.
    corner: u32,
    first: vec4<f32>,
    second: vec3<f32>,
}

fn quad_of(vertex: Vertex) -> Quad {
    let texel = vec2((vertex.index >> 2u) * 2u, vertex.row);
    let second = textureLoad(quads, texel + vec2(1u, 0u), 0);
    // The quads that only fill up the last row collapse to a point.
    return Quad((vertex.index & 3u) * u32(second.w), textureLoad(quads, texel, 0), second.xyz);
}
