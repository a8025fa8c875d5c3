// The one noise library: hashes, simplex noise with its gradient, sums of it, and a few shaping functions.
//
// A `vec4` result is a *field*: the value in x and its gradient in yzw. Carrying the gradient
// gives relief from one evaluation where differences would take three.
//
// `footprint` is the width of a texel. Sums drop the octaves that it cannot hold, so each mip
// level can be baked directly and still matches its neighbours. It must not vary from texel to
// texel: Mesa's software driver gets these loops wrong when their lengths differ.
//
// The octave loops test at the bottom. A software driver runs the body of a `for` loop once more
// than asked, with its results masked off.

#define_import_path yonder::noise

// Not quite 2, so that the lattices of the octaves never line up.
const LACUNARITY: f32 = 2.07;
// The frequency, per texel, at which noise would alias.
const UNRESOLVED: f32 = 0.6;
// Each octave is moved this far from the last, so that they share no feature at the origin.
const OCTAVE_SHIFT: vec3<f32> = vec3(17.31, -9.73, 5.19);

// An integer hash of the xorshift-multiply kind.
fn hash_bits(bits: u32) -> u32 {
    var x = (bits ^ (bits >> 16u)) * 0x7feb352du;
    x = (x ^ (x >> 15u)) * 0x846ca68bu;
    return x ^ (x >> 16u);
}

// A hash of a cell of the integer lattice.
fn hash_cell(cell: vec3<f32>) -> u32 {
    let i = bitcast<vec3<u32>>(vec3<i32>(cell)) * vec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    return hash_bits(i.x + i.y + i.z);
}

// Splits a hash into three numbers from 0 to 1, of ten bits each.
fn unpack_triple(bits: u32) -> vec3<f32> {
    return vec3<f32>(vec3<i32>((vec3(bits) >> vec3(0u, 10u, 20u)) & vec3(1023u))) / 1023.0;
}

// Three numbers from 0 to 1 for the `index`th item of the set named by `origin`.
fn random_triple(origin: vec3<f32>, index: i32) -> vec3<f32> {
    return unpack_triple(hash_bits(hash_cell(origin * 64.0) + u32(index)));
}

// One of the eight cells whose centres surround `p`.
fn nearby_cell(p: vec3<f32>, index: u32) -> vec3<f32> {
    return floor(p - 0.5) + vec3<f32>((vec3(index) >> vec3(0u, 1u, 2u)) & vec3(1u));
}

// The field that one corner of a simplex adds at `offset` from it: a random slope that fades with distance.
fn simplex_corner(cell: vec3<f32>, offset: vec3<f32>) -> vec4<f32> {
    let slope = unpack_triple(hash_cell(cell)) * 2.0 - 1.0;
    let reach = max(0.5 - dot(offset, offset), 0.0);
    let rise = dot(slope, offset);
    return reach * reach * vec4(reach * rise, reach * slope - 6.0 * rise * offset);
}

// Simplex noise (Perlin 2001), roughly from -1 to 1.
fn simplex(p: vec3<f32>) -> vec4<f32> {
    let cell = floor(p + (p.x + p.y + p.z) / 3.0);
    let offset = p - cell + (cell.x + cell.y + cell.z) / 6.0;
    let leads = vec3(step(offset.yz, offset.xy), f32(offset.z > offset.x));
    let second = min(leads, 1.0 - leads.zxy);
    let third = max(leads, 1.0 - leads.zxy);
    return 38.0 * (simplex_corner(cell, offset)
        + simplex_corner(cell + second, offset - second + 1.0 / 6.0)
        + simplex_corner(cell + third, offset - third + 1.0 / 3.0)
        + simplex_corner(cell + 1.0, offset - 0.5));
}

// 1 for detail that a texel can hold, falling to 0 for detail that would alias.
fn resolved(frequency: f32, footprint: f32) -> f32 {
    return 1.0 - smoothstep(0.5 * UNRESOLVED, UNRESOLVED, frequency * footprint);
}

// The field of the `index`th octave of a sum.
fn octave(p: vec3<f32>, frequency: f32, index: i32) -> vec4<f32> {
    return simplex(p * frequency + OCTAVE_SHIFT * f32(index)) * vec4(1.0, vec3(frequency));
}

// Fractional Brownian motion: octaves from the frequency `base` upwards, each `gain` times as strong as the last.
fn fbm(p: vec3<f32>, base: f32, octaves: i32, gain: f32, footprint: f32) -> vec4<f32> {
    var sum = vec4(0.0);
    var frequency = base;
    var amplitude = 1.0;
    var i = 0;
    loop {
        sum += amplitude * resolved(frequency, footprint) * octave(p, frequency, i);
        frequency *= LACUNARITY;
        amplitude *= gain;
        i++;
        if i == octaves || frequency * footprint > UNRESOLVED { break; }
    }
    return sum;
}

// A ridged multifractal (Musgrave 1994): sharp crests, each octave growing only on the high ground of the last.
fn ridged(p: vec3<f32>, base: f32, octaves: i32, gain: f32, footprint: f32) -> vec4<f32> {
    var sum = vec4(0.0);
    var frequency = base;
    var amplitude = 1.0;
    var i = 0;
    loop {
        let n = octave(p, frequency, i + 20);
        let fold = sqrt(n.x * n.x + 0.002);
        let crest = vec4(0.3 - fold, -n.x / fold * n.yzw);
        sum += amplitude * resolved(frequency, footprint) * crest;
        frequency *= LACUNARITY;
        amplitude *= gain * clamp(1.0 + 1.1 * crest.x, 0.35, 1.25);
        i++;
        if i == octaves || frequency * footprint > UNRESOLVED { break; }
    }
    return sum;
}

// `fbm` on a plane, and its gradient, for a bake whose `footprint` varies: it runs through every octave whatever
// that is. With `folding` at 1 the octaves are sharp crests.
fn planar_fbm(p: vec2<f32>, base: f32, octaves: i32, gain: f32, footprint: f32, folding: f32) -> vec3<f32> {
    var sum = vec3(0.0);
    var frequency = base;
    var amplitude = 1.0;
    var i = 0;
    loop {
        let n = octave(vec3(p, 0.0), frequency, i + 1).xyz;
        let fold = sqrt(n.x * n.x + 0.002);
        let crest = vec3(0.3 - fold, -n.x / fold * n.yz);
        sum += amplitude * resolved(frequency, footprint) * mix(n, crest, folding);
        frequency *= LACUNARITY;
        amplitude *= gain;
        i++;
        if i == octaves { break; }
    }
    return sum;
}

// Curl noise (Bridson 2007): a displacement along the surface with normal `up` that makes eddies without bunching
// up. It is about as long as its largest eddies are wide.
fn curl_noise(p: vec3<f32>, up: vec3<f32>, base: f32, octaves: i32, gain: f32) -> vec3<f32> {
    return cross(up, fbm(p, base, octaves, gain / LACUNARITY, 0.0).yzw) / (2.0 * base * base);
}

// Worley noise (1996), as half of F2 - F1: about the distance to the nearest wall between cells round scattered points.
fn worley_edge(p: vec3<f32>) -> f32 {
    var nearest = vec2(9.0);
    for (var i = 0u; i < 8u; i++) {
        let cell = nearby_cell(p, i);
        let reach = distance(p, cell + 0.15 + 0.7 * unpack_triple(hash_cell(cell)));
        nearest = vec2(min(nearest.x, reach), clamp(reach, nearest.x, nearest.y));
    }
    return 0.5 * (nearest.y - nearest.x);
}
