// The bakes of Earth, which resample maps that run from -180° to 180° across and north to south down.

#define_import_path yonder::earth

#import yonder::math::{PI, TAU, smooth_step}
#import yonder::noise::fbm
#import yonder::maps::{pack_albedo, pack_relief}

// The first picture is of the day side or of the clouds, and the second is of the lights of the night side.
@group(0) @binding(3) var first: texture_2d<f32>;
@group(0) @binding(4) var second: texture_2d<f32>;
@group(0) @binding(5) var map_sampler: sampler;

// The maps have no mips, so a texel takes the mean of a few places.
fn mean_at(map: texture_2d<f32>, up: vec3<f32>, footprint: f32) -> vec3<f32> {
    let uv = vec2(atan2(up.y, up.x) / TAU + 0.5, acos(clamp(up.z, -1.0, 1.0)) / PI);
    let step = footprint / vec2(TAU * max(length(up.xy), 0.05), PI) / 3.0;
    var sum = vec3(0.0);
    for (var i = 0; i < 9; i++) {
        sum += textureSampleLevel(map, map_sampler, uv + vec2(f32(i % 3 - 1), f32(i / 3 - 1)) * step, 0.0).rgb;
    }
    return sum / 9.0;
}

fn albedo(up: vec3<f32>, footprint: f32) -> vec4<f32> {
    let day = mean_at(first, up, footprint);
    let sea = smooth_step(0.04, 0.12, day.b - 1.2 * day.r);
    // The map's towns are smooth blobs, which this breaks into grains.
    let lights = mean_at(second, up, footprint).r * exp(0.7 * fbm(up, 160.0, 2, 0.8, footprint).x);
    let gloss = 0.5 * sea * smooth_step(0.1, 0.0, lights);
    let glow = 0.6 * pow(lights, 2.4) * (1.0 - sea);
    return pack_albedo(pow(day, vec3(2.0)) * 0.95, gloss, glow);
}

fn clouds(up: vec3<f32>, footprint: f32) -> vec4<f32> {
    return pack_relief(up, vec3(0.0), 0.97 * pow(mean_at(first, up, footprint).r, 1.3));
}
