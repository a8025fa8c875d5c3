// The relief that is too fine to see from afar, with the shadows that it casts.

#define_import_path yonder::hills

#import yonder::math::smooth_step
#import yonder::noise::{LACUNARITY, UNRESOLVED, octave, resolved, nearby_cell, hash_cell, hash_bits, unpack_triple}

struct Hills {
    // Their height in radii, and its gradient.
    field: vec4<f32>,
    // About the slope up to the skyline, towards the sun.
    horizon: f32,
    // This is high on crests and low in valleys of every size, and about 0 on average.
    crests: f32,
}

// Hills from the frequency `base` down to a texel, on ground that already has the gradient `under`. `slope` is about
// how steep the largest are, and `folding` turns them from rounded at 0 to sharp ridges at 1.
//
// Each octave is flattened where the last ones are already steep, which leaves smooth faces and rough tops, as erosion
// does. A face that turns from the sun at any scale shades all that is finer on it.
fn hills(
    p: vec3<f32>, under: vec3<f32>, sunwards: vec3<f32>, base: f32, slope: f32, folding: f32, footprint: f32,
) -> Hills {
    var sum = Hills(vec4(0.0), dot(under, sunwards), 0.0);
    var frequency = base;
    var strength = 1.0;
    var i = 0;
    loop {
        let n = octave(p, frequency, i + 40);
        let fold = sqrt(n.x * n.x + 0.004);
        let shape = mix(n, vec4(0.3 - fold, -n.x / fold * n.yzw), folding) * resolved(frequency, footprint);
        sum.field += shape * strength * slope / frequency;
        sum.crests += shape.x * strength;
        sum.horizon = max(sum.horizon, dot(under + sum.field.yzw, sunwards) - 0.012 * f32(i));
        strength = mix(strength, 0.8 * clamp(1.0 + 0.9 * shape.x, 0.4, 1.5), 0.6);
        frequency *= LACUNARITY;
        i++;
        if frequency * footprint > UNRESOLVED { break; }
    }
    return sum;
}

struct Boulders {
    // The share of the texel that they cover, and that they shade.
    cover: f32,
    shadow: f32,
    // The gradient of the topmost.
    gradient: vec3<f32>,
}

// Boulders from the frequency `base` down to a texel, of which `share` exist. Their shadows are `reach` times as long
// as they are high.
fn boulders(
    up: vec3<f32>, origin: vec3<f32>, sunwards: vec3<f32>, reach: f32, base: f32, share: f32, footprint: f32,
) -> Boulders {
    var sum = Boulders(0.0, 0.0, vec3(0.0));
    var frequency = base;
    loop {
        let p = up * frequency + origin;
        let blur = frequency * footprint;
        for (var i = 0u; i < 8u; i++) {
            let cell = nearby_cell(p, i);
            let bits = hash_cell(cell);
            let traits = unpack_triple(hash_bits(bits));
            let offset = p - cell - 0.3 - 0.4 * unpack_triple(bits);
            let along = offset - up * dot(offset, up);
            let exists = resolved(5.0 * frequency, footprint) * saturate((share - traits.y) * 30.0)
                * step(abs(dot(p - cell - 0.5, up)), 0.4);
            let radius = mix(0.05, 0.15, traits.x * traits.x);
            // Two cuts make it angular.
            let cuts = vec2(dot(along, normalize(traits - 0.49)), dot(along, normalize(traits.yzx - 0.51)));
            let x = max(length(along), 1.25 * max(abs(cuts.x), abs(cuts.y))) / radius;
            let inside = exists * smooth_step(1.0 + blur / radius, 1.0 - blur / radius, x);
            let length_behind = min(reach * radius, 0.42);
            let behind = clamp(-dot(along, sunwards), 0.0, length_behind);
            let width = radius * sqrt(1.0 - 0.9 * behind * behind / (length_behind * length_behind));
            sum.shadow = max(sum.shadow, exists * smooth_step(blur, -blur, length(along + sunwards * behind) - width));
            sum.shadow *= 1.0 - inside;
            sum.cover = max(sum.cover, inside);
            sum.gradient = mix(sum.gradient, -1.3 * along / radius, inside);
        }
        frequency *= 2.6;
        if 5.0 * frequency * footprint > UNRESOLVED { break; }
    }
    return sum;
}
