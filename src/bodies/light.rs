//! Colours: of starlight, and as artists write them.

use bevy::prelude::*;

use crate::universe::Dice;

/// Wavelengths that stand for red, green and blue, in micrometres.
const PRIMARIES_UM: Vec3 = Vec3::new(0.61, 0.55, 0.465);
/// Planck's second radiation constant, in micrometre kelvins.
const HC_OVER_K: f32 = 14_388.0;
/// The temperature that is shown as white.
const WHITE_KELVIN: f32 = 5_900.0;
/// Suns are exposed a little over 1, since few surfaces are white.
const SUN_BRIGHTNESS: f32 = 1.45;

/// The colour of a black body, with a luminance of 1.
pub fn black_body(kelvin: f32) -> Vec3 {
    let planck = |kelvin: f32| 1.0 / ((HC_OVER_K / (PRIMARIES_UM * kelvin)).exp() - 1.0);
    let colour = planck(kelvin) / planck(WHITE_KELVIN);
    colour / LinearRgba::from_vec3(colour).luminance()
}

/// The colour of a far star, in which the eye sees less than is there.
pub fn starlight(kelvin: f64) -> Vec3 {
    Vec3::ONE.lerp(black_body(kelvin as f32), 0.7)
}

/// The light of a leg's sun.
pub fn sunlight(dice: Dice) -> Vec3 {
    black_body(dice.stream("sunlight").within_f32(5_200.0..6_500.0)) * SUN_BRIGHTNESS
}

/// The linear colour of sRGB `0xRRGGBB`.
pub fn srgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes();
    LinearRgba::from(Srgba::rgb_u8(red, green, blue)).to_vec3()
}
