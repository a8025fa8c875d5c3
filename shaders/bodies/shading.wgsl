// How a world answers light, beyond what its bake holds.

#define_import_path yonder::shading

struct Shading {
    cloud_colour: vec3<f32>,
    // How much of the baked clouds counts.
    cloudiness: f32,
    glow_colour: vec3<f32>,
    // The share of the glow that shows by day: some of lava's, and none of lamps'.
    glow_by_day: f32,
    // Light for a night side that should be readable.
    night_light: vec3<f32>,
    // How much of the relief map's slopes counts.
    relief: f32,
    // How far the ground scatters like the Moon's dust, and how far like a giant's deep haze.
    dustiness: f32,
    limb_darkening: f32,
}
