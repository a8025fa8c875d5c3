// The bake's entry point on WebGL2. The scissor rectangle selects the slice's rows.

@fragment
fn bake(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    return bake_texel(vec2<u32>(position.xy));
}
