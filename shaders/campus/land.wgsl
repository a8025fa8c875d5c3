// The bakes of the land round Stanford. The coast, the broad colours and where the hills and towns
// are come from two pictures; everything finer is made up.
//
// The plan has two square tiles side by side, 1,200 km and 120 km in half-width with north up. Red
// is the distance inland from the coast, green how hilly it is, and blue how built up.

#define_import_path yonder::land

#import yonder::math::{gaussian, smooth_step}
#import yonder::noise::planar_fbm
#import yonder::maps::pack_albedo
#import yonder::polar::{EDGE, STEEPEST, HIGHEST, place_of, texel_at}
#import yonder::town::{Cover, town, fields, grounds}

@group(0) @binding(3) var plan_map: texture_2d<f32>;
@group(0) @binding(4) var colour_map: texture_2d<f32>;
@group(0) @binding(5) var map_sampler: sampler;

// The height over the width of the albedo map and of the relief map.
const ALBEDO_ROWS_PER_COLUMN: f32 = 1.333;
const RELIEF_ROWS_PER_COLUMN: f32 = 1.375;
// The plan's wide tile covers this many times the width of its near one.
const NEAR_TILE_ZOOM: f32 = 10.0;
// The metres that the whole range of red stands for, in the plan's near tile and in its wide one.
const NEAR_COAST_RANGE: f32 = 5625.0;
const WIDE_COAST_RANGE: f32 = 56250.0;
// The ground is level out to this distance from the Quad, so that what stands on it needs no height.
const LEVEL_RADIUS: f32 = 1400.0;
// This turns the campus's axes by 15°, to east and north.
const COMPASS: mat2x2<f32> = mat2x2<f32>(0.9659, -0.2588, 0.2588, 0.9659);
// This turns east and north to along and across the grain of the Coast Ranges, and stretches the ridges.
const RANGES: mat2x2<f32> = mat2x2<f32>(0.51, 0.77, -0.62, 0.64);
const DEEP_SEA: vec3<f32> = vec3(0.0015, 0.0115, 0.049);
const BAY: vec3<f32> = vec3(0.03, 0.07, 0.065);
const DRY_GRASS: vec3<f32> = vec3(0.185, 0.14, 0.07);
const FOREST: vec3<f32> = vec3(0.022, 0.038, 0.016);

struct Land {
    place: vec2<f32>,
    footprint: f32,
    // The distance from the coast in metres, which is negative at sea.
    inland: f32,
    hills: f32,
    built: f32,
    // The height and its gradient.
    height: vec3<f32>,
    // This runs from -1 in gullies to 1 on crests.
    crest: f32,
    broad_colour: vec3<f32>,
}

fn land_at(uv: vec2<f32>, rows: f32) -> Land {
    let place = place_of(uv);
    let footprint = texel_at(place, rows);
    let compass = COMPASS * place;
    let ragged = planar_fbm(place, 1.0 / 7000.0, 7, 0.6, footprint, 0.0).x;
    let flat = vec2(compass.x, -compass.y) / EDGE;
    let wide_uv = clamp(0.5 + 0.5 * flat, vec2(0.002), vec2(0.998)) * vec2(0.5, 1.0);
    let in_near_tile = 0.5 + 0.5 * NEAR_TILE_ZOOM * flat;
    let near_uv = clamp(in_near_tile, vec2(0.002), vec2(0.998)) * vec2(0.5, 1.0) + vec2(0.5, 0.0);
    let wide = textureSampleLevel(plan_map, map_sampler, wide_uv, 0.0).rgb;
    let near = textureSampleLevel(plan_map, map_sampler, near_uv, 0.0).rgb;
    let farness = smoothstep(0.07, 0.098, length(flat));
    let from_coast = mix((near.r - 0.5) * NEAR_COAST_RANGE, (wide.r - 0.5) * WIDE_COAST_RANGE, farness);
    let inland = from_coast + 230.0 * ragged + 60.0;
    let plan = mix(near.gb, wide.gb, farness);

    let off_campus = smooth_step(LEVEL_RADIUS, 2600.0, length(place));
    let hills = saturate(plan.x * (1.0 + 0.35 * ragged)) * off_campus * smooth_step(0.0, 2800.0, inland);
    let grain = RANGES * COMPASS;
    let ridges = planar_fbm(grain * place + 250.0 * ragged, 1.0 / 26000.0, 9, 0.6, footprint, 1.0);
    let uplift = 0.35 * hills + 0.65 * sqrt(hills) * hills;
    let height = uplift * vec3(max(560.0 + 430.0 * ridges.x, 0.0), 430.0 * (ridges.yz * grain));
    let colour = textureSampleLevel(colour_map, map_sampler, 0.5 + 0.5 * flat + 0.0012 * ridges.xx, 0.0).rgb;
    let far_thinning = mix(1.0, 0.62, smooth_step(50000.0, 80000.0, length(place)));
    let built = plan.y * far_thinning + 0.3 * ragged * smooth_step(0.0, 0.2, plan.y);
    return Land(place, footprint, inland, hills, built, height, ridges.x, colour * colour * 0.95);
}

fn albedo(uv: vec2<f32>, face: u32, texel: f32) -> vec4<f32> {
    let land = land_at(uv, ALBEDO_ROWS_PER_COLUMN / texel);
    let compass = COMPASS * land.place;
    let out = length(land.place);
    let patches = planar_fbm(land.place + 9000.0, 1.0 / 9000.0, 10, 0.72, land.footprint, 0.0).x;
    // Woods keep to north slopes and gullies, and to where the satellite saw green.
    let greenness = land.broad_colour.g / (land.broad_colour.r + 1e-4);
    let shadiness = -dot(COMPASS * land.height.yz, vec2(0.6, 0.65)) * (2.6 + land.footprint / 90.0);
    let damp = 1.3 * (min(greenness, 1.4) - 1.1) + 0.5 * patches + shadiness + 0.3 * land.hills - 0.35 * land.crest;
    let wooded = smooth_step(-0.3, 0.3, damp);
    let made_up = mix(DRY_GRASS * exp(0.14 * patches), FOREST * exp(0.3 * patches), wooded);
    let measured = land.broad_colour * exp(0.2 * patches + 0.25 * land.crest * land.hills) * mix(1.2, 0.75, wooded);
    let measured_share = 0.2 * smooth_step(3000.0, 20000.0, out) + 0.8 * smooth_step(15000.0, 170000.0, out);
    var cover = Cover(mix(made_up, measured, measured_share), 0.0);
    // Under a high sun nothing else would show the lie of the land.
    cover.colour *= exp(clamp(-0.5 * shadiness, -0.5, 0.4) + 0.2 * land.crest * land.hills);
    let farmed = smooth_step(0.12, 0.02, land.hills) * smooth_step(9000.0, 20000.0, out);
    cover.colour *= mix(vec3(1.0), fields(compass, land.footprint), farmed);

    let above_marsh = smooth_step(300.0, 1500.0, land.inland + 500.0 * patches);
    let built = smooth_step(0.35, 0.6, land.built) * above_marsh * smooth_step(0.4, 0.2, land.hills);
    let streets = town(land.place, land.footprint, patches);
    let far_towns = 3.0 * land.built * land.built * smooth_step(40000.0, 200000.0, out);
    cover = Cover(mix(cover.colour, streets.colour, 0.92 * built), streets.glow * (built + far_towns));
    let campus = grounds(land.place, land.footprint);
    let on_campus = smooth_step(1450.0, 1000.0, out + 330.0 * patches);
    cover = Cover(mix(cover.colour, campus.colour, on_campus), mix(cover.glow, campus.glow, on_campus));

    // The Bay is silty, and ringed with marsh and salt ponds.
    let east_of_ocean = smooth_step(-33000.0, -24000.0, compass.x + 0.1 * compass.y - 4000.0);
    let sheltered = gaussian(distance(compass, vec2(-2000.0, 38000.0)) / 42000.0) * east_of_ocean;
    let marsh = smooth_step(1700.0, 1100.0, land.inland + 900.0 * patches) * saturate(2.5 * sheltered);
    let shallows = pow(smooth_step(-2200.0, 100.0, land.inland + 500.0 * patches), 2.0);
    let water = mix(DEEP_SEA, BAY, saturate(0.35 * shallows + sheltered * (0.45 + 0.5 * shallows + 0.12 * patches)));
    let sea = smooth_step(0.6 * land.footprint, -0.6 * land.footprint, land.inland);
    let ground = mix(cover.colour, vec3(0.06, 0.07, 0.04) * exp(0.6 * patches), marsh);
    return pack_albedo(mix(ground, water, sea), 0.0, cover.glow * (1.0 - sea));
}

fn relief(uv: vec2<f32>, face: u32, texel: f32) -> vec4<f32> {
    let land = land_at(uv, RELIEF_ROWS_PER_COLUMN / texel);
    // From high up only the broad slopes are left, and they are steepened so that they still show.
    let slope = land.height.yz * (1.0 + min(land.footprint / 220.0, 4.0));
    return vec4(128.0 / 255.0 + 0.5 * slope / STEEPEST, sqrt(land.height.x / HIGHEST), 0.0);
}
