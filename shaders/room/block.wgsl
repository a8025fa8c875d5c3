// The rounded box that everything in the room is made of, and its share of the map of light.
// Places are in metres from the middle of the monitor.

#define_import_path yonder::block

struct Block {
    // The block's centre, and in w how much wider its top is than its middle.
    centre: vec4<f32>,
    // Half of the block's size, and in w the number of its finish.
    half: vec4<f32>,
    // The quaternion that turns the block.
    rotation: vec4<f32>,
    // The radii of the block's edges, and in w the side in texels of each face's cell.
    round: vec4<f32>,
    // The block's colour, and in w the number of the texel at which its cells start.
    colour: vec4<f32>,
}

struct Surface {
    place: vec3<f32>,
    normal: vec3<f32>,
}

// The size of the map of light in texels, and how a block's six cells are laid out in it.
const ATLAS: vec2<f32> = vec2(1024.0, 1536.0);
const CELLS: vec2<f32> = vec2(3.0, 2.0);

// The numbers of those variants of `Finish` in `block.rs` that a shader has to tell apart.
const FINISH_SHELL: i32 = 1;
const FINISH_RUG: i32 = 4;
const FINISH_SPINE: i32 = 5;
const FINISH_POSTER: i32 = 6;
const FINISH_KEYS: i32 = 7;
const FINISH_SHADE: i32 = 8;
const FINISH_BULB: i32 = 9;

// Turns `v` by a unit quaternion.
fn rotate(rotation: vec4<f32>, v: vec3<f32>) -> vec3<f32> {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

// The point that `corner`, on the block's sharp-edged box, is rounded off to.
fn surface_of(block: Block, corner: vec3<f32>) -> Surface {
    let core = block.half.xyz - block.round.xyz;
    let inner = clamp(corner, -core, core);
    let outwards = normalize((corner - inner) / block.round.xyz);
    var place = inner + outwards * block.round.xyz;
    let widening = 1.0 + block.centre.w * place.y / block.half.y;
    // The shell is turned inside out through its centre.
    place *= vec3(widening, 1.0, widening) * select(1.0, -1.0, block.half.w == f32(FINISH_SHELL));
    let normal = normalize(outwards / block.round.xyz);
    return Surface(block.centre.xyz + rotate(block.rotation, place), rotate(block.rotation, normal));
}

// The corner of a block's cells in the map of light.
fn first_texel(block: Block) -> vec2<f32> {
    let row = floor((block.colour.w + 0.5) / ATLAS.x);
    return vec2(block.colour.w - row * ATLAS.x, row);
}

// The axes of the faces on either side of `axis`, as columns: out of them, across, and down.
fn face_axes(axis: u32) -> mat3x3<f32> {
    let first = vec3<f32>(vec3(axis) == vec3(0u, 1u, 2u));
    return mat3x3(first, first.zxy, first.yzx);
}

// Where `corner`, on one `face` of the block's sharp-edged box, is in the map of light.
fn atlas_uv(block: Block, face: u32, corner: vec3<f32>) -> vec2<f32> {
    let on_face = (corner / block.half.xyz * face_axes(face >> 1u)).yz;
    let cell = vec2(f32(face >> 1u), f32(face & 1u)) * block.round.w;
    return (first_texel(block) + cell + 0.5 + (0.5 + 0.5 * on_face) * (block.round.w - 1.0)) / ATLAS;
}

// The inverse of `atlas_uv`, for a place given in texels from the block's first.
fn corner_at(block: Block, texel: vec2<f32>) -> vec3<f32> {
    let cell = floor(texel / block.round.w);
    let on_face = saturate((texel - cell * block.round.w - 0.5) / (block.round.w - 1.0)) * 1.996 - 0.998;
    return face_axes(u32(cell.x)) * vec3(1.0 - 2.0 * cell.y, on_face) * block.half.xyz;
}
