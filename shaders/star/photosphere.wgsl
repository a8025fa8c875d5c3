// The bakes of a star: its surface, and what stands above its limb.

#define_import_path yonder::photosphere

#import yonder::noise::{fractal, swirl, cell_edge, random_triple, resolved, bell, ramp}

struct Photosphere {
    origin: vec3<f32>,
    // Convection cells for each radian.
    granules: f32,
    // The side that the ship will see best.
    facing: vec3<f32>,
    spot_size: f32,
    contrast: f32,
    prominence_height: f32,
}

@group(0) @binding(1) var<uniform> star: Photosphere;

// How far above the limb the sheet reaches, in radii.
const CORONA_HEIGHT: f32 = 1.0;

// Hot gas wells up in bright cells and sinks in the dark lanes between them.
fn granulation(p: vec3<f32>, frequency: f32, footprint: f32) -> f32 {
    return (1.0 - exp(-7.0 * cell_edge(p * frequency)) - 0.55) * resolved(1.6 * frequency, footprint);
}

// Red and green hold two states of the boiling surface; blue holds the bright faculae.
fn surface(up: vec3<f32>, footprint: f32) -> vec4<f32> {
    let p = up + star.origin + 0.13 * swirl(up + star.origin, up, star.granules * 0.8, 4, 0.55);
    let fine = vec2(granulation(p, star.granules, footprint), granulation(p.yzx, star.granules, footprint));
    let finer = granulation(p.zxy, star.granules * 2.7, footprint);
    let mottle = fractal(up - star.origin, 2.0, 8, 0.7, footprint).x;
    var light = 1.0 + star.contrast * (0.7 * fine + 0.35 * finer + 0.3 * mottle);

    // Magnetic fields comb the gas into bright tracts, with dark threads along their borders.
    let field = fractal(up + star.origin.zxy + 0.1 * swirl(up - star.origin, up, 3.0, 4, 0.55), 1.7, 7, 0.6, footprint).x;
    let threads = bell((field + 0.1) / (0.045 + 3.0 * footprint)) * ramp(0.1, 0.9, mottle);
    light *= (1.0 + 0.13 * field) * (1.0 - 0.3 * threads);

    // Spots come in groups, each with a dark umbra inside a penumbra of radial fibres.
    let ragged = fractal(up + star.origin, 22.0, 4, 0.55, footprint).x;
    var activity = 0.0;
    for (var i = 0; i < 30; i++) {
        let group = normalize((random_triple(star.origin, i / 5) - 0.5) * vec3(1.0, 0.5, 1.0) + star.facing * select(0.0, 0.6, i < 15));
        let dice = random_triple(star.origin, i + 20);
        let centre = normalize(group + (dice - 0.5) * vec3(7.0, 2.5, 7.0) * star.spot_size);
        let x = distance(up, centre) / (star.spot_size / (1.0 + f32(i % 5)) + 1e-5) + 0.22 * ragged;
        let bearing = normalize(up - centre + 1e-6);
        let fibres = sin(47.0 * bearing.x + 3.0 * ragged) * sin(39.0 * bearing.y + 31.0 * bearing.z) * resolved(250.0, footprint);
        light = mix(light, min(light, vec2(0.42 + 0.2 * x + 0.1 * fibres)), ramp(1.15, 0.85, x + 0.06 * fibres));
        light = mix(light, vec2(0.1), ramp(0.52, 0.38, x + 0.04 * fibres));
        activity += bell(distance(up, group) / (6.0 * star.spot_size + 1e-5)) * 0.2;
    }
    let network = bell(fractal(up + star.origin.yzx, 13.0, 5, 0.68, footprint).x / 0.22);
    return vec4(0.5 * light, (0.35 + network) * saturate(0.06 + 0.7 * activity + 0.55 * ramp(0.3, 1.4, field)) * ramp(0.6, 0.9, light.x), 0.0);
}

// Across runs the bearing round the limb, and down the square root of the height above it.
// Red holds prominences and green the corona, each as a square root.
fn limb(uv: vec2<f32>, face: u32, texel: f32) -> vec4<f32> {
    let bearing = vec2(cos(6.2831853 * uv.x), sin(6.2831853 * uv.x));
    let height = CORONA_HEIGHT * uv.y * uv.y;
    let footprint = 6.3 * texel;
    let place = vec3(bearing * (1.0 + height), 0.0);
    let stirred = place + star.origin + 0.05 * swirl(place + star.origin, vec3(0.0, 0.0, 1.0), 7.0, 4, 0.55);
    let threads = fractal(mix(stirred, vec3(bearing, 0.0) + star.origin, 0.45), 26.0, 4, 0.7, footprint).x;

    // Cool gas hangs along magnetic loops, in hedges, and in a lawn of spicules.
    var hanging = exp(-height / (0.006 * exp(0.7 * fractal(vec3(bearing, 0.0) - star.origin, 60.0, 3, 0.8, footprint).x)));
    let hedges = ramp(0.25, 0.9, fractal(vec3(bearing, 1.0) + star.origin, 2.3, 3, 0.6, footprint).x);
    hanging += 0.5 * ramp(0.0, 1.3, threads + 1.2 * hedges - 0.3 - 2.2 * height / star.prominence_height) * hedges;
    for (var i = 0; i < 4; i++) {
        let dice = random_triple(star.origin, i + 70);
        let angle = (f32(i) + 1.6 * dice.x) * 1.5708;
        let size = star.prominence_height * mix(0.3, 1.0, dice.y * dice.y);
        let x = distance((stirred - star.origin).xy, vec2(cos(angle), sin(angle)) * (1.0 + 0.25 * size * dice.z)) / size;
        let strands = fractal(vec3(x * 7.0, (stirred.xy - star.origin.xy) * 6.0) + f32(i), 1.0, 4, 0.7, 7.0 * footprint / size).x;
        hanging += 0.3 * bell((x - 0.8) / 0.2) * exp(1.3 * strands + 0.4 * threads) * ramp(1.5 * size, 0.3 * size, height);
    }

    let outwards = vec3(bearing, 0.12 * height) + 0.04 * height * (stirred - place - star.origin);
    let streamers = fractal(outwards + star.origin.zxy, 1.2, 7, 0.56, footprint).x;
    let corona = exp(0.8 * streamers * (0.3 + 2.4 * min(height, 0.5))) * (0.55 * exp(-height / 0.035) + 0.3 * pow(1.0 + height, -6.5));
    return vec4(sqrt(saturate(vec2(hanging, corona * ramp(0.98 * CORONA_HEIGHT, 0.25, height)))), 0.0, 0.0);
}
