// The part of a bake that both entry points share. It is not a module: the bake plugin puts
// `#import <the job's function> as recipe` before it and one entry point after it.

#import yonder::cube::{FACE_ANGLE, face_direction}

struct Slice {
    face: u32,
    first_row: u32,
    // The side of the mip level being baked, in texels.
    side: u32,
    // Samples along each side of a texel.
    samples: u32,
}

@group(0) @binding(0) var<uniform> slice: Slice;

fn bake_texel(texel: vec2<u32>) -> vec4<f32> {
    let grid = f32(slice.side * slice.samples);
    let count = slice.samples * slice.samples;
    var sum = vec4(0.0);
    var i = 0u;
    // Tested at the bottom, like the loops in `noise.wgsl` and for the same reason.
    loop {
        let cell = texel * slice.samples + vec2(i % slice.samples, i / slice.samples);
        sum += recipe(face_direction(slice.face, (vec2<f32>(cell) + 0.5) / grid), FACE_ANGLE / grid);
        i++;
        if i == count { break; }
    }
    return sum / f32(count);
}
