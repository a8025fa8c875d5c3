// What everything on the campus shares: the camera, the sun's shadows and the haze. Places are in metres.

#define_import_path yonder::campus

#import yonder::view::clip_from_view
#import yonder::daylight::{Daylight, sky_colour}

struct Campus {
    daylight: Daylight,
    view_from_campus: mat3x3<f32>,
    eye: vec3<f32>,
    finest_level: f32,
    // The sun that the shadow map was drawn for.
    shadow_sun: vec3<f32>,
    // How far the buildings and trees have faded in.
    standing: f32,
    // How far a lit pane still stands in for the room.
    pane: f32,
}

@group(1) @binding(0) var<uniform> campus: Campus;

const SHADOW_CENTRE: vec2<f32> = vec2(-20.0, -90.0);
const SHADOW_REACH: f32 = 640.0;
const SHADOW_TEXELS: f32 = 2048.0;
const TALLEST: f32 = 90.0;
const LAMPLIGHT: vec3<f32> = vec3(1.0, 0.56, 0.2);
// The distance through air at ground level that hides all but 1/e, and the height that it thins over.
const VISIBILITY: vec3<f32> = vec3(26000.0, 21000.0, 15500.0);
const HAZE_HEIGHT: f32 = 1100.0;

fn clip_from_campus(place: vec3<f32>) -> vec4<f32> {
    return clip_from_view(campus.view_from_campus * (place - campus.eye));
}

// The sun's right and up.
fn sun_axes() -> mat2x3<f32> {
    let right = normalize(vec3(-campus.shadow_sun.y, campus.shadow_sun.x, 0.0));
    return mat2x3(right, cross(campus.shadow_sun, right));
}

// Where a place is in the shadow map, from -1 to 1. The map holds the height of what the sun meets
// first, and is fitted to the ground, so that a low sun's shadows are as sharp as a high one's.
fn shadow_place(place: vec3<f32>) -> vec2<f32> {
    return (place - vec3(SHADOW_CENTRE, 0.0)) * sun_axes() / vec2(SHADOW_REACH, SHADOW_REACH * abs(campus.shadow_sun.z) + TALLEST);
}

// The share of the sun that reaches `place`.
fn sunlit(map: texture_2d<f32>, place: vec3<f32>, normal: vec3<f32>) -> f32 {
    let at = shadow_place(place + 0.7 * normal) * vec2(1.0, -1.0);
    let inside = campus.standing * saturate(10.0 * (1.0 - max(abs(at.x), abs(at.y))));
    if inside == 0.0 || campus.daylight.sun.z < -0.01 {
        return 1.0;
    }
    let texel = (0.5 + 0.5 * at) * SHADOW_TEXELS - 0.5;
    let corner = vec2<i32>(texel);
    let heights = vec4(
        textureLoad(map, corner, 0).r, textureLoad(map, corner + vec2(1, 0), 0).r,
        textureLoad(map, corner + vec2(0, 1), 0).r, textureLoad(map, corner + vec2(1, 1), 0).r,
    );
    let lit = saturate((place.z + 0.7 * normal.z + 0.6 - heights) * 2.5);
    let rows = mix(lit.xz, lit.yw, fract(texel.x));
    return mix(1.0, mix(rows.x, rows.y, fract(texel.y)), inside);
}

// The light on a surface, of which `sun` is the share that the sun reaches.
fn irradiance(normal: vec3<f32>, sun: f32) -> vec3<f32> {
    let light = campus.daylight;
    // Sunlit ground throws warm light back up at the walls, and the bright side of the sky some more.
    let bounce = (light.sunlight * (0.22 + max(light.sun.z, 0.0)) * vec3(0.24, 0.2, 0.13) + 0.08 * light.glow) * saturate(1.0 - normal.z);
    let afterglow = light.glow * 0.3 * saturate(0.3 + dot(normal, light.sun));
    return light.sunlight * sun * saturate(dot(normal, light.sun)) + light.skylight * (0.78 + 0.22 * normal.z) + bounce + afterglow;
}

fn hazed(colour: vec3<f32>, place: vec3<f32>) -> vec3<f32> {
    let sight = place - campus.eye;
    let range = length(sight);
    let climb = (abs(campus.eye.z - max(place.z, 0.0)) + 1.0) / HAZE_HEIGHT;
    let path = range * (1.0 - exp(-climb)) / climb * campus.daylight.descent;
    let air = sky_colour(campus.daylight, vec3(sight.xy / range, 0.03)) * mix(0.22, 0.88, saturate(1.0 + 2.0 * sight.z / range));
    return mix(air, colour, exp(-path / VISIBILITY));
}
