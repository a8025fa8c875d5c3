// What a planet's surface, atmosphere and ring all need to know about it.
//
// Lengths are in the planet's radii and vectors in view space.
//   mu     the cosine of an angle from the vertical
//   depth  optical depth: light that crosses it is dimmed by exp(-depth)
//   mass   air mass: the depth of a path as a multiple of the depth straight up

#define_import_path yonder::globe

#import yonder::view::{PI, ray_through, pixel_angle}

struct Globe {
    centre: vec3<f32>,
    // From 0, absent, to 1.
    fade: f32,
    // The outline in the lens plane: its centre and radius.
    outline: vec3<f32>,
    // The height over which the air thins by a factor of e.
    scale_height: f32,
    sun: vec3<f32>,
    // The vertical depth of haze, which is grey and scatters forwards.
    haze: f32,
    sunlight: vec3<f32>,
    ring_inner: f32,
    // The vertical depth of the clear air, which gives it its colour.
    air: vec3<f32>,
    // Without a ring this is 0.
    ring_width: f32,
    pole: vec3<f32>,
}

@group(1) @binding(0) var<uniform> globe: Globe;

// One pixel's ray, and how it meets the planet.
struct GlobeRay {
    ray: vec3<f32>,
    // From the planet's centre to the nearest point of the ray.
    nearest: vec3<f32>,
    // The width of the pixel there.
    footprint: f32,
    // The share of the pixel that the planet covers.
    coverage: f32,
}

fn globe_ray_through(lens: vec2<f32>) -> GlobeRay {
    let ray = ray_through(lens);
    let along = max(dot(ray, globe.centre), 0.01);
    let nearest = ray * along - globe.centre;
    let footprint = pixel_angle(lens) * along;
    return GlobeRay(ray, nearest, footprint, saturate(0.5 + (1.0 - length(nearest)) / footprint));
}

// The mass of a path that leaves the ground level.
fn horizon_mass() -> f32 {
    return sqrt(0.5 * PI / globe.scale_height);
}

// A rational fit to Chapman's function that is exact overhead and at the horizon.
fn air_mass(mu: f32) -> f32 {
    return horizon_mass() / ((horizon_mass() - 1.0) * max(mu, 0.0) + 1.0);
}

fn transmittance(mass: f32) -> vec3<f32> {
    return exp(-(globe.air + globe.haze) * mass);
}

// How far twilight reaches into the night, against the edge of the shadow: with the sun behind
// the camera, and with it behind the planet, where light is scattered forwards many times.
const TWILIGHT_REACH: vec2<f32> = vec2(0.6, 2.6);
// The green that a long path loses to ozone, without which twilight would be olive.
const OZONE: vec3<f32> = vec3(1.15, 0.68, 0.7);
const HAZE_ASYMMETRY: f32 = 0.72;

// Sunlight scattered once into `ray` by air of `view_mass`, with the sun at `mu_sun` and
// `density` times the air at ground level above the place.
fn airlight(ray: vec3<f32>, view_mass: f32, mu_sun: f32, density: f32) -> vec3<f32> {
    let forwards = dot(ray, globe.sun);
    let rayleigh = 0.75 * (1.0 + forwards * forwards);
    let g = HAZE_ASYMMETRY;
    let henyey_greenstein = (1.0 - g * g) * pow(1.0 + g * g - 2.0 * g * forwards, -1.5);
    let depth = globe.air + globe.haze + 1e-6;
    let phase = (globe.air * rayleigh + globe.haze * (0.3 + henyey_greenstein)) / depth;

    // Under a high sun the air is lit from the top down. Under a low one all of its light has come
    // the long way, and is reddened.
    let mass = view_mass + air_mass(mu_sun) * density;
    let top_lit = view_mass / mass * (1.0 - exp(-depth * mass));
    let side_lit = depth * view_mass * exp(-0.55 * depth * mass) * OZONE;
    let low_sun = 0.62 * (1.0 - smoothstep(-0.02, 0.25, mu_sun));
    let below = min(mu_sun, 0.0) / mix(TWILIGHT_REACH.x, TWILIGHT_REACH.y, pow(saturate(forwards), 3.0));
    let unshadowed = exp(-0.5 * below * below / globe.scale_height);
    // Seen from above, dusk has already dimmed the air before the sun sets.
    let dusk = mix(smoothstep(-0.25, 0.3, mu_sun), 1.0, saturate(view_mass / (horizon_mass() * density)));
    return 0.26 * phase * mix(top_lit, side_lit, low_sun) * unshadowed * dusk;
}

// A ring's profile has one row for each doubling of blur: rgb is the square root of its colour,
// and a is its opacity seen face on.
fn ring_at(profile: texture_2d<f32>, filtered: sampler, radius: f32, blur: f32) -> vec4<f32> {
    let size = vec2<f32>(textureDimensions(profile));
    let across = (radius - globe.ring_inner) / globe.ring_width;
    let row = log2(max(blur / globe.ring_width * size.x, 1.0));
    let texel = textureSampleLevel(profile, filtered, vec2(across, (row + 0.5) / size.y), 0.0);
    return vec4(texel.rgb * texel.rgb, -log(1.0 - 0.98 * texel.a));
}

// The share of a stretch `blur` wide that lies between the ring's edges.
fn ring_coverage(radius: f32, blur: f32) -> f32 {
    return saturate(0.5 + min(radius - globe.ring_inner, globe.ring_inner + globe.ring_width - radius) / blur);
}

// The sun's width in radians, which softens every shadow.
const SUN_WIDTH: f32 = 0.006;

// The share of sunlight that reaches `place` through the ring.
fn ring_shadow(profile: texture_2d<f32>, filtered: sampler, place: vec3<f32>, footprint: f32) -> f32 {
    let mu = dot(globe.sun, globe.pole);
    let reach = -dot(place, globe.pole) / mu;
    if globe.ring_width == 0.0 || !(reach > 0.0 && reach < 8.0) {
        return 1.0;
    }
    let blur = (footprint + 0.5 * SUN_WIDTH * reach) / abs(mu);
    let radius = length(place + globe.sun * reach);
    let depth = ring_at(profile, filtered, radius, blur).a;
    // The ring scatters a little light into its own shadow.
    return 1.0 - 0.97 * (1.0 - exp(-0.6 * depth / abs(mu))) * ring_coverage(radius, blur);
}
