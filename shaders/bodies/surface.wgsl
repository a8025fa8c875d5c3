// A planet's disc: an exact ray-sphere test on a flat proxy, then samples and light.

#import yonder::view::annulus
#import yonder::display::displayed
#import yonder::math::opaque
#import yonder::light::{lambert, lommel_seeliger}
#import yonder::cube::{FACE_ANGLE, cube_coordinate}
#import yonder::maps::{colour_of, gloss_of, glow_of, slope_of}
#import yonder::globe::{EFFECTIVE_DEPTH, SKYLIGHT_SHARE, globe, globe_ray_through, air_mass, transmittance}
#import yonder::globe::{airlight_given, terminator_fade, skylight_fade, eclipse, emission, sea_glint}
#import yonder::ring_light::{ring_shadow, ringshine}
#import yonder::shading::Shading

struct Surface {
    ground_from_view: mat3x3<f32>,
    clouds_from_view: mat3x3<f32>,
    shading: Shading,
    // The centre and radius of a body that may come between the planet and the sun.
    eclipser: vec4<f32>,
    // The finest mip level that may be shown. Finer ones are still being baked.
    finest_level: f32,
}

@group(1) @binding(1) var<uniform> surface: Surface;
@group(1) @binding(2) var albedo_map: texture_cube<f32>;
@group(1) @binding(3) var map_sampler: sampler;
@group(1) @binding(4) var relief_map: texture_cube<f32>;
@group(1) @binding(5) var ring_profile: texture_2d<f32>;
@group(1) @binding(6) var ring_sampler: sampler;

// These are by eye: the height of the clouds in radii, the sunlight that they take, and the light of the stars.
const CLOUD_HEIGHT: f32 = 0.0032;
const CLOUD_SHADOW: f32 = 0.8;
const STARLIGHT: vec3<f32> = vec3(0.0007, 0.0009, 0.0014);

// With the sun lower than this, it reaches neither slopes nor cloud tops.
const LAST_SUNLIGHT: f32 = -0.1;

// A vertex of the proxy, with what is the same for every pixel.
struct Disc {
    @builtin(position) clip: vec4<f32>,
    @location(0) lens: vec2<f32>,
    // The share of an overhead sun's light that comes down as skylight.
    @location(1) @interpolate(flat) skylight: vec3<f32>,
    // The direction of the sun in the ground's axes.
    @location(2) @interpolate(flat) ground_sun: vec3<f32>,
    @location(3) @interpolate(flat) texels_per_radian: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Disc {
    let proxy = annulus(index, globe.outline.xy, 0.0, globe.outline.z);
    let skylight = (1.0 - transmittance(1.0)) * SKYLIGHT_SHARE;
    let texels_per_radian = f32(textureDimensions(albedo_map).x) / FACE_ANGLE;
    return Disc(proxy.clip, proxy.lens, skylight, surface.ground_from_view * globe.sun, texels_per_radian);
}

fn cloud_at(up: vec3<f32>, level: f32) -> f32 {
    let coordinate = cube_coordinate(surface.clouds_from_view * up);
    return surface.shading.cloudiness * textureSampleLevel(relief_map, map_sampler, coordinate, level).a;
}

// Lambert's law, blended towards Lommel-Seeliger's for dust and darkened at the limb for gas. The blend is by eye.
fn diffuse(mu_sun: f32, mu_view: f32) -> f32 {
    let lit = lambert(mu_sun);
    let dusty = lommel_seeliger(lit, mu_view, 1.5, 0.12);
    return mix(lit, dusty, surface.shading.dustiness) * mix(1.0, sqrt(mu_view), surface.shading.limb_darkening);
}

// The sunlight on cloud tops, by eye. They are brightest where `thinning` says that the cloud thins towards the sun.
fn cloud_top_light(mu_sun: f32, thinning: f32) -> f32 {
    let mu_top = mu_sun + 0.035 + 0.3 * thinning * smoothstep(-0.1, 0.1, mu_sun);
    return lambert(mu_top) * smoothstep(-0.1, 0.14, mu_top) * (1.15 - 0.25 * mu_top);
}

// The share of the ground that cloud hides, by eye. Seen at a slant, thin cloud hides more.
fn cloud_cover(cloud: f32, mu_view: f32) -> f32 {
    return cloud / (cloud + (1.0 - cloud) * (0.45 + 0.55 * mu_view));
}

// The planet's colour at a pixel. Each entry point leaves out a costly part that many planets lack.
fn shaded(proxy: Disc, has_ground: bool, has_clouds: bool, has_ring: bool) -> vec4<f32> {
    let ray = globe_ray_through(proxy.lens);
    let mu_view = sqrt(max(1.0 - dot(ray.nearest, ray.nearest), 0.25 * ray.footprint));
    let up = normalize(ray.nearest - ray.direction * mu_view);
    let mu_sun = dot(up, globe.sun);

    // This width lies between the short and the long side of the pixel's slanted footprint.
    let footprint = ray.footprint * (1.0 - mu_view / length(globe.centre)) * inverseSqrt(mu_view);
    let level = max(log2(footprint * proxy.texels_per_radian) - 0.4, surface.finest_level);
    let ground_up = surface.ground_from_view * up;
    let coordinate = cube_coordinate(ground_up);
    let albedo = textureSampleLevel(albedo_map, map_sampler, coordinate, level);
    var cloud = 0.0;
    if has_clouds {
        cloud = cloud_at(up, level);
    }
    var sunlight = globe.sunlight;
    if opaque(surface.eclipser.w, mu_sun) > 0.0 {
        sunlight *= eclipse(surface.eclipser, globe.sun, up, footprint);
    }
    var ambient = STARLIGHT + surface.shading.night_light;
    if has_ring {
        ambient += globe.sunlight * ringshine(up, mu_sun);
        sunlight *= ring_shadow(ring_profile, ring_sampler, up, footprint);
    }
    ambient += sunlight * proxy.skylight * skylight_fade(mu_sun);
    let inwards = transmittance(EFFECTIVE_DEPTH * air_mass(mu_sun));
    var ground = colour_of(albedo) * ambient;
    if has_ground {
        ground += emission(surface.shading.glow_colour, surface.shading.glow_by_day, glow_of(albedo), mu_sun);
    }
    var tops = ambient;

    // The night side is spared half of the samples.
    if mu_sun > LAST_SUNLIGHT {
        var sunward_cloud = 0.0;
        if has_clouds {
            let sunwards = (globe.sun - up * mu_sun) * CLOUD_HEIGHT / (max(mu_sun, 0.0) + 0.25);
            sunward_cloud = cloud_at(up + sunwards, level);
        }
        var mu_slope = mu_sun;
        var sea = 0.0;
        if has_ground {
            let relief = textureSampleLevel(relief_map, map_sampler, coordinate, level);
            mu_slope = dot(normalize(ground_up - surface.shading.relief * slope_of(relief)), proxy.ground_sun);
            sea = gloss_of(albedo) * sea_glint(up, ray.direction, mu_view);
        }
        let direct = sunlight * inwards;
        let shade = 1.0 - CLOUD_SHADOW * sunward_cloud;
        ground += (colour_of(albedo) * diffuse(mu_slope * terminator_fade(mu_sun), mu_view) + sea) * direct * shade;
        tops += direct * cloud_top_light(mu_sun, cloud - sunward_cloud);
    }
    let cover = cloud_cover(cloud, mu_view);

    // Less air lies over the clouds than over the ground.
    let view_mass = air_mass(mu_view) * (1.0 - 0.45 * cover);
    let outwards = transmittance(EFFECTIVE_DEPTH * view_mass);
    let air = airlight_given(inwards * outwards, ray.direction, view_mass, mu_sun, 1.0);
    let colour = mix(ground, surface.shading.cloud_colour * tops, cover) * outwards + sunlight * air;
    return displayed(vec4(colour, 1.0) * ray.coverage * globe.fade, proxy.clip);
}

@fragment
fn gaseous(proxy: Disc) -> @location(0) vec4<f32> {
    return shaded(proxy, false, false, true);
}

@fragment
fn cloudless(proxy: Disc) -> @location(0) vec4<f32> {
    return shaded(proxy, true, false, true);
}

@fragment
fn ringless(proxy: Disc) -> @location(0) vec4<f32> {
    return shaded(proxy, true, true, false);
}

@fragment
fn whole(proxy: Disc) -> @location(0) vec4<f32> {
    return shaded(proxy, true, true, true);
}
