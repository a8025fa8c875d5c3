// Draws the land. From high up it is lit as Earth's globe is, and lower down as the campus is.

#import yonder::math::{opaque, smooth_step}
#import yonder::light::{lambert, beer_lambert_rgb, chapman_fit}
#import yonder::noise::simplex
#import yonder::maps::{colour_of, glow_of}
#import yonder::globe::{EFFECTIVE_DEPTH, SKYLIGHT_SHARE, terminator_fade, skylight_fade, nightfall}
#import yonder::polar::{EDGE, STEEPEST, HIGHEST, place_of, uv_of, texel_at}
#import yonder::campus::{LAMPLIGHT, campus, clip_from_campus, sunlit, irradiance, aerial_perspective}

@group(1) @binding(1) var shadow_map: texture_2d<f32>;
@group(1) @binding(3) var albedo_map: texture_2d<f32>;
@group(1) @binding(4) var map_sampler: sampler;
@group(1) @binding(5) var relief_map: texture_2d<f32>;

const EARTH_RADIUS: f32 = 6371000.0;
// These match Earth's globe, which the land fades in over. The first is the vertical optical depth of its air and haze
// together, and the second the air mass at its horizon, √(π / 2H) for the scale height H.
const AIR: vec3<f32> = vec3(0.025, 0.057, 0.14);
const HORIZON_MASS: f32 = 21.5;
const SUNLIGHT: f32 = 1.5;
const MOONLIGHT: vec3<f32> = vec3(0.018, 0.028, 0.05);

struct Ground {
    @builtin(position) clip: vec4<f32>,
    @location(0) place: vec3<f32>,
}

@vertex
fn vertex(@location(0) uv: vec4<f32>) -> Ground {
    let flat = place_of(uv.xy);
    let root = textureSampleLevel(relief_map, map_sampler, uv.xy, max(campus.finest_level, 2.0)).b;
    let drop = dot(flat, flat) / (EARTH_RADIUS + sqrt(EARTH_RADIUS * EARTH_RADIUS - dot(flat, flat)));
    let place = vec3(flat, HIGHEST * root * root - drop);
    // The land's depth is set back a little, so that paving always lies on top.
    return Ground(clip_from_campus(place) * vec4(1.0, 1.0, 0.998, 1.0), place);
}

// Sunlight scattered once by the air over the land: a cheaper `airlight`, whose gain and phase are by eye.
fn simple_airlight(view_mass: f32, sun_mass: f32, mu_sun: f32) -> vec3<f32> {
    let mass = view_mass + sun_mass;
    let scattered = 0.4 * view_mass / mass * (1.0 - beer_lambert_rgb(AIR * mass));
    return scattered * smoothstep(-0.12, 0.3, mu_sun) * (0.75 + 0.5 * mu_sun * mu_sun);
}

// Ground of this `colour` as it is seen from space, lit nearly as `surface.wgsl` lights the globe.
fn from_space(colour: vec3<f32>, normal: vec3<f32>, up: vec3<f32>, to_eye: vec3<f32>) -> vec3<f32> {
    let mu_sun = dot(up, campus.daylight.sun);
    let sun_mass = chapman_fit(mu_sun, HORIZON_MASS);
    let lit = lambert(dot(normal, campus.daylight.sun)) * terminator_fade(mu_sun);
    let direct = lit * 1.05 * beer_lambert_rgb(EFFECTIVE_DEPTH * AIR * sun_mass);
    let skylight = SKYLIGHT_SHARE * AIR * skylight_fade(mu_sun);
    let ground = colour * (SUNLIGHT * (direct + skylight) + MOONLIGHT);
    let view_mass = 1.0 / max(dot(up, to_eye), 0.1);
    return ground * beer_lambert_rgb(EFFECTIVE_DEPTH * AIR * view_mass) + simple_airlight(view_mass, sun_mass, mu_sun);
}

@fragment
fn fragment(in: Ground) -> @location(0) vec4<f32> {
    let sides = vec2(length(dpdx(in.place.xy)), length(dpdy(in.place.xy)));
    let footprint = sqrt(sides.x * sides.y);
    let uv = uv_of(in.place.xy);
    let level = log2(footprint / texel_at(in.place.xy, f32(textureDimensions(albedo_map).y)));
    let albedo = textureSampleLevel(albedo_map, map_sampler, uv, max(level, campus.finest_level));
    let relief = textureSampleLevel(relief_map, map_sampler, uv, max(level - 0.5, campus.finest_level));
    let up = normalize(in.place + vec3(0.0, 0.0, EARTH_RADIUS));
    let normal = normalize(up - vec3((relief.xy - 128.0 / 255.0) * 2.0 * STEEPEST, 0.0));

    // Close by, a texel is many pixels wide, and tufts of grass fill the gap.
    var tufts = 1.0;
    if footprint < 0.7 {
        let coarse = 0.13 * simplex(in.place * 0.5).x;
        let fine = 0.1 * simplex(in.place * 1.9).x * smooth_step(0.3, 0.1, footprint);
        tufts += (coarse + fine) * smooth_step(0.7, 0.3, footprint);
    }
    let descent = campus.daylight.descent;
    var colour = vec3(0.0);
    if opaque(descent, footprint) > 0.0 {
        colour = colour_of(albedo) * tufts * irradiance(normal, sunlit(shadow_map, in.place, up)) * descent;
    }
    if opaque(descent, footprint) < 1.0 {
        colour += from_space(colour_of(albedo), normal, up, normalize(campus.eye - in.place)) * (1.0 - descent);
    }
    let lamps = mix(nightfall(dot(up, campus.daylight.sun)), campus.daylight.lamps, descent);
    // From high up the lamps are brightened, by eye, to match the towns on the globe.
    colour += LAMPLIGHT * glow_of(albedo) * lamps * mix(3.2 + min(footprint / 200.0, 4.0), 0.8, descent);
    let coverage = 1.0 - smoothstep(0.55 * EDGE, 0.98 * EDGE, length(in.place.xy));
    return vec4(aerial_perspective(colour, in.place), 1.0) * coverage;
}
