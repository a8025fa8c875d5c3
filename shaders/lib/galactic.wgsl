// The colours of a galaxy seen from inside its disc, and what its dust does to them. The numbers are by eye.

#define_import_path yonder::galactic

#import yonder::light::beer_lambert_rgb

const OLD_STARS: vec3<f32> = vec3(1.0, 0.8, 0.58);
const YOUNG_STARS: vec3<f32> = vec3(0.66, 0.76, 1.0);
const HYDROGEN: vec3<f32> = vec3(1.0, 0.3, 0.4);
// Dust takes more blue than red.
const REDDENING: vec3<f32> = vec3(0.8, 1.0, 1.3);

// Interstellar extinction: the share of starlight that crosses dust whose optical depth in green is `depth`.
fn dust_transmittance(depth: f32) -> vec3<f32> {
    return beer_lambert_rgb(depth * REDDENING);
}
