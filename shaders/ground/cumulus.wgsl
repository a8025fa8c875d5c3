// The low clouds of a world with weather, from just above them.

#define_import_path yonder::cumulus

#import yonder::math::{gaussian, smooth_step}
#import yonder::light::lambert
#import yonder::noise::fbm
#import yonder::terrain::world
#import yonder::clouds::Weather
#import yonder::setting::{Daylight, setting}

// These are by eye: the height of the clouds' middles in radii, and how far their tops rise as they thicken.
const CLOUD_HEIGHT: f32 = 0.0006;
const CLOUD_SWELL: f32 = 0.0009;

struct Cloud {
    // The share of the ground that it hides.
    cover: f32,
    // How thick it is, and the gradient of its top.
    thickness: f32,
    gradient: vec3<f32>,
}

// The low cloud at `up`. The `weather` and its `drift` may be those of a place nearby.
fn cloud_at(up: vec3<f32>, weather: Weather, drift: vec3<f32>, footprint: f32) -> Cloud {
    let billows = fbm(up + 0.35 * drift + world.origin.zxy, 19.0, 4, 0.64, footprint);
    let heaps = fbm(up + 0.06 * drift + world.origin, 150.0, 3, 0.7, footprint);
    let tufts = fbm(up + world.origin.yzx, 1330.0, 4, 0.7, footprint);
    // Light spreads within a cloud, so the finest tufts show in its outline more than in its shading.
    let puffs = vec4(heaps.x + 0.47 * tufts.x, 1.7 * heaps.yzw + 0.17 * tufts.yzw);
    // A deck is smooth where the air is still, and broken into cells where it rises.
    let rising = smooth_step(-0.5, 0.6, weather.fields + 0.3 * billows.x);
    let lumps = 0.36 * billows + (0.09 + 0.22 * rising) * puffs;
    let deck = max(1.35 * weather.moisture + 0.16 * weather.fibres + lumps.x + 0.03, 0.0);
    // Cumulus grows in fields and rows, where the air is nearly moist enough for a deck.
    let lift = 0.36 * weather.fields + 0.5 * billows.x + 0.45 * min(weather.moisture + 0.1, 0.0) - 0.45;
    let cumulus = 0.5 * puffs.x + min(lift, 0.3);
    let thickness = deck + 1.5 * max(cumulus, 0.0);
    // What a texel cannot resolve still veils it.
    let veil = 0.22 * smooth_step(0.0002, 0.002, footprint) * smooth_step(-0.7, 0.1, lift);
    let cover = 1.0 - (1.0 - veil) * exp(-thickness * (1.2 + 5.0 * thickness) - 5.0 * max(cumulus, 0.0));
    let rise = 1.2 * billows.yzw + lumps.yzw + 0.35 * puffs.yzw * smooth_step(-0.2, 0.1, cumulus);
    return Cloud(cover * setting.shading.cloudiness, thickness, rise * CLOUD_SWELL);
}

// The light of a cloud's top. Light goes deep into it, so its shading is soft, and it is lit a little after sunset.
fn cloud_light(day: Daylight, cloud: Cloud, sunward: Cloud) -> vec3<f32> {
    let slope = -dot(cloud.gradient, day.sunwards);
    let tilt = 0.4 * slope * inverseSqrt(1.0 + slope * slope) * smooth_step(-0.08, 0.06, day.mu_sun);
    let overshadowed = smooth_step(0.0, 0.55, sunward.thickness - cloud.thickness) * smooth_step(0.9, 0.2, day.mu_sun);
    let mu_top = mix(lambert(day.mu_sun + 0.04 + tilt), lambert(day.mu_sun + 0.04), 0.25) * (1.0 - 0.62 * overshadowed);
    let albedo = 0.52 + 0.55 * cloud.thickness / (cloud.thickness + 0.55);
    // The light from all round is brightest on the sun's side, even after dark.
    let ambient = day.ambient * (1.9 + 0.9 * slope * inverseSqrt(1.0 + slope * slope));
    return setting.shading.cloud_colour * albedo * (day.direct * mu_top * (1.1 - 0.2 * mu_top) + ambient);
}

// The `weather`, kept from being all deck or all clear where a low pass is at its best.
fn broken(weather: Weather, up: vec3<f32>) -> Weather {
    let nearness = gaussian(distance(up, world.landfall) / 0.5) * dot(world.inland, world.inland);
    let wanted = 0.4 * weather.moisture + 0.6 * min(1.3 * (world.cloud_cover - 0.55), -0.1);
    return Weather(weather.blown, mix(weather.moisture, wanted, nearness), weather.fields, weather.fibres);
}
