// Draws the buildings and the paving.

#import yonder::daylight::sky_colour
#import yonder::campus::{LAMPLIGHT, campus, clip_from_campus, sunlit, irradiance, hazed}
#import yonder::finishes::finish_of

@group(1) @binding(1) var shadow_map: texture_2d<f32>;

const PANE: i32 = 12;
const ROOM_LIGHT: vec3<f32> = vec3(1.5, 0.8, 0.3);

struct Face {
    @builtin(position) clip: vec4<f32>,
    @location(0) place: vec3<f32>,
    @location(1) uv: vec2<f32>,
    // The normal and the tint; the size of the pattern's cell and the finish.
    @location(2) @interpolate(flat) normal: vec4<f32>,
    @location(3) @interpolate(flat) pattern: vec3<f32>,
}

@vertex
fn vertex(@location(0) place: vec4<f32>, @location(1) normal: vec4<f32>, @location(2) uv: vec4<f32>) -> Face {
    return Face(clip_from_campus(place.xyz), place.xyz, uv.xy, normal, vec3(uv.zw, place.w));
}

@fragment
fn fragment(face: Face) -> @location(0) vec4<f32> {
    let widths = fwidth(face.uv);
    let blur = 0.5 * (widths.x + widths.y) + 1e-5;
    let kind = i32(face.pattern.z);
    if kind == PANE {
        return vec4(ROOM_LIGHT, 1.0) * campus.pane * campus.standing;
    }
    let normal = face.normal.xyz;
    let finish = finish_of(kind, face.uv, face.pattern.xy, blur, face.place, face.normal.w);
    // Less of the sky is seen from the foot of a wall.
    let openness = mix(0.72 + 0.28 * saturate(face.place.z / 7.0), 1.0, abs(normal.z));
    let light = irradiance(normal, sunlit(shadow_map, face.place, normal)) * openness;
    let mirrored = sky_colour(campus.daylight, vec3(normal.xy, 0.25)) * 0.12 * finish.glass;
    let colour = finish.colour * light + mirrored + LAMPLIGHT * finish.glow * campus.daylight.lamps;
    return vec4(hazed(colour, face.place), 1.0) * campus.standing;
}
