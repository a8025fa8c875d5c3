// Draws the heights of the buildings into the shadow map.

#import yonder::campus::shadow_place

struct Caster {
    @builtin(position) clip: vec4<f32>,
    @location(0) height: f32,
}

@vertex
fn vertex(@location(0) place: vec4<f32>) -> Caster {
    return Caster(vec4(shadow_place(place.xyz), 0.5, 1.0), place.z);
}

@fragment
fn fragment(caster: Caster) -> @location(0) vec4<f32> {
    return vec4(caster.height);
}
