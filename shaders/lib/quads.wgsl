// The data of instanced quads. Each instance is a row of the texture. Only `quads.rs` knows how long a row is.

#define_import_path yonder::quads

@group(2) @binding(0) var quads: texture_2d<f32>;

const VERTICES_PER_QUAD: u32 = 4u;
const TEXELS_PER_QUAD: u32 = 2u;

struct Vertex {
    @builtin(vertex_index) index: u32,
    @builtin(instance_index) row: u32,
}

struct Quad {
    // Which of its four corners this vertex is.
    corner: u32,
    // The quad's two vectors, whose meaning is up to the material.
    first: vec4<f32>,
    second: vec3<f32>,
}

fn quad_of(vertex: Vertex) -> Quad {
    let texel = vec2(vertex.index / VERTICES_PER_QUAD * TEXELS_PER_QUAD, vertex.row);
    let second = textureLoad(quads, texel + vec2(1u, 0u), 0);
    // The quads that only fill up the last row collapse to a point.
    let corner = (vertex.index % VERTICES_PER_QUAD) * u32(second.w);
    return Quad(corner, textureLoad(quads, texel, 0), second.xyz);
}
