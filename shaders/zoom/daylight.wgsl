// The light at Stanford. Directions are in the campus's axes, with Z up.

#define_import_path yonder::daylight

struct Daylight {
    sun: vec3<f32>,
    // From 0 by day to 1 once the lamps are on.
    lamps: f32,
    sunlight: vec3<f32>,
    // From 0 in space to 1 under the air.
    descent: f32,
    skylight: vec3<f32>,
    zenith: vec3<f32>,
    horizon: vec3<f32>,
    // What the low sky gains towards the sun.
    glow: vec3<f32>,
}

fn sky_colour(light: Daylight, ray: vec3<f32>) -> vec3<f32> {
    let height = max(ray.z, 0.0);
    let sunwards = 0.5 + 0.5 * dot(ray, light.sun);
    let near_sun = sunwards * sunwards * sunwards;
    let glow = (0.3 * near_sun + 0.7 * near_sun * near_sun * near_sun * near_sun) / (1.0 + 9.0 * height + 40.0 * height * height);
    return mix(light.zenith, light.horizon, exp(-5.5 * height)) + light.glow * glow;
}
