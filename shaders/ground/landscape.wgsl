// A world with weather from low down: sea and land, and clouds that stand above their shadows.

#define_import_path yonder::landscape

#import yonder::math::{opaque, gaussian, smooth_step}
#import yonder::light::lambert
#import yonder::noise::{fbm, resolved}
#import yonder::terrain::{Land, world, land_at, dry_share, cover_at}
#import yonder::clouds::weather_at
#import yonder::cumulus::{CLOUD_HEIGHT, cloud_at, cloud_light, broken}
#import yonder::hills::hills
#import yonder::setting::{setting, daylight_at, sun_above, reflected, glowing, pack_ground}

// The gradient of the dunes that cross a sea of sand, in fields of broken rows. Each has a long back and a short, steep
// slip face.
fn dunes(p: vec3<f32>, footprint: f32) -> vec3<f32> {
    let wind = normalize(world.origin.zxy);
    let bends = fbm(p, 60.0, 5, 0.48, footprint).x;
    let breaks = fbm(p - 5.0, 420.0, 2, 0.6, footprint).x;
    let fields = smooth_step(-0.2, 0.5, fbm(p + 5.0, 22.0, 3, 0.6, footprint).x + 0.3 * breaks);
    let wave = 3600.0 * dot(p - world.origin, wind) + 6.0 * bends + 1.2 * breaks;
    let harmonics = vec3(resolved(800.0, footprint), resolved(1500.0, footprint), resolved(2200.0, footprint));
    return wind * 0.1 * fields * dot(harmonics * vec3(1.0, 0.8, 0.6), cos(wave * vec3(1.0, 2.0, 3.0)));
}

// Woods and clearings have sharp edges, and a river runs where a noise is 0. This darkens the land by them.
fn vegetation(land: Land, crests: f32, footprint: f32) -> vec3<f32> {
    let woods = fbm(land.p.zxy, 45.0, 8, 0.7, footprint).x - 0.35 * crests;
    let course = fbm(land.p.yxz, 7.0, 9, 0.53, footprint);
    let width = 0.00007 + 0.6 * footprint;
    let from_river = abs(course.x) / (length(course.yzw) + 4.0);
    let lowland = smooth_step(0.5, 0.1, land.ranges) * step(-1.0, world.sea_level);
    let river = gaussian(from_river / width) * 0.00012 / width + 0.4 * exp(-from_river / 0.0006);
    return mix(vec3(1.18, 1.12, 1.05), vec3(0.74, 0.82, 0.8), smooth_step(-0.2, 0.2, woods))
        * mix(vec3(1.0), vec3(0.35, 0.52, 0.62), saturate(river * lowland));
}

fn texel(place: vec2<f32>, footprint: f32) -> vec4<f32> {
    let day = daylight_at(place, footprint);
    var land = land_at(day.up, footprint);
    let dry = dry_share(land, footprint);
    let inland = smooth_step(0.0, 0.1, land.continent - world.sea_level);
    // Most land is calm, and hill country comes in patches.
    let hilly = smooth_step(0.0, 0.7, fbm(land.p.zyx, 8.0, 3, 0.5, footprint).x + 0.55 * world.lava);
    let steepness = world.mountains * (0.005 + inland * (0.045 * hilly + 0.075 * land.ranges * (0.35 + hilly)));
    let under = 0.55 * land.gradient * dry;
    let relief = hills(mix(day.up + world.origin, land.p, 0.3), under, day.sunwards, 55.0, steepness, 0.9, footprint);
    // Snow, rock and forest follow the fine ridges as they do the great ones.
    land.ridges += relief.crests * (0.1 + 4.0 * steepness);
    var cover = cover_at(day.up, land, footprint);
    if opaque(world.cities, footprint) > 0.0 {
        // A town is a scatter of lamps, and not a glowing patch.
        cover.glow *= 0.3 * exp(1.3 * fbm(day.up - world.origin, 700.0, 5, 0.8, footprint).x);
    }
    let barren = smooth_step(0.12, 0.3, cover.colour.r);
    cover.colour *= mix(vec3(1.0), vegetation(land, relief.crests, footprint), dry * (1.0 - 0.8 * barren));
    let sandy = barren * (1.0 - hilly) * smooth_step(0.3, 0.0, land.ranges) * smooth_step(0.1, 0.3, world.dryness);
    let roughness = (relief.field.yzw + sandy * dunes(day.up + world.origin, footprint)) * dry;
    let gradient = (under + roughness) * (1.0 - 0.5 * cover.lava.basalt) + cover.lava.gradient;

    let weather = broken(weather_at(day.up, world.origin, world.cloud_cover, footprint), day.up);
    let drift = weather.blown - day.up;
    let cloud = cloud_at(day.up, weather, drift, footprint);
    let to_shade = CLOUD_HEIGHT / (max(day.sun_slope, 0.0) + 0.06);
    let sunward = cloud_at(day.up + day.sunwards * max(to_shade, footprint), weather, drift, footprint);
    let streaks = weather.fibres + 0.35 * fbm(weather.blown * vec3(1.0, 6.0, 1.0), 60.0, 4, 0.65, 6.0 * footprint).x;
    let moist = smooth_step(-0.4, 0.25, weather.moisture);
    let cirrus = 0.22 * setting.shading.cloudiness * smooth_step(0.0, 1.3, streaks) * moist;

    let unshaded = (1.0 - 0.88 * sunward.cover) * sun_above(day, mix(-0.02, relief.horizon, dry), 0.07);
    let sunlight = day.direct * reflected(day, gradient) * unshaded;
    let ground = cover.colour * (sunlight + 1.5 * day.ambient) + glowing(day, cover.glow);
    let fume = glowing(day, 2.0 * cover.lava.firelight);
    let low = mix(ground, cloud_light(day, cloud, sunward) + fume, cloud.cover);
    let high = setting.shading.cloud_colour * (sqrt(day.direct) * lambert(day.mu_sun + 0.07) + day.ambient);
    let open_water = cover.gloss * unshaded * (1.0 - cloud.cover) * (1.0 - cirrus);
    return pack_ground(mix(low, high, cirrus), open_water, place, footprint);
}
