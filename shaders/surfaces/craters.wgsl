// Impact craters, with sizes that follow a power law.

#define_import_path yonder::craters

#import yonder::math::{opaque, gaussian, smooth_step}
#import yonder::noise::{nearby_cell, hash_cell, hash_bits, unpack_triple, random_triple, resolved, simplex}

struct Craters {
    gradient: vec3<f32>,
    // This is above 0 on fresh ejecta and walls, and below 0 on old floors.
    brightness: f32,
    // The height of the ground in radii, and the slope up to the highest rim towards the sun.
    height: f32,
    horizon: f32,
}

// The height of a rim above the plain, in the crater's radii, for walls with a slope of 1.
const RIM_HEIGHT: f32 = 0.09;
// Craters smaller than the last of these octaves' would be lost in the precision of a place.
const LEVELS: f32 = 12.0;

// The slope of the ground at `x` radii from a crater's centre: a bowl, flat-floored if it is
// large, inside a rim that falls away as ejecta.
fn crater_slope(x: f32, floor_radius: f32, softness: f32) -> f32 {
    let wall = smooth_step(floor_radius, 0.85, x) * smooth_step(1.0 + softness, 0.92 - softness, x);
    let flank = smooth_step(0.95 - softness, 1.08 + softness, x) * smooth_step(1.7, 1.0, x);
    let peak = floor_radius * gaussian((x - 0.1) / 0.08);
    return wall - 0.32 * flank * flank - 1.1 * peak;
}

// The height of that ground below the rim, in the crater's radii: the integral of its slope, near enough.
fn below_rim(x: f32, floor_radius: f32) -> f32 {
    return (0.535 - 0.5 * floor_radius) * smooth_step(1.0, floor_radius, x) + RIM_HEIGHT * smooth_step(1.0, 1.5, x);
}

// The slope up to the rim from `offset`, in the crater's radii, along the unit vector `sunwards`. From outside, that
// is the near side of the rim, and from inside the far side.
fn slope_to_rim(offset: vec3<f32>, sunwards: vec3<f32>, depth: f32) -> f32 {
    let nearest = -dot(offset, sunwards);
    let inside = 1.0 - dot(offset, offset);
    let half_chord = sqrt(max(inside + nearest * nearest, 0.0));
    let reach = nearest + select(-half_chord, half_chord, inside > 0.0);
    return select(0.0, depth / (reach + 0.1), reach > 0.0) * saturate(4.0 * half_chord);
}

// Each octave scatters one candidate in every cell of a grid twice as fine as the last, which
// gives the count of craters wider than D its observed fall as 1/D². `large` and `small` are the
// shares of the candidates that exist at either end. `sunwards` matters only to the horizon.
fn craters(up: vec3<f32>, origin: vec3<f32>, large: f32, small: f32, sunwards: vec3<f32>, footprint: f32) -> Craters {
    var sum = Craters(vec3(0.0), 0.0, 0.0, -1.0);
    // Whatever keeps a surface young, and its large craters few, wipes out the small ones.
    let levels = opaque(min(3.0 + 17.0 * large, LEVELS), footprint);
    var frequency = 2.3;
    var level = 0;
    loop {
        let under = dot(sum.gradient, sunwards);
        let p = up * frequency + origin + 13.7 * f32(level);
        let wobble = 1.0 + 0.06 * simplex(p * 5.0).x;
        let share = mix(large, small, saturate(f32(level) / 4.0));
        let seen = resolved(frequency * 2.0, footprint);
        for (var i = 0u; i < 8u; i++) {
            let cell = nearby_cell(p, i);
            let bits = hash_cell(cell);
            let traits = unpack_triple(hash_bits(bits));
            let offset = p - cell - 0.2 - 0.6 * unpack_triple(bits);
            // A centre above or below the ground counts as if it were on it, so walls stay steep.
            let above = dot(offset, up);
            let along = offset - up * above;
            let radius = mix(0.15, 0.36, traits.x * traits.x);
            // Only eight cells are searched, so a crater must end before the next ones begin.
            let from_cell = abs(p - cell - 0.5);
            let in_reach = smooth_step(1.0, 0.85, max(from_cell.x, max(from_cell.y, from_cell.z)));
            let x = length(along) / radius * wobble;
            let age = traits.z;
            let exists = seen * saturate((share - traits.y) * 12.0) * smooth_step(0.5, 0.42, abs(above)) * in_reach;
            let floor_radius = 0.55 * saturate(radius / frequency * 45.0);
            let steepness = mix(0.6, 0.17, sqrt(age)) * (1.0 - 0.4 * floor_radius);
            let slope = crater_slope(x, floor_radius, 0.03 + 0.2 * age + frequency * footprint);
            sum.gradient *= 1.0 - 0.7 * exists * (1.0 - age) * smooth_step(1.0, 0.7, x) * floor_radius;
            sum.gradient += exists * steepness * slope * along / (x * radius + 1e-4);
            let fresh = smooth_step(0.16, 0.0, age) * smooth_step(1.7, 0.7, x);
            sum.brightness += exists * (0.55 * fresh + 0.16 * (1.0 - age) * slope - 0.07 * smooth_step(0.9, 0.5, x));
            let depth = exists * steepness * below_rim(x, floor_radius);
            sum.height += (exists * steepness * RIM_HEIGHT - depth) * radius / frequency;
            let to_rim = slope_to_rim(along / radius * wobble, sunwards, depth);
            sum.horizon = max(sum.horizon, select(-1.0, under + to_rim, to_rim > 0.0));
        }
        frequency *= 2.0;
        level++;
        if f32(level) >= levels || resolved(frequency * 2.0, footprint) == 0.0 { break; }
    }
    return sum;
}

// The bright rays of a few young craters, the first of which lies near `facing`.
fn rays(up: vec3<f32>, origin: vec3<f32>, facing: vec3<f32>, grain: f32) -> f32 {
    var sum = 0.0;
    for (var i = 0; i < 9; i++) {
        let centre = normalize(random_triple(origin, i) - 0.5 + facing * select(0.0, 0.7, i < 2));
        let radius = mix(0.006, 0.028, random_triple(origin, i + 50).x);
        let x = distance(up, centre) / radius;
        let bearing = normalize(up - centre * dot(up, centre) + 1e-6);
        let spokes = simplex(bearing * 4.5 + centre * 31.0).x + 0.6 * simplex(bearing * 13.0 + centre * 17.0).x;
        let streak = saturate(spokes + 0.4 * grain + 0.1) * exp(-x / (5.0 + 9.0 * saturate(spokes)));
        let blanket = 0.7 * gaussian(x / (2.2 + grain));
        let rim = 0.4 * gaussian((x - 0.9) / 0.25);
        sum += 0.9 * streak * smooth_step(1.0, 2.2, x) + blanket + rim;
    }
    return sum;
}
