// Reads the nested strips that `bake/strips/` lays out. A place on them is a distance across the track, from -1 to 1,
// and a distance along it. Level n has texels 2^-n wide on the track, and wider to either side.

#define_import_path yonder::strips

const COARSEST: u32 = 4u;
const SPREAD: f32 = 0.5;

// How far across the track a `column` is, in its level's texels, in a texture that is `width` texels wide.
fn across_at(column: f32, width: f32) -> f32 {
    return column / (1.0 - abs(column) * (SPREAD / width));
}

// The inverse of that.
fn column_at(across: f32, width: f32) -> f32 {
    return across / (1.0 + abs(across) * (SPREAD / width));
}

// The width of the finest texel that is held at `place`. `reach` is how many texels of each level are held behind the
// `focus`, ahead of it, and to either side. The width is convex in the place, so it may be interpolated.
fn finest_held(place: vec2<f32>, focus: f32, reach: vec3<f32>) -> f32 {
    let widths = vec3(focus - place.y, place.y - focus, abs(place.x)) / reach;
    // A level is blended in from twice the width of its own texels.
    return 2.0 * max(widths.x, max(widths.y, widths.z));
}

// One level of strips whose texture is `width` texels wide, and half as high.
fn strip_at(strips: texture_2d_array<f32>, filtered: sampler, width: f32, place: vec2<f32>, level: f32) -> vec4<f32> {
    let scale = exp2(level);
    let layer = max(level + 2.0 - log2(width), 0.0);
    let middle = min(3.0 * scale, select(0.75, 0.5, layer > 0.5) * width);
    let column = column_at(clamp(place.x * scale, 0.5 - scale, scale - 0.5), width);
    let texel = vec2(middle + column, 2.0 * place.y * scale);
    return textureSampleLevel(strips, filtered, texel / width, i32(layer + 0.5), 0.0);
}

// The two levels either side of a texel that is `texel` wide, blended. With a `haste` over 1 the finer comes in sooner.
fn strips_at(
    strips: texture_2d_array<f32>, filtered: sampler, width: f32, place: vec2<f32>, texel: f32, haste: f32,
) -> vec4<f32> {
    let level = max(-log2(texel), f32(COARSEST));
    let finer_share = saturate(haste * fract(level));
    var sampled = floor(level) + 1.0;
    var share = 1.0;
    var blend = vec4(0.0);
    // Most pixels need only the finer. A software driver would run both sides of a branch, but it does leave a loop.
    // Mesa's may repeat the first round for a pixel that has left, so that round must bear repeating.
    loop {
        blend = mix(blend, strip_at(strips, filtered, width, place, sampled), share);
        if !(finer_share < 1.0 && sampled > level) { break; }
        sampled -= 1.0;
        share = 1.0 - finer_share;
    }
    return blend;
}
