// The light that is baked into a ground. The body does not turn during its pass, so its shadows stand still.
//
// Vectors are in the axes of the world's own recipes.
//   mu       the cosine of an angle from the vertical
//   horizon  the slope up to the skyline, towards the sun

#define_import_path yonder::setting

#import yonder::math::{PI, smooth_step}
#import yonder::light::{lambert, lommel_seeliger, beer_lambert_rgb, chapman_fit}
#import yonder::noise::hash_cell
#import yonder::globe::{EFFECTIVE_DEPTH, SKYLIGHT_SHARE, skylight_fade, emission, eclipse}
#import yonder::shading::Shading
#import yonder::ground_texel::{BRIGHTEST, track_up}

struct Setting {
    world_from_track: mat3x3<f32>,
    sun: vec3<f32>,
    // How far the ground may be above or below its mean, in radii. It is 0 on a world with air.
    relief: f32,
    // The vertical depth of the air and the haze together.
    air: vec3<f32>,
    scale_height: f32,
    shading: Shading,
    eclipser: vec4<f32>,
    // This is as `lumps_at` takes it.
    lumps: vec4<f32>,
}

@group(0) @binding(6) var<uniform> setting: Setting;

// These are by eye: the light of the stars, and the share of the sun that sunlit slopes throw into shadows.
const STARLIGHT: vec3<f32> = vec3(0.0007, 0.0009, 0.0014);
const BOUNCE: f32 = 0.035;
// Dust's light depends on where it is seen from. It is baked for this mu, which is that of most of a low view.
const USUAL_MU_VIEW: f32 = 0.5;

// The sun and the sky over one place.
struct Daylight {
    up: vec3<f32>,
    mu_sun: f32,
    // The unit vector along the ground towards the sun, and the slope up to it.
    sunwards: vec3<f32>,
    sun_slope: f32,
    // The sunlight that reaches the ground, and the light from all round.
    direct: vec3<f32>,
    ambient: vec3<f32>,
}

fn world_up(place: vec2<f32>) -> vec3<f32> {
    return setting.world_from_track * track_up(place);
}

fn daylight_at(place: vec2<f32>, footprint: f32) -> Daylight {
    let up = world_up(place);
    let mu_sun = dot(up, setting.sun);
    let level = sqrt(max(1.0 - mu_sun * mu_sun, 1e-4));
    let unshaded = select(1.0, eclipse(setting.eclipser, setting.sun, up, footprint), setting.eclipser.w > 0.0);
    let mass = chapman_fit(mu_sun, sqrt(0.5 * PI / setting.scale_height));
    let direct = unshaded * beer_lambert_rgb(EFFECTIVE_DEPTH * setting.air * mass);
    let sky = SKYLIGHT_SHARE * (1.0 - beer_lambert_rgb(setting.air)) * skylight_fade(mu_sun);
    let ambient = unshaded * (sky + BOUNCE * lambert(mu_sun + 0.02)) + STARLIGHT + setting.shading.night_light;
    return Daylight(up, mu_sun, (setting.sun - up * mu_sun) / level, mu_sun / level, direct, ambient);
}

// The share of the sun that is above a `horizon`. The edge is by eye.
fn sun_above(day: Daylight, horizon: f32, softness: f32) -> f32 {
    return smooth_step(-softness, softness, day.sun_slope - horizon);
}

// The sunlight that ground with this `gradient` sends back, by Lambert's law and, for dust, Lommel-Seeliger's.
fn reflected(day: Daylight, gradient: vec3<f32>) -> f32 {
    let normal = normalize(day.up - gradient + day.up * dot(day.up, gradient));
    let lit = lambert(dot(normal, setting.sun));
    return mix(lit, lommel_seeliger(lit, USUAL_MU_VIEW, 1.5, 0.12), 0.6 * setting.shading.dustiness);
}

fn glowing(day: Daylight, strength: f32) -> vec3<f32> {
    return emission(setting.shading.glow_colour, setting.shading.glow_by_day, strength, day.mu_sun);
}

// A height in radii as a texel holds it. The tallest peaks and the deepest floors are eased into the relief.
fn pack_height(height: f32) -> f32 {
    return 0.5 + 0.5 * height * inverseSqrt(setting.relief * setting.relief + height * height);
}

// A texel of the strips. It is dithered, since a picture of dusk is exposed far more than eight bits would bear.
fn pack_ground(light: vec3<f32>, alpha: f32, place: vec2<f32>, footprint: f32) -> vec4<f32> {
    let dither = f32(hash_cell(vec3(floor(place / footprint), 0.0)) >> 24u) / 255.0 - 0.5;
    return vec4(sqrt(max(light, vec3(0.0)) / BRIGHTEST) + dither / 255.0, alpha);
}
