// How baked cube maps lay out the sphere.
//
// A plain cube map spends its texels at the corners of a face and leaves the centre blurry. These
// are warped to nearly equal angles, which makes the centre a quarter sharper. The warp keeps
// each edge in place, so filtering across faces still works.

#define_import_path yonder::cube

// x + BULGE x (1 - |x|) has the slope of atan(x) 4/π at the centre, and stays near it.
const BULGE: f32 = 0.273;
// The angle that a face spans, in radians.
const FACE_ANGLE: f32 = 1.5708;

// The vector with which to sample a map in the direction `direction`.
fn cube_coordinate(direction: vec3<f32>) -> vec3<f32> {
    let size = abs(direction);
    let on_cube = direction / max(size.x, max(size.y, size.z));
    return on_cube * (1.0 + BULGE * (1.0 - abs(on_cube)));
}

// The vector with which to sample the place `p` (-1 to 1, from the top left) of `face`.
fn face_coordinate(face: u32, p: vec2<f32>) -> vec3<f32> {
    let side = select(1.0, -1.0, (face & 1u) == 1u);
    let around_y = select(vec3(side * p.x, -p.y, side), vec3(side, -p.y, -side * p.x), face < 2u);
    return select(around_y, vec3(p.x, side, side * p.y), (face >> 1u) == 1u);
}

// The direction that `uv` (0 to 1, from the top left) of `face` stands for.
fn face_direction(face: u32, uv: vec2<f32>) -> vec3<f32> {
    let warped = uv * 2.0 - 1.0;
    // The warp is a quadratic, and this is its root.
    let b = 1.0 + BULGE;
    let on_face = 2.0 * warped / (b + sqrt(b * b - 4.0 * BULGE * abs(warped)));
    return normalize(face_coordinate(face, on_face));
}
