// The part of a bake that both entry points share. It is not a module: the bake plugin puts
// `#import <the job's function> as recipe` before it and one entry point after it.

#import yonder::math::opaque
#import yonder::cube::{FACE_ANGLE, face_direction}
#import yonder::strips::across_at

struct Slice {
    // The size of the mip level being baked, in texels.
    size: vec2<u32>,
    face: u32,
    first_row: u32,
    // The number of samples along each side of a texel.
    samples: u32,
    // For a strip: its first column in the texture, what to add to a row there to get its own, and a texel's width.
    first_column: u32,
    row_offset: i32,
    texel: f32,
}

@group(0) @binding(0) var<uniform> slice: Slice;

#ifdef STRIP
fn bake_texel(texel: vec2<u32>) -> vec4<f32> {
    let column = f32(texel.x - slice.first_column) + 0.5 - 0.5 * f32(slice.size.x);
    let across = across_at(column, 2.0 * f32(slice.size.y));
    // The width steers the recipe's loops.
    let width = opaque(slice.texel, across);
    return recipe(vec2(across, f32(i32(texel.y) + slice.row_offset) + 0.5) * width, width);
}
#else
fn bake_texel(texel: vec2<u32>) -> vec4<f32> {
    // The shift adds nothing, but hides from the compiler that the loops' lengths come from uniforms
    // alone. Mesa's software driver would compile the recipe again for each slice, and keep every copy.
    let samples = slice.samples + (texel.x >> 31u);
    let grid = vec2<f32>(slice.size * samples);
    let count = samples * samples;
    var sum = vec4(0.0);
    var i = 0u;
    // The loop tests at the bottom, like those in `noise.wgsl` and for the same reason.
    loop {
        let uv = (vec2<f32>(texel * samples + vec2(i % samples, i / samples)) + 0.5) / grid;
#ifdef FLAT
        sum += recipe(uv, slice.face, 1.0 / grid.x);
#else
        sum += recipe(face_direction(slice.face, uv), FACE_ANGLE / grid.x);
#endif
        i++;
        if i == count { break; }
    }
    return sum / f32(count);
}
#endif
