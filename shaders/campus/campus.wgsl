// What everything on the campus shares: the camera, the sun's shadows and the haze. Places are in metres.

#define_import_path yonder::campus

#import yonder::view::clip_from_view
#import yonder::light::{lambert, lambert_clamped, beer_lambert_rgb}
#import yonder::daylight::{Daylight, sky_colour}

struct Campus {
    daylight: Daylight,
    view_from_campus: mat3x3<f32>,
    eye: vec3<f32>,
    finest_level: f32,
    // The direction of the sun that the shadow map was drawn for.
    shadow_sun: vec3<f32>,
    // How far the buildings and trees have faded in.
    standing: f32,
    // How far a lit pane still stands in for the room.
    pane: f32,
}

@group(1) @binding(0) var<uniform> campus: Campus;

// The middle and the half-width of the ground that the shadow map covers, and the map's side in texels.
const SHADOW_CENTRE: vec2<f32> = vec2(-20.0, -90.0);
const SHADOW_REACH: f32 = 640.0;
const SHADOW_TEXELS: f32 = 2048.0;
// Nothing that casts a shadow is taller than this.
const TALLEST: f32 = 90.0;
// A surface looks itself up in the shadow map this far out along its normal, so that it does not shade itself.
const NORMAL_BIAS: f32 = 0.7;

// The colours and distances from here on are by eye.
const LAMPLIGHT: vec3<f32> = vec3(1.0, 0.56, 0.2);
// The share of the sunlight on the ground that it throws back at a wall.
const GROUND_BOUNCE: vec3<f32> = vec3(0.24, 0.2, 0.13);
// The distance through air at ground level that hides all but 1/e, and the height that it thins over.
const VISIBILITY: vec3<f32> = vec3(26000.0, 21000.0, 15500.0);
const HAZE_HEIGHT: f32 = 1100.0;

fn clip_from_campus(place: vec3<f32>) -> vec4<f32> {
    return clip_from_view(campus.view_from_campus * (place - campus.eye));
}

// The directions that are right and up in the shadow map.
fn sun_axes() -> mat2x3<f32> {
    let right = normalize(vec3(-campus.shadow_sun.y, campus.shadow_sun.x, 0.0));
    return mat2x3(right, cross(campus.shadow_sun, right));
}

// Where a place is in the shadow map, from -1 to 1. The map holds the height of what the sun meets
// first, and is fitted to the ground, so that a low sun's shadows are as sharp as a high one's.
fn shadow_place(place: vec3<f32>) -> vec2<f32> {
    let half_size = vec2(SHADOW_REACH, SHADOW_REACH * abs(campus.shadow_sun.z) + TALLEST);
    return (place - vec3(SHADOW_CENTRE, 0.0)) * sun_axes() / half_size;
}

// The share of the sun that reaches `place`, by percentage-closer filtering of four texels.
fn sunlit(map: texture_2d<f32>, place: vec3<f32>, normal: vec3<f32>) -> f32 {
    let at = shadow_place(place + NORMAL_BIAS * normal) * vec2(1.0, -1.0);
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
    let lit = saturate((place.z + NORMAL_BIAS * normal.z + 0.6 - heights) * 2.5);
    let rows = mix(lit.xz, lit.yw, fract(texel.x));
    return mix(1.0, mix(rows.x, rows.y, fract(texel.y)), inside);
}

// Hemisphere lighting: the share of the skylight that falls on a surface, which is most for one that faces up.
// It is flatter than the true (1 + z) / 2, by eye.
fn sky_share(normal: vec3<f32>) -> f32 {
    return 0.78 + 0.22 * normal.z;
}

// Sunlit ground throws warm light back up at the walls, and the bright side of the sky some more. This is by eye.
fn bounce_light(light: Daylight, normal: vec3<f32>) -> vec3<f32> {
    let from_ground = light.sunlight * (0.22 + lambert(light.sun.z)) * GROUND_BOUNCE;
    return (from_ground + 0.08 * light.glow) * saturate(1.0 - normal.z);
}

// The light of the bright sky round the sun. It is a wide source, so it wraps past where Lambert's law would end.
fn aureole_light(light: Daylight, normal: vec3<f32>) -> vec3<f32> {
    return light.glow * 0.3 * saturate(0.3 + dot(normal, light.sun));
}

// The light on a surface that the share `sun` of the sun reaches.
fn irradiance(normal: vec3<f32>, sun: f32) -> vec3<f32> {
    let light = campus.daylight;
    let direct = light.sunlight * sun * lambert_clamped(normal, light.sun);
    return direct + light.skylight * sky_share(normal) + bounce_light(light, normal) + aureole_light(light, normal);
}

// Exponential height fog: how much air at ground level equals a path of `range` between the eye and `height`.
fn fog_path(range: f32, height: f32) -> f32 {
    let climb = (abs(campus.eye.z - max(height, 0.0)) + 1.0) / HAZE_HEIGHT;
    return range * (1.0 - exp(-climb)) / climb;
}

// Aerial perspective, by Koschmieder's law: with distance, the `colour` at `place` gives way to the horizon's.
fn aerial_perspective(colour: vec3<f32>, place: vec3<f32>) -> vec3<f32> {
    let from_eye = place - campus.eye;
    let range = length(from_eye);
    let path = fog_path(range, place.z) * campus.daylight.descent;
    let horizon = sky_colour(campus.daylight, vec3(from_eye.xy / range, 0.03));
    // The haze is darker for an eye that looks steeply down. How much is by eye.
    let air = horizon * mix(0.22, 0.88, saturate(1.0 + 2.0 * from_eye.z / range));
    return mix(air, colour, beer_lambert_rgb(path / VISIBILITY));
}
