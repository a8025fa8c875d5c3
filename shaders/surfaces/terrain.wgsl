// Worlds with weather: continents, ranges, climate, ice, and on some lava or lamps.

#define_import_path yonder::terrain

#import yonder::math::{opaque, gaussian, smooth_step}
#import yonder::noise::{fbm, ridged, curl_noise}
#import yonder::maps::{pack_albedo, pack_relief}
#import yonder::craters::craters
#import yonder::clouds::clouds
#import yonder::lava::{Lava, lava_at}

struct Terrain {
    origin: vec3<f32>,
    continent_frequency: f32,
    deep_sea: vec3<f32>,
    // The continents' heights run from about -1 to 1, so a level below that means no sea at all.
    sea_level: f32,
    shallow_sea: vec3<f32>,
    mountains: f32,
    // The land's colours from wet to dry.
    forest: vec3<f32>,
    dryness: f32,
    steppe: vec3<f32>,
    // The sine of the latitude at which the ice starts.
    ice_line: f32,
    sand: vec3<f32>,
    cloud_cover: f32,
    red_sand: vec3<f32>,
    cratering: f32,
    rock: vec3<f32>,
    lava: f32,
    snow: vec3<f32>,
    cities: f32,
    // A coast is made to pass near this place, with the land towards `inland`. That is 0 for coasts left as they
    // are. Either way, any lava erupts there.
    landfall: vec3<f32>,
    inland: vec3<f32>,
}

@group(0) @binding(1) var<uniform> world: Terrain;

// Lava stands in lakes below this height of the continents, and cools to this colour.
const LAKE_LEVEL: f32 = -0.66;
const BASALT: vec3<f32> = vec3(0.007, 0.007, 0.008);

struct Land {
    // The place after warping, at which related noise should be read.
    p: vec3<f32>,
    continent: f32,
    // How mountainous the region is, and the ridges themselves.
    ranges: f32,
    ridges: f32,
    gradient: vec3<f32>,
    crater_brightness: f32,
}

// How far to raise the ground at `up`, so that a low pass does not spend its best minute over open sea.
fn towards_landfall(up: vec3<f32>, p: vec3<f32>) -> f32 {
    let broad = 0.8 * fbm(p, world.continent_frequency, 2, 0.57, 0.0).x;
    // A world of islands stays one, a desert gets no sea, and lava has its lakes in the lowest ground.
    let shore = select(min(world.sea_level, 0.2 + 0.4 * world.sea_level), -0.42, world.lava > 0.0);
    let wanted = shore + 0.35 * dot(up - world.landfall, world.inland);
    return gaussian(distance(up, world.landfall) / 0.55) * (wanted - broad) * step(-0.3, shore + world.lava);
}

fn land_at(up: vec3<f32>, footprint: f32) -> Land {
    let p = up + world.origin + 0.085 * curl_noise(up - world.origin, up, 1.2, 3, 0.36);
    var continent = fbm(p, world.continent_frequency, 15, 0.57, footprint) * 0.8;
    if opaque(dot(world.inland, world.inland), footprint) > 0.0 {
        continent.x += towards_landfall(up, p);
    }
    let inland = continent.x - max(world.sea_level, -0.6);
    // Ranges follow the seams between plates, which are the zeros of a slow noise.
    let plates = fbm(p.yzx, 1.1, 4, 0.5, footprint).x;
    let uplift = fbm(p.zxy, 1.9, 3, 0.55, footprint).x;
    let seams = gaussian(plates / 0.2) * smooth_step(-0.45, 0.3, uplift);
    let ranges = (seams + 0.5 * smooth_step(0.2, 0.8, uplift)) * smooth_step(-0.03, 0.14, inland);
    let ridges = ridged(mix(up + world.origin, p, 0.4), 9.0, 6, 0.56, footprint);
    let gradient = ridges.yzw * world.mountains * (0.0007 + 0.005 * ranges) + continent.yzw * 0.004;
    var land = Land(p, continent.x, ranges, ridges.x, gradient, 0.0);
    if opaque(world.cratering, footprint) > 0.0 {
        let share = world.cratering * smooth_step(-0.5, 0.4, continent.x);
        let impacts = craters(up, world.origin, 0.7 * world.cratering, share, vec3(0.0), footprint);
        land.gradient += 0.7 * impacts.gradient;
        land.crater_brightness = impacts.brightness;
    }
    return land;
}

// The share of a texel that is above the sea.
fn dry_share(land: Land, footprint: f32) -> f32 {
    return smooth_step(-3.0 * footprint, 3.0 * footprint, land.continent - world.sea_level);
}

fn soil(up: vec3<f32>, land: Land, grain: f32, footprint: f32) -> vec3<f32> {
    let inland = land.continent - max(world.sea_level, -0.1);
    let rain = fbm(land.p.zyx, 1.4, 12, 0.58, footprint).x;
    let desert_belt = gaussian((abs(up.y) - 0.38) / 0.2);
    let high_ground = 0.3 * land.ridges * (0.3 + land.ranges);
    let dryness = world.dryness + 0.42 * rain + 0.45 * desert_belt + 0.5 * inland + high_ground - 0.2;
    // Wind draws sand of two colours out into streaks.
    let streaks = fbm(land.p * vec3(1.0, 1.5, 1.0), 1.9, 6, 0.55, footprint).x;
    var colour = mix(world.forest, world.steppe, smooth_step(-0.25, 0.4, dryness));
    let sand = mix(world.sand, world.red_sand, smooth_step(-0.6, 0.7, streaks));
    colour = mix(colour, sand, smooth_step(0.25, 0.75, dryness));
    let bare = smooth_step(0.1, 0.75, land.ranges * (0.65 + land.ridges) + 0.16 * grain);
    colour = mix(colour, world.rock, 0.8 * bare);
    return colour * (1.0 + 0.2 * grain + 0.18 * land.ridges) * (1.0 + 0.5 * land.crater_brightness);
}

// Towns crowd along mild coasts, and roads join them.
fn lamps_at(up: vec3<f32>, land: Land, cold: f32, footprint: f32) -> f32 {
    let coastal = exp(-9.0 * max(land.continent - world.sea_level, 0.0));
    let people = fbm(land.p.xzy, 5.0, 4, 0.65, footprint).x + 0.7 * coastal - land.ranges - 0.25;
    let towns = smooth_step(0.35, 1.5, fbm(up + world.origin, 70.0, 7, 0.85, footprint).x + 0.7 * people);
    let roads = gaussian(fbm(land.p.yxz, 22.0, 2, 0.4, footprint).x / 0.05);
    return (towns * towns + 0.06 * roads + 0.012) * smooth_step(-0.25, 0.6, people) * smooth_step(0.0, -0.2, cold);
}

// What covers the `land`.
struct Cover {
    colour: vec3<f32>,
    gloss: f32,
    glow: f32,
    lava: Lava,
}

fn cover_at(up: vec3<f32>, land: Land, footprint: f32) -> Cover {
    let dry = dry_share(land, footprint);
    let grain = fbm(up - world.origin, 24.0, 9, 0.75, footprint).x;
    let patches = fbm(land.p.yxz, 3.5, 10, 0.62, footprint).x;

    let depth = max(world.sea_level - land.continent, 0.0);
    let shelf = smooth_step(0.02 + 0.11 * saturate(patches + 0.3), 0.0, depth);
    let sea = mix(world.deep_sea * (1.0 + 0.7 * exp(-5.0 * depth) + 0.12 * patches), world.shallow_sea, shelf * shelf);
    var colour = mix(sea, soil(up, land, grain, footprint), dry);

    let cold = abs(up.y) - world.ice_line + 0.05 * patches;
    let peaks = land.ranges * (0.35 + land.ridges) * saturate(1.25 - world.ice_line);
    let snow = smooth_step(-0.03, 0.04, cold + 0.04 + 2.2 * peaks + 0.1 * land.ridges + 0.02 * grain);
    let leads = gaussian(patches / 0.03) * smooth_step(0.14, 0.0, cold);
    let pack_ice = smooth_step(-0.012, 0.012, cold + 0.02 * grain + 0.04 * shelf) * (0.9 - 0.55 * leads);
    let ice = mix(pack_ice, snow, dry);
    colour = mix(colour, world.snow * (0.94 + 0.06 * grain), ice);

    var glow = 0.0;
    var lava = Lava();
    if opaque(world.lava, footprint) > 0.0 {
        lava = lava_at(up, world.origin, world.landfall, LAKE_LEVEL - land.continent, footprint);
        colour = mix(colour, BASALT * (1.0 + 0.3 * grain), lava.basalt);
        glow = lava.glow + lava.firelight * saturate(0.45 + 0.5 * land.ridges + 0.1 * grain);
    }
    if opaque(world.cities, footprint) > 0.0 {
        glow = world.cities * dry * lamps_at(up, land, cold, footprint);
    }
    // Calm and rough water mirror the sun differently.
    return Cover(colour, (1.0 - dry) * (1.0 - ice) * saturate(0.8 + 0.16 * patches), glow, lava);
}

fn albedo(up: vec3<f32>, footprint: f32) -> vec4<f32> {
    let cover = cover_at(up, land_at(up, footprint), footprint);
    return pack_albedo(cover.colour, cover.gloss, cover.glow);
}

fn relief(up: vec3<f32>, footprint: f32) -> vec4<f32> {
    let land = land_at(up, footprint);
    let cloud = clouds(up, world.origin, world.cloud_cover, footprint);
    return pack_relief(up, land.gradient * dry_share(land, footprint), cloud);
}
