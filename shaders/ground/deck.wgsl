// A gas giant from low down: its bands wound into ever finer eddies, and the tops of its storms.

#define_import_path yonder::deck

#import yonder::math::{rotate_about, gaussian, smooth_step}
#import yonder::light::lambert
#import yonder::noise::{fbm, simplex, resolved, octave, nearby_cell, hash_cell, hash_bits, unpack_triple}
#import yonder::giant::{world, storminess, clouds_at, palette}
#import yonder::setting::{daylight_at, pack_ground}

const WIND_STEPS: i32 = 7;
const EDDY_OCTAVES: i32 = 4;

// The wind of eddies too small for the globe's own, as a displacement. Those that a texel cannot hold are left out.
fn fine_wind(p: vec3<f32>, footprint: f32) -> vec3<f32> {
    var sum = vec3(0.0);
    var frequency = 26.0;
    for (var i = 0; i < EDDY_OCTAVES; i++) {
        let strength = resolved(3.0 * frequency, footprint) * pow(0.85, f32(i)) / (frequency * frequency);
        sum += strength * octave(p + world.origin, frequency, i + 60).yzw;
        frequency *= 2.4;
    }
    return cross(p, sum);
}

// Winds `p` up in the vortices of a lattice, of which `share` exist. In w it is 1 in their eyes and below 0 round them.
fn vortices(p: vec3<f32>, frequency: f32, share: f32) -> vec4<f32> {
    let scaled = p * frequency + world.origin;
    var wound = vec4(p, 0.0);
    for (var i = 0u; i < 8u; i++) {
        let cell = nearby_cell(scaled, i);
        let traits = unpack_triple(hash_bits(hash_cell(cell)));
        let offset = scaled - cell - 0.35 - 0.3 * unpack_triple(hash_cell(cell));
        let along = offset - p * dot(offset, p);
        let x = length(along) / mix(0.09, 0.24, traits.x);
        let strength = smooth_step(0.8, 0.45, length(offset)) * step(traits.y, share);
        let turn = sign(traits.z - 0.4) * 4.6 * strength * gaussian(0.72 * x);
        wound += vec4((rotate_about(along, p, turn) - along) / frequency, 0.0);
        wound.w += strength * sign(traits.z - 0.4) * (gaussian(1.25 * x) - 0.45 * gaussian((x - 1.35) / 0.3));
    }
    return vec4(normalize(wound.xyz), wound.w);
}

fn texel(place: vec2<f32>, footprint: f32) -> vec4<f32> {
    let day = daylight_at(place, footprint);
    let gusts = smooth_step(-0.3, 0.55, simplex(vec3(5.0, 13.0, 5.0) * day.up - world.origin).x);
    let stirring = 0.004 + 0.04 * min(storminess(day.up), 1.0) * (0.08 + gusts);
    let large = vortices(day.up, 7.5, 0.28 * world.vortices);
    let small = vortices(large.xyz, 23.0, 0.22 * world.vortices);
    var p = small.xyz;
    for (var i = 0; i < WIND_STEPS; i++) {
        p = normalize(p + stirring * fine_wind(p, footprint));
    }
    // The wind squeezes what it stretches, so each dye is given a wider texel the more wind it has had.
    let clouds = clouds_at(p, 3.0 * footprint);
    // Fine dye is drawn out by all of the wind, and finer dye only by the last of it.
    let threads = fbm(clouds.source * vec3(1.0, 2.2, 1.0) - world.origin, 30.0, 4, 0.7, 13.0 * footprint).x;
    let grain = fbm(p * vec3(1.0, 1.6, 1.0) + world.origin.zxy, 130.0, 6, 0.73, 1.9 * footprint);
    let dye = (0.4 + 1.0 * gusts) * (threads + 0.6 * grain.x) + 1.5 * (large.w + small.w);
    var colour = clouds.colour * mix(vec3(1.0), palette(dye) / palette(0.0), 0.7);

    // Towers of fresh ice boil up in the bright parts of storms, and shade the deck beside them.
    let rising = 0.5 * threads + 0.9 * gusts + 0.3 * clouds.brightness + 0.6 * (large.w + small.w) - 1.5;
    let towers = fbm(day.up + world.origin.yzx, 420.0, 4, 0.55, footprint);
    let shading = day.up + day.sunwards * 0.00025 / (max(day.sun_slope, 0.0) + 0.1);
    let shade = smooth_step(0.0, 0.35, rising + fbm(shading + world.origin.yzx, 420.0, 3, 0.55, footprint).x);
    let tower = smooth_step(0.0, 0.3, rising + towers.x);
    colour = mix(colour * (1.0 - 0.27 * shade), 1.1 * world.zone, tower);

    let tilt = -dot(0.00005 * (0.5 + gusts) * grain.yzw + 0.0001 * tower * towers.yzw, day.sunwards);
    let mu_top = day.mu_sun + 0.02 + tilt * smooth_step(-0.05, 0.1, day.mu_sun);
    return pack_ground(colour * (day.direct * lambert(mu_top) + day.ambient), 0.0, place, footprint);
}
