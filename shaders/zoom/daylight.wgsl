// The light at Stanford. Directions are in the campus's axes, with Z up.

#define_import_path yonder::daylight

struct Daylight {
    sun: vec3<f32>,
    // How far the lamps are on, from 0 by day to 1 at night.
    lamps: f32,
    sunlight: vec3<f32>,
    // How far the camera has come down, from 0 in space to 1 under the air.
    descent: f32,
    skylight: vec3<f32>,
    zenith: vec3<f32>,
    horizon: vec3<f32>,
    // What the low sky gains towards the sun.
    glow: vec3<f32>,
}

// The share of the sky's colour that is the horizon's, where `height` is the sine of the elevation. This is by eye.
fn horizon_share(height: f32) -> f32 {
    return exp(-5.5 * height);
}

// The aureole: light scattered forwards round the sun, in a wide lobe and a narrow one that keep to the low sky.
// `cosine` is that of the angle from the sun. The lobes are by eye, and not a phase function.
fn aureole(cosine: f32, height: f32) -> f32 {
    let sunwards = 0.5 + 0.5 * cosine;
    let wide = sunwards * sunwards * sunwards;
    let lobes = 0.3 * wide + 0.7 * wide * wide * wide * wide;
    return lobes / (1.0 + 9.0 * height + 40.0 * height * height);
}

// The light of the sky along `ray`.
fn sky_colour(light: Daylight, ray: vec3<f32>) -> vec3<f32> {
    let height = max(ray.z, 0.0);
    return mix(light.zenith, light.horizon, horizon_share(height)) + light.glow * aureole(dot(ray, light.sun), height);
}
