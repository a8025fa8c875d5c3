// Shows, through a soft material's own proxy, the small picture that was drawn of it.

#import yonder::view::{Proxy, view}

@group(2) @binding(0) var small: texture_2d<f32>;
@group(2) @binding(1) var bilinear: sampler;

@fragment
fn fragment(in: Proxy) -> @location(0) vec4<f32> {
    return textureSampleLevel(small, bilinear, 0.5 + vec2(0.5, -0.5) * in.lens / view.half_size, 0.0);
}
