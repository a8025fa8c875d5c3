// A planet's disc: an exact ray-sphere test on a flat proxy, then samples and light.

#import yonder::view::{Proxy, annulus}
#import yonder::cube::{FACE_ANGLE, cube_coordinate}
#import yonder::maps::{colour_of, gloss_of, glow_of, slope_of}
#import yonder::globe::{SUN_WIDTH, globe, globe_ray_through, air_mass, transmittance, airlight, ring_shadow}

struct Surface {
    ground_from_view: mat3x3<f32>,
    clouds_from_view: mat3x3<f32>,
    cloud_colour: vec3<f32>,
    // The finest mip level that may be shown. Finer ones are still being baked.
    finest_level: f32,
    glow_colour: vec3<f32>,
    // The share of the glow that shows by day: some of lava's, and none of lamps'.
    glow_by_day: f32,
    // How much of the relief map counts: its slopes, and its clouds.
    relief: f32,
    cloudiness: f32,
    // How far the ground scatters like the Moon's dust, and how far like a giant's deep haze.
    dustiness: f32,
    limb_darkening: f32,
    // The centre and radius of a body that may come between it and the sun.
    eclipser: vec4<f32>,
    // Light for a night side that should be readable.
    moonlight: vec3<f32>,
}

@group(1) @binding(1) var<uniform> surface: Surface;
@group(1) @binding(2) var albedo_map: texture_cube<f32>;
@group(1) @binding(3) var map_sampler: sampler;
@group(1) @binding(4) var relief_map: texture_cube<f32>;
@group(1) @binding(5) var ring_profile: texture_2d<f32>;
@group(1) @binding(6) var ring_sampler: sampler;

const CLOUD_HEIGHT: f32 = 0.0032;
// The mean square slope of a wind-blown sea (Cox and Munk 1954).
const SEA_ROUGHNESS: f32 = 0.03;
const STARLIGHT: vec3<f32> = vec3(0.0007, 0.0009, 0.0014);

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Proxy {
    return annulus(index, globe.outline.xy, 0.0, globe.outline.z);
}

fn cloud_at(up: vec3<f32>, level: f32) -> f32 {
    let coordinate = cube_coordinate(surface.clouds_from_view * up);
    return surface.cloudiness * textureSampleLevel(relief_map, map_sampler, coordinate, level).a;
}

// Lambert's law, blended towards Lommel-Seeliger's for dust and darkened at the limb for gas.
fn diffuse(mu_sun: f32, mu_view: f32) -> f32 {
    let lit = max(mu_sun, 0.0);
    let dusty = 1.5 * lit / (lit + mu_view + 0.12);
    return mix(lit, dusty, surface.dustiness) * mix(1.0, sqrt(mu_view), surface.limb_darkening);
}

// The sun mirrored in waves: a Beckmann lobe with Schlick's Fresnel term.
fn glint(up: vec3<f32>, ray: vec3<f32>, mu_view: f32) -> f32 {
    let halfway = normalize(globe.sun - ray);
    let level = max(dot(up, halfway), 0.1);
    let facets = exp((1.0 - 1.0 / (level * level)) / SEA_ROUGHNESS) / SEA_ROUGHNESS;
    let fresnel = 0.03 + 0.6 * pow(1.0 - saturate(dot(halfway, globe.sun)), 5.0);
    return facets * fresnel / (4.0 * mu_view + 0.6);
}

// The share of the sun that the eclipser leaves uncovered.
fn eclipse(place: vec3<f32>, footprint: f32) -> f32 {
    let towards = surface.eclipser.xyz - place;
    let penumbra = 2.0 * SUN_WIDTH * length(towards) + footprint;
    let miss = length(cross(towards, globe.sun)) - surface.eclipser.w;
    return select(1.0, smoothstep(-penumbra, penumbra, miss), surface.eclipser.w > 0.0);
}

fn shaded(proxy: Proxy, has_clouds: bool, has_ring: bool) -> vec4<f32> {
    let ray = globe_ray_through(proxy.lens);
    let mu_view = sqrt(max(1.0 - dot(ray.nearest, ray.nearest), 0.25 * ray.footprint));
    let up = normalize(ray.nearest - ray.direction * mu_view);
    let mu_sun = dot(up, globe.sun);

    // Between the short and the long side of the pixel's slanted footprint.
    let footprint = ray.footprint * (1.0 - mu_view / length(globe.centre)) * inverseSqrt(mu_view);
    let texel_angle = FACE_ANGLE / f32(textureDimensions(albedo_map).x);
    let level = max(log2(footprint / texel_angle) - 0.4, surface.finest_level);
    let ground_up = surface.ground_from_view * up;
    let albedo = textureSampleLevel(albedo_map, map_sampler, cube_coordinate(ground_up), level);
    let relief = textureSampleLevel(relief_map, map_sampler, cube_coordinate(ground_up), level);
    var cloud = 0.0;
    var sunward_cloud = 0.0;
    if has_clouds {
        cloud = cloud_at(up, level);
        sunward_cloud = cloud_at(up + (globe.sun - up * mu_sun) * CLOUD_HEIGHT / (max(mu_sun, 0.0) + 0.25), level);
    }

    let normal = normalize(ground_up - surface.relief * slope_of(relief));
    // Slopes that face the sun stay lit a little way past the terminator, and no further.
    let mu_slope = dot(normal, surface.ground_from_view * globe.sun) * smoothstep(-0.05, 0.07, mu_sun);
    var sunlight = globe.sunlight * eclipse(up, footprint);
    if has_ring {
        sunlight *= ring_shadow(ring_profile, ring_sampler, up, footprint);
    }
    // Half of the light that the air scatters still comes down, as skylight.
    let direct = sunlight * transmittance(0.55 * air_mass(mu_sun));
    let skylight = sunlight * (1.0 - transmittance(1.0)) * 0.16 * smoothstep(-0.1, 0.3, mu_sun) + STARLIGHT + surface.moonlight;

    let sea = gloss_of(albedo) * glint(up, ray.direction, mu_view) * smoothstep(0.0, 0.12, mu_sun);
    let shade = 1.0 - 0.8 * sunward_cloud;
    let glow = glow_of(albedo) * mix(1.0 - smoothstep(-0.12, 0.04, mu_sun), 1.0, surface.glow_by_day);
    // What glows brightest is hottest, and so yellower.
    let glow_light = surface.glow_colour * glow * vec3(1.0, 0.35 + 0.65 * glow, 0.2 + 0.8 * glow);
    let ground = colour_of(albedo) * (direct * diffuse(mu_slope, mu_view) * shade + skylight)
        + direct * sea * shade + glow_light;

    // Cloud tops are lit on the side where the cloud thins towards the sun.
    let mu_top = mu_sun + 0.035 + 0.3 * (cloud - sunward_cloud) * smoothstep(-0.1, 0.1, mu_sun);
    let top_light = max(mu_top, 0.0) * smoothstep(-0.1, 0.14, mu_top) * (1.15 - 0.25 * mu_top);
    let tops = surface.cloud_colour * (direct * top_light + skylight);
    // Seen at a slant, thin cloud hides more.
    let cover = cloud / (cloud + (1.0 - cloud) * (0.45 + 0.55 * mu_view));

    let view_mass = air_mass(mu_view) * (1.0 - 0.45 * cover);
    let colour = mix(ground, tops, cover) * transmittance(0.55 * view_mass)
        + sunlight * airlight(ray.direction, view_mass, mu_sun, 1.0);
    return vec4(colour, 1.0) * ray.coverage * globe.fade;
}

@fragment
fn cloudless(proxy: Proxy) -> @location(0) vec4<f32> {
    return shaded(proxy, false, true);
}

@fragment
fn ringless(proxy: Proxy) -> @location(0) vec4<f32> {
    return shaded(proxy, true, false);
}

@fragment
fn whole(proxy: Proxy) -> @location(0) vec4<f32> {
    return shaded(proxy, true, true);
}
