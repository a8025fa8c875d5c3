// The bake of the Milky Way's band: its real contours of brightness, roughened with star clouds and dust.
//
// Across runs galactic longitude from -180° to 180°, and down latitude from 45° to -45°.

#define_import_path yonder::band

#import yonder::math::{gaussian, smooth_step}
#import yonder::noise::{fbm, curl_noise}
#import yonder::galactic::{OLD_STARS, YOUNG_STARS, HYDROGEN, dust_transmittance}

@group(0) @binding(3) var contours: texture_2d<f32>;
@group(0) @binding(5) var contour_sampler: sampler;

fn light(uv: vec2<f32>, face: u32, texel: f32) -> vec4<f32> {
    let sky = (uv - 0.5) * vec2(6.2831853, -1.5707963);
    let footprint = 6.3 * texel;
    let p = vec3(cos(sky.x), sin(sky.x), sky.y);
    let warped = p + 0.06 * curl_noise(p, normalize(p), 5.0, 3, 0.45);
    let lanes = fbm(warped * vec3(1.0, 1.0, 1.6), 5.0, 8, 0.72, footprint).x;
    let clouds = fbm(p + 7.0, 7.0, 7, 0.8, footprint).x;
    let measured = textureSampleLevel(contours, contour_sampler, uv + vec2(0.0012 * clouds, 0.007 * lanes), 0.0).r;

    // Where less light was measured than a smooth disc and bulge would give, dust is in the way.
    let inwards = gaussian(sky.x / 0.9);
    let disc = (0.3 + 0.5 * inwards) * exp(-length(vec2(sky.y, 0.04)) / 0.1);
    let bulge = 0.9 * exp(-length(vec3(sky / vec2(0.2, 0.13), 0.4)));
    let smooth_light = disc + bulge;
    let missing = saturate(1.0 - measured / (smooth_light + 0.02));
    let dust = exp(1.8 * lanes) * (1.3 * missing * gaussian(sky.y / 0.11) + 0.22 * exp(-abs(sky.y) / 0.2));
    let tint = mix(YOUNG_STARS, OLD_STARS, 0.1 + 0.8 * inwards * gaussian(sky.y / 0.16));
    let stars = tint * (1.5 * measured * sqrt(measured) + 0.55 * smooth_light) * exp(0.35 * clouds);
    let knots = pow(smooth_step(0.7, 1.7, fbm(p.zxy, 11.0, 5, 0.62, footprint).x), 2.0) * gaussian(sky.y / 0.04);
    let colour = (stars + 0.7 * HYDROGEN * knots) * (0.07 + 0.93 * dust_transmittance(dust));
    return vec4(sqrt(0.7 * colour * smooth_step(0.004, 0.03, colour.g) * smooth_step(0.6, 0.4, abs(sky.y))), 0.0);
}
