// Worlds without air: old cratered uplands, young smooth plains, and what ice or fire adds.

#define_import_path yonder::airless

#import yonder::math::{opaque, cubed, gaussian, smooth_step}
#import yonder::noise::{simplex, fbm, ridged, curl_noise, worley_edge, random_triple}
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
    // These are for ground that is seen from low down: its height in radii, the slope up to the highest crater rim
    // towards the sun, and how far it is a plain.
    height: f32,
    horizon: f32,
    plain: f32,
}

// The cover of a band from -1 to 1 at `x`, where a texel is `blur` wide.
fn band_at(x: f32, blur: f32) -> f32 {
    let edge = min(blur, 0.9) + 0.04;
    return smooth_step(0.9 + edge, 0.9 - edge, abs(x));
}

// A ridge runs where a `noise` that is squeezed along `axis` is 0. This ends it before it would turn back on itself.
fn taper(noise: vec4<f32>, axis: vec3<f32>) -> f32 {
    return smooth_step(0.4, 1.3, abs(dot(noise.yzw, axis)));
}

// Tides crack a shell of ice along long arcs, each a double ridge with a stain beside it.
fn crack(crust: Crust, up: vec3<f32>, bent: vec3<f32>, upland: f32, grain: f32, footprint: f32) -> Crust {
    var cracked = crust;
    // Frost has buried some stretches, and brine has welled up along others.
    let patches = fbm(up + world.origin.zyx, 7.0, 6, 0.7, footprint).x;
    let fraying = fbm(up - world.origin.zyx, 500.0, 3, 0.8, footprint).x;
    // The axis of the youngest crack or set of ridges here.
    var youngest = normalize(world.origin);
    // Beneath the cracks lie older sets of fine ridges, each running its own way.
    for (var i = 0; i < 6; i++) {
        let axis = normalize(random_triple(world.origin, i + 180) - 0.5);
        let frequency = 14.0 + 7.0 * f32(i);
        let n = simplex(2.5 * up + axis * dot(bent, axis) * frequency + world.origin + f32(i));
        let steepest = 2.5 * n.yzw + axis * dot(n.yzw, axis) * frequency;
        let across = steepest - up * dot(up, steepest);
        let width = length(vec2(0.0011, 0.8 * footprint));
        let x = n.x / (length(across) + 1.0) / width;
        let showing = smooth_step(-0.5, 1.0, patches * cos(2.0 * f32(i)) + sin(3.0 * dot(up, axis.yzx) + f32(i)));
        let line = band_at(x + 0.1 * fraying, footprint / width) * 0.0011 / width * showing * taper(n, axis);
        cracked.colour = mix(cracked.colour, world.deposit, line * (0.36 + 0.12 * fraying));
        youngest = select(youngest, axis, n.x > 0.0 && showing > 0.3);
        cracked.gradient -= across / (length(across) + 1.0) * 0.3 * line * x;
    }
    for (var i = 0; i < 40; i++) {
        let axis = normalize(random_triple(world.origin, i + 200) - 0.5);
        let traits = random_triple(world.origin, i + 400);
        let middle = normalize(cross(axis, traits - 0.5));
        let width = mix(0.001, 0.008, traits.x * cubed(traits.x));
        let blurred = length(vec2(width, 0.7 * footprint));
        let x = (dot(bent, axis) - 1.1 * (traits.y - 0.5)) / blurred;
        let on_arc = smooth_step(0.6 - 1.4 * traits.z, 1.0 - traits.z, dot(up, middle));
        let strength = world.cracks * on_arc * width / blurred;
        let stretches = sin(9.0 * dot(up, cross(axis, middle)) + 40.0 * traits.y);
        let welling = smooth_step(-1.0, 1.2, 0.6 * patches + 0.6 * stretches);
        let fringe = 0.6 * welling * exp(-abs(x) / (1.5 + 6.0 * welling)) * (1.0 + 0.7 * grain + 0.4 * fraying);
        let blur = footprint / blurred;
        let band = band_at(x + 0.07 * fraying, blur);
        let crest = 0.5 * traits.x * band_at(3.0 * x, 3.0 * blur);
        let stain = band * (0.2 + 0.45 * welling + 0.1 * grain) + fringe - crest;
        cracked.colour = mix(cracked.colour, world.deposit, saturate(strength * stain));
        cracked.gradient -= axis * strength * 0.3 * x * band;
        youngest = select(youngest, axis, strength * band > 0.3);
    }
    // A crack widens a little at a time, and each time leaves a ridge along it. Frost brightens one side of each.
    let sideways = cross(normalize(bent), youngest);
    let latitude = atan2(dot(bent, youngest), length(sideways));
    let striae = fbm(0.05 * up + youngest * latitude + world.origin, 900.0, 5, 0.55, footprint);
    let slope = 0.00007 * dot(striae.yzw, youngest) * smooth_step(-0.7, 1.0, patches + 0.5 * grain);
    cracked.colour *= 1.0 + 0.45 * slope;
    cracked.gradient += slope * cross(sideways, up) / (length(sideways) + 0.01);
    // Where warm ice has risen, the shell has broken into rafts in a dark slush.
    let melt = smooth_step(0.35, 1.1, 0.6 * patches + 0.9 * upland + 0.1 * grain);
    let into_raft = worley_edge(bent * 34.0 + world.origin) + 0.05 * grain;
    let slush = melt * smooth_step(0.3 * melt + 20.0 * footprint, 0.0, into_raft);
    cracked.colour = mix(cracked.colour, world.deposit * (1.0 + 0.25 * grain), 0.3 * melt + 0.4 * slush);
    return cracked;
}

// Dark pits, some still hot, and the rings that their plumes drop.
fn erupt(crust: Crust, bent: vec3<f32>, grain: f32, footprint: f32) -> Crust {
    var burnt = crust;
    // Old flows lie over one another with sharp, lobed edges, and small vents pepper them.
    let flows = fbm(bent - world.origin, 4.5, 9, 0.6, footprint);
    let lobes = fbm(bent + world.origin.yzx, 17.0, 10, 0.55, footprint).x;
    // An edge thinner than a texel would break up into dots.
    let edge = min(0.03, 0.012 + 12.0 * footprint) + 1.1 * footprint * length(flows.yzw);
    burnt.colour = mix(burnt.colour, world.stain * (0.7 + 0.15 * grain), 0.6 * smooth_step(0.55, 0.55 + edge, flows.x));
    let frost = 0.45 * gaussian((flows.x - 0.42) / 0.14) + 0.3 * smooth_step(-0.5, -0.5 - edge, flows.x);
    burnt.colour = mix(burnt.colour, world.ejecta, frost);
    burnt.colour = mix(burnt.colour, world.deposit, 0.5 * smooth_step(0.45, 1.3, lobes + 0.5 * flows.x));
    burnt.colour *= 1.0 - 0.8 * smooth_step(1.15, 1.25 + 24.0 * footprint, lobes + 0.5 * flows.x);
    let scarp = 0.0003 / max(edge, 0.14 - 70.0 * footprint);
    burnt.gradient += scarp * flows.yzw * sign(flows.x) * gaussian((abs(flows.x) - 0.53) / edge);
    for (var i = 0; i < 90; i++) {
        let traits = random_triple(world.origin, i + 600);
        let vent = normalize(random_triple(world.origin, i + 800) - 0.5);
        let radius = mix(0.009, 0.042, traits.x * traits.x * traits.x);
        let x = distance(bent, vent) / radius;
        let pit = smooth_step(0.9 + 2.0 * footprint / radius, 0.8, x + 0.1 * grain + 0.45 * lobes);
        let fallout = select(0.55 * gaussian(x / 2.6), 0.55 * gaussian((x - 5.0 + lobes) / 2.0), traits.y > 0.9);
        let fallout_colour = select(world.deposit, world.ejecta, traits.z > 0.7);
        burnt.colour = mix(burnt.colour, fallout_colour, fallout * saturate(0.9 + 0.4 * grain));
        burnt.colour *= 1.0 - pit * mix(0.55, 0.93, traits.y);
        burnt.gradient += 0.2 * (bent - vent) / radius * gaussian((x + 0.1 * grain + 0.45 * lobes - 0.9) / 0.15);
        burnt.glow += pit * smooth_step(0.6, 1.0, traits.y) * saturate(grain);
    }
    return burnt;
}

fn crust_at(up: vec3<f32>, sunwards: vec3<f32>, footprint: f32) -> Crust {
    let warp = curl_noise(up - world.origin, up, 1.4, 2, 0.35);
    let p = up + world.origin + 0.06 * warp;
    let rough = fbm(up + world.origin, 14.0, 5, 0.5, footprint);
    let grain = fbm(up - world.origin, 30.0, 4, 0.8, footprint).x;
    // A basin has a main lobe and a lesser one, with a shore that is ragged at every scale.
    let sideways = normalize(cross(world.facing, random_triple(world.origin, 7) - 0.5));
    let aside = normalize(world.facing + 1.1 * world.basin * sideways);
    let from_basin = min(distance(up, world.facing), 1.6 * distance(up, aside)) / world.basin;
    let basin = smooth_step(1.7, 0.3, from_basin + 0.2 * fbm(up + world.origin.zxy, 5.0, 7, 0.62, footprint).x);
    let lowness = world.plain_level - fbm(p, 0.9, 10, 0.55, footprint).x * 0.7 + 1.1 * basin;
    let share = world.cratering * mix(1.0, 0.3 * world.cratering, smooth_step(-0.1, 0.1, lowness));
    let impacts = craters(up, world.origin, world.cratering * 0.8, share, sunwards, footprint);
    let plain = smooth_step(-0.06, 0.08, lowness + 0.07 * rough.x - 0.3 * impacts.brightness * world.cratering);

    let mottle = fbm(p.zxy, 1.8, 8, 0.62, footprint).x;
    let ridges = ridged(p, 6.0, 6, 0.55, footprint);
    // Lava or ice has flooded the old craters of a plain, and pushed up ranges along its shore.
    let buried = 1.0 - plain * (0.97 - 0.45 * world.cratering * world.cratering);
    let ranges = 0.0022 * gaussian((lowness + 0.16) / 0.13) * smooth_step(-0.3, 0.5, mottle);
    let hills = rough.yzw * 0.0005 + ridges.yzw * (0.0003 + ranges);
    let gradient = impacts.gradient * buried + hills * (1.0 - (0.9 - 0.3 * world.cracks) * plain);

    let belt = world.stain_belt * (2.0 * gaussian((up.y - world.facing.y + 0.25) / 0.36) - 0.9);
    let staining = 0.8 * mottle + 0.15 * grain + belt - 1.5 * impacts.brightness + 0.3 * ridges.x;
    let upland = mix(world.upland, world.stain, smooth_step(-0.9, 1.1, staining));
    let flows = fbm(p.yzx, 3.3, 6, 0.55, footprint).x;
    let iciness = saturate(world.stain_belt);
    let flow_tint = mix(vec3(0.2, 0.17, 0.11), vec3(0.06, 0.09, 0.13), iciness);
    let plain_colour = world.plain * (1.0 + flow_tint * flows + 0.04 * grain);
    var colour = mix(upland * (1.0 + 0.08 * grain + 0.16 * flows), plain_colour, plain);
    // Frost blows off a plain of ice, and streaks the uplands round it.
    let frost = smooth_step(-0.75, 0.05, lowness + 0.16 * flows + 0.1 * grain - 0.12 * ridges.x) * iciness;
    colour = mix(colour, world.plain, 0.75 * frost * frost * (1.0 - plain));
    // Soft ice turns over slowly, in cells.
    let troughs = gaussian(worley_edge((p + 0.004 * rough.x) * 13.0) / (0.025 + 10.0 * footprint));
    colour *= 1.0 - 0.13 * troughs * smooth_step(0.1, 0.4, lowness) * iciness;
    colour *= 1.0 + impacts.brightness * buried * 0.8;
    colour = mix(colour, world.ejecta, saturate(world.ray_brightness * rays(up, world.origin, world.facing, grain)));

    let height = impacts.height * buried + (rough.x * 0.0005 + ridges.x * (0.0003 + ranges)) * (1.0 - 0.9 * plain);
    var crust = Crust(colour, gradient, 0.0, height, impacts.horizon * buried - (1.0 - buried) * 0.02, plain);
    if opaque(world.cracks, footprint) > 0.0 {
        let bent = up + 0.009 * warp + 0.0009 * rough.x;
        crust = crack(crust, up, bent, smooth_step(0.1, -0.35, lowness), grain, footprint);
    }
    if opaque(world.calderas, footprint) > 0.0 {
        crust = erupt(crust, normalize(up + 0.00004 * rough.yzw), grain, footprint);
    }
    return crust;
}

fn albedo(up: vec3<f32>, footprint: f32) -> vec4<f32> {
    let crust = crust_at(up, vec3(0.0), footprint);
    return pack_albedo(crust.colour, 0.0, crust.glow);
}

fn relief(up: vec3<f32>, footprint: f32) -> vec4<f32> {
    return pack_relief(up, crust_at(up, vec3(0.0), footprint).gradient, 0.0);
}
