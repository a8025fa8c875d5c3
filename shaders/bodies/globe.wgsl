// What a planet's surface, atmosphere and ring all need to know about it.
//
// Lengths are in the planet's radii and vectors in view space.
//   mu     the cosine of an angle from the vertical
//   depth  optical depth: light that crosses it is dimmed by exp(-depth)
//   mass   air mass: the depth of a path as a multiple of the depth straight up

#define_import_path yonder::globe

#import yonder::view::{ray_through, pixel_angle}
#import yonder::math::{PI, cubed}
#import yonder::light::{beer_lambert_rgb, chapman_fit, rayleigh_phase, henyey_greenstein}
#import yonder::light::{beckmann_distribution, schlick_fresnel}

struct Globe {
    centre: vec3<f32>,
    // How far the planet has faded in, from 0 to 1.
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
    // The ring's outer radius less its inner one, or 0 for a planet without a ring.
    ring_width: f32,
    pole: vec3<f32>,
}

@group(1) @binding(0) var<uniform> globe: Globe;

// The sun's width in radians, which softens every shadow.
const SUN_WIDTH: f32 = 0.006;
// The mean cosine of the angle by which haze scatters light.
const HAZE_ASYMMETRY: f32 = 0.72;
// The mean square slope of a wind-blown sea (Cox and Munk 1954).
const SEA_ROUGHNESS: f32 = 0.03;

// The constants from here on are by eye. Most stand in for light that is scattered more than once.

// The share of a path's depth that dims what is seen through it. The rest is scattered onwards, and still arrives.
const EFFECTIVE_DEPTH: f32 = 0.55;
// The share of the light that the air takes from an overhead sun that falls on the ground as skylight.
const SKYLIGHT_SHARE: f32 = 0.16;
// The brightness of the air. Single scattering alone would give 1/4.
const AIRLIGHT_GAIN: f32 = 0.26;
// What haze scatters evenly in all directions, beside its forward lobe.
const HAZE_FLOOR: f32 = 0.3;
// How far the air under a setting sun counts as lit from the side.
const SIDE_LIT_SHARE: f32 = 0.62;
// How far twilight reaches into the night, against the edge of the shadow: with the sun behind
// the camera, and with it behind the planet, where light is scattered forwards many times.
const TWILIGHT_REACH: vec2<f32> = vec2(0.6, 2.6);
// The green that a long path loses to ozone, without which twilight would be olive.
const OZONE: vec3<f32> = vec3(1.15, 0.68, 0.7);

// One pixel's ray, and how it meets the planet.
struct GlobeRay {
    direction: vec3<f32>,
    // The vector from the planet's centre to the nearest point of the ray.
    nearest: vec3<f32>,
    // The width of the pixel at that point.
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

// The mass of a path that leaves the ground horizontally, which is Chapman's function at 90°.
fn horizon_mass() -> f32 {
    return sqrt(0.5 * PI / globe.scale_height);
}

// The mass of a path from the ground out to space, at `mu`.
fn air_mass(mu: f32) -> f32 {
    return chapman_fit(mu, horizon_mass());
}

// The share of each colour that crosses a path of `mass`.
fn transmittance(mass: f32) -> vec3<f32> {
    return beer_lambert_rgb((globe.air + globe.haze) * mass);
}

// Slopes that face the sun stay lit a little way past the terminator, and no further. The angles are by eye.
fn terminator_fade(mu_sun: f32) -> f32 {
    return smoothstep(-0.05, 0.07, mu_sun);
}

// How much of the day's skylight is left as the sun goes down. The angles are by eye.
fn skylight_fade(mu_sun: f32) -> f32 {
    return smoothstep(-0.1, 0.3, mu_sun);
}

// How far night has come, from 0 to 1, for things that show only in the dark. The angles are by eye.
fn nightfall(mu_sun: f32) -> f32 {
    return 1.0 - smoothstep(-0.12, 0.04, mu_sun);
}

// The phase function of clear air and haze together, each weighted by its share of their vertical `depth`.
fn air_phase(cosine: f32, depth: vec3<f32>) -> vec3<f32> {
    let haze_phase = HAZE_FLOOR + henyey_greenstein(cosine, HAZE_ASYMMETRY);
    return (globe.air * rayleigh_phase(cosine) + globe.haze * haze_phase) / depth;
}

// Single scattering in a flat layer that is lit from the top. `mass` is that of the paths in and out together.
fn top_lit_scattering(depth: vec3<f32>, view_mass: f32, mass: f32) -> vec3<f32> {
    return view_mass / mass * (1.0 - beer_lambert_rgb(depth * mass));
}

// Single scattering under a low sun, where all of the light has come the long way and is reddened. `arriving` is the
// share of it that crosses the paths in and out.
fn side_lit_scattering(depth: vec3<f32>, view_mass: f32, arriving: vec3<f32>) -> vec3<f32> {
    return depth * view_mass * arriving * OZONE;
}

// The share of the air that stands above the planet's shadow, whose height past the terminator is mu² / 2.
fn twilight(mu_sun: f32, cosine: f32) -> f32 {
    let below = min(mu_sun, 0.0) / mix(TWILIGHT_REACH.x, TWILIGHT_REACH.y, cubed(saturate(cosine)));
    return exp(-0.5 * below * below / globe.scale_height);
}

// Seen from above, dusk has already dimmed the air before the sun sets. At the limb it has not. This is by eye.
fn dusk_dimming(view_mass: f32, mu_sun: f32, density: f32) -> f32 {
    let near_limb = saturate(view_mass / (horizon_mass() * density));
    return mix(smoothstep(-0.25, 0.3, mu_sun), 1.0, near_limb);
}

// Sunlight scattered once into `ray` by air of `view_mass`, with the sun at `mu_sun` and
// `density` times the air at ground level above the place.
fn airlight(ray: vec3<f32>, view_mass: f32, mu_sun: f32, density: f32) -> vec3<f32> {
    let arriving = transmittance(EFFECTIVE_DEPTH * (view_mass + air_mass(mu_sun) * density));
    return airlight_given(arriving, ray, view_mass, mu_sun, density);
}

// The same, for a caller that already has the share of light that crosses the paths in and out.
fn airlight_given(arriving: vec3<f32>, ray: vec3<f32>, view_mass: f32, mu_sun: f32, density: f32) -> vec3<f32> {
    let cosine = dot(ray, globe.sun);
    let depth = globe.air + globe.haze + 1e-6;
    let phase = air_phase(cosine, depth);
    let mass = view_mass + air_mass(mu_sun) * density;
    let top_lit = top_lit_scattering(depth, view_mass, mass);
    let side_lit = side_lit_scattering(depth, view_mass, arriving);
    let low_sun = SIDE_LIT_SHARE * (1.0 - smoothstep(-0.02, 0.25, mu_sun));
    let by_day = AIRLIGHT_GAIN * phase * mix(top_lit, side_lit, low_sun);
    return by_day * twilight(mu_sun, cosine) * dusk_dimming(view_mass, mu_sun, density);
}

// The light of lava or lamps, by eye. What glows brightest is hottest, and so yellower. `by_day` is the share of it
// that shows in sunlight.
fn emission(colour: vec3<f32>, by_day: f32, strength: f32, mu_sun: f32) -> vec3<f32> {
    let glow = strength * mix(nightfall(mu_sun), 1.0, by_day);
    return colour * glow * vec3(1.0, 0.35 + 0.65 * glow, 0.2 + 0.8 * glow);
}

// The sun mirrored in waves: a microfacet lobe with no masking term. The two 0.6s dim it at the limb, by eye.
fn sea_glint(up: vec3<f32>, ray: vec3<f32>, mu_view: f32) -> f32 {
    let halfway = normalize(globe.sun - ray);
    let facets = beckmann_distribution(max(dot(up, halfway), 0.1), SEA_ROUGHNESS);
    let lobe = facets * schlick_fresnel(dot(halfway, globe.sun), 0.03, 0.6) / (4.0 * mu_view + 0.6);
    return lobe * smoothstep(0.0, 0.12, dot(up, globe.sun));
}

// The share of the `sun` that a ball leaves uncovered at `place`. `ball` is its centre and radius.
fn eclipse(ball: vec4<f32>, sun: vec3<f32>, place: vec3<f32>, footprint: f32) -> f32 {
    let towards = ball.xyz - place;
    let penumbra = 2.0 * SUN_WIDTH * length(towards) + footprint;
    let miss = length(cross(towards, sun)) - ball.w;
    return smoothstep(-penumbra, penumbra, miss);
}
