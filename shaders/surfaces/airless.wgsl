// Worlds without air: old cratered uplands, young smooth plains, and what ice or fire adds.

#define_import_path yonder::airless

#import yonder::noise::{fractal, ridged, swirl, simplex, random_triple, bell, ramp}
#import yonder::maps::{pack_albedo, pack_relief}
#import yonder::craters::{craters, rays}

struct Airless {
    origin: vec3<f32>,
    // Plains fill the ground below this level, of a noise from about -1 to 1.
    plain_level: f32,
    // The side that the ship will see best.
    facing: vec3<f32>,
    // The radius of a great basin on that side, filled by a plain.
    basin: f32,
    upland: vec3<f32>,
    cratering: f32,
    stain: vec3<f32>,
    // How far the stain keeps to the equator.
    stain_belt: f32,
    plain: vec3<f32>,
    cracks: f32,
    // The colour of cracks, and of what falls round calderas.
    deposit: vec3<f32>,
    calderas: f32,
    ejecta: vec3<f32>,
    ray_brightness: f32,
}

@group(0) @binding(1) var<uniform> world: Airless;

struct Crust {
    colour: vec3<f32>,
    gradient: vec3<f32>,
    glow: f32,
}

// Tides crack a shell of ice along long arcs, each a double ridge with a stain beside it.
fn crack(crust: Crust, up: vec3<f32>, bent: vec3<f32>, grain: f32, footprint: f32) -> Crust {
    var cracked = crust;
    for (var i = 0; i < 110; i++) {
        let axis = normalize(random_triple(world.origin, i + 200) - 0.5);
        let traits = random_triple(world.origin, i + 400);
        let middle = normalize(cross(axis, traits - 0.5));
        let width = mix(0.0009, 0.006, pow(traits.x, 5.0));
        let blurred = length(vec2(width, 0.7 * footprint));
        let x = (dot(bent, axis) - 0.8 * (traits.y - 0.5)) / blurred;
        let strength = world.cracks * ramp(0.9 - 1.4 * traits.z, 1.1 - traits.z, dot(up, middle)) * width / blurred;
        let stain = bell(x) * (0.75 + 0.3 * grain) + 0.22 * bell(x / 4.5) * (1.0 + grain) - 0.5 * traits.x * bell(3.0 * x);
        cracked.colour = mix(cracked.colour, world.deposit, saturate(strength * stain));
        cracked.gradient -= axis * strength * 0.3 * x * bell(x);
    }
    return cracked;
}

// Dark pits, some still hot, and the rings that their plumes drop.
fn erupt(crust: Crust, bent: vec3<f32>, grain: f32, footprint: f32) -> Crust {
    var burnt = crust;
    for (var i = 0; i < 150; i++) {
        let traits = random_triple(world.origin, i + 600);
        let vent = normalize(random_triple(world.origin, i + 800) - 0.5);
        let radius = mix(0.007, 0.04, traits.x * traits.x * traits.x);
        let x = distance(bent, vent) / radius;
        let pit = ramp(1.1 + footprint / radius, 0.8, x + 0.35 * grain);
        let fallout = select(0.55 * bell(x / 2.6), 0.6 * bell((x - 5.0) / 1.7), traits.y > 0.9);
        burnt.colour = mix(burnt.colour, select(world.deposit, world.ejecta, traits.z > 0.7), fallout * saturate(0.9 + 0.4 * grain));
        burnt.colour *= 1.0 - pit * mix(0.55, 0.93, traits.y);
        burnt.gradient += 0.25 * (bent - vent) / radius * bell((x + 0.35 * grain - 1.0) / 0.2);
        burnt.glow += pit * ramp(0.6, 1.0, traits.y) * saturate(grain);
    }
    return burnt;
}

fn crust_at(up: vec3<f32>, footprint: f32) -> Crust {
    let warp = swirl(up - world.origin, up, 1.6, 6, 0.55);
    let p = up + world.origin + 0.12 * warp;
    let rough = fractal(up + world.origin, 14.0, 5, 0.6, footprint);
    let grain = fractal(up - world.origin, 30.0, 4, 0.8, footprint).x;
    let basin = ramp(1.5, 0.5, distance(up + 0.3 * warp, world.facing) / world.basin);
    let lowness = world.plain_level - fractal(p, 1.0, 8, 0.53, footprint).x * 0.8 + 1.5 * basin;
    let plain = ramp(-0.07, 0.09, lowness);

    let share = world.cratering * mix(1.0, 0.3 * world.cratering, plain);
    let impacts = craters(up, world.origin, world.cratering * 0.8, share, footprint);
    let ridges = ridged(p, 6.0, 6, 0.55, footprint);
    // Lava or ice has flooded the old craters of a plain, and pushed up ranges along its shore.
    let buried = 1.0 - plain * (0.97 - 0.45 * world.cratering);
    let hills = rough.yzw * 0.0016 + ridges.yzw * (0.0004 + 0.003 * bell((lowness + 0.14) / 0.13));
    let gradient = impacts.gradient * buried + hills * (1.0 - 0.9 * plain);

    let mottle = fractal(p.zxy, 2.1, 8, 0.62, footprint).x;
    let belt = world.stain_belt * (2.0 * bell((up.y - world.facing.y + 0.25) / 0.36) - 0.9);
    let upland = mix(world.upland, world.stain, ramp(-0.55, 0.75, mottle + belt - impacts.brightness + 0.4 * ridges.x));
    let flows = fractal(p.yzx, 3.3, 6, 0.55, footprint).x;
    var colour = mix(upland * (1.0 + 0.12 * grain), world.plain * (1.0 + vec3(0.2, 0.17, 0.11) * flows + 0.04 * grain), plain);
    colour *= 1.0 + impacts.brightness * buried * 0.8;
    colour = mix(colour, world.ejecta, saturate(world.ray_brightness * rays(up, world.origin, world.facing, grain)));

    var crust = Crust(colour, gradient, 0.0);
    if world.cracks > 0.0 {
        crust = crack(crust, up, up + 0.05 * warp, grain, footprint);
    }
    if world.calderas > 0.0 {
        crust = erupt(crust, normalize(up + 0.00035 * rough.yzw), grain, footprint);
    }
    return crust;
}

fn albedo(up: vec3<f32>, footprint: f32) -> vec4<f32> {
    let crust = crust_at(up, footprint);
    return pack_albedo(crust.colour, 0.0, crust.glow);
}

fn relief(up: vec3<f32>, footprint: f32) -> vec4<f32> {
    return pack_relief(up, crust_at(up, footprint).gradient, 0.0);
}
