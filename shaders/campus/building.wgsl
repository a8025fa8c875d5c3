// Draws the buildings and the paving.

#import yonder::daylight::sky_colour
#import yonder::campus::{LAMPLIGHT, campus, clip_from_campus, sunlit, irradiance, aerial_perspective}
#import yonder::finishes::{FINISH_PANE, finish_of}

@group(1) @binding(1) var shadow_map: texture_2d<f32>;

// The light of the room's window from afar, and the share of the sky that glass mirrors. Both are by eye.
const ROOM_LIGHT: vec3<f32> = vec3(1.5, 0.8, 0.3);
const GLASS_REFLECTANCE: f32 = 0.12;

struct Face {
    @builtin(position) clip: vec4<f32>,
    @location(0) place: vec3<f32>,
    @location(1) uv: vec2<f32>,
    // The normal, and in w the tint.
    @location(2) @interpolate(flat) normal: vec4<f32>,
    // The size of the pattern's cell in metres, and in z the number of the finish.
    @location(3) @interpolate(flat) pattern: vec3<f32>,
}

@vertex
fn vertex(@location(0) place: vec4<f32>, @location(1) normal: vec4<f32>, @location(2) uv: vec4<f32>) -> Face {
    return Face(clip_from_campus(place.xyz), place.xyz, uv.xy, normal, vec3(uv.zw, place.w));
}

// Ambient occlusion, by eye: less of the sky is seen from the foot of a wall.
fn ambient_occlusion(normal: vec3<f32>, height: f32) -> f32 {
    return mix(0.72 + 0.28 * saturate(height / 7.0), 1.0, abs(normal.z));
}

// The sky in a window. Whatever the angle of view, it is the low sky that the window faces.
fn sky_reflection(normal: vec3<f32>) -> vec3<f32> {
    return sky_colour(campus.daylight, vec3(normal.xy, 0.25)) * GLASS_REFLECTANCE;
}

@fragment
fn fragment(face: Face) -> @location(0) vec4<f32> {
    let widths = fwidth(face.uv);
    let blur = 0.5 * (widths.x + widths.y) + 1e-5;
    let kind = i32(face.pattern.z);
    if kind == FINISH_PANE {
        return vec4(ROOM_LIGHT, 1.0) * campus.pane * campus.standing;
    }
    let normal = face.normal.xyz;
    let finish = finish_of(kind, face.uv, face.pattern.xy, blur, face.place, face.normal.w);
    let light = irradiance(normal, sunlit(shadow_map, face.place, normal)) * ambient_occlusion(normal, face.place.z);
    let mirrored = sky_reflection(normal) * finish.glass;
    let colour = finish.colour * light + mirrored + LAMPLIGHT * finish.glow * campus.daylight.lamps;
    return vec4(aerial_perspective(colour, face.place), 1.0) * campus.standing;
}
