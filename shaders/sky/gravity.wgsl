// How a black hole bends the sky, by the thin-lens equation: what truly stands β from the hole is
// seen at θ, where β = θ - θE²/θ.
//
// `gravity` is the direction of the hole, and θE², the square of its Einstein angle. With no hole
// that is 0, and these functions change nothing.

#define_import_path yonder::gravity

#import yonder::math::opaque

// The inverse of the most that a star is brightened. A point on the Einstein ring would be infinitely bright.
const LEAST_INVERSE_MAGNIFICATION: f32 = 0.3;

// The direction that is `angle` away from `axis`, on the side where `direction` is.
fn turned_from(axis: vec3<f32>, direction: vec3<f32>, angle: f32) -> vec3<f32> {
    return axis * cos(angle) + normalize(direction - axis * dot(axis, direction)) * sin(angle);
}

fn angle_from(axis: vec3<f32>, direction: vec3<f32>) -> f32 {
    return atan2(length(cross(axis, direction)), dot(axis, direction)) + 1e-5;
}

// The lens equation solved for θ, for a source at β. `side` picks one of its two roots.
fn image_angle(beta: f32, einstein_squared: f32, side: f32) -> f32 {
    return 0.5 * (beta + side * sqrt(beta * beta + 4.0 * einstein_squared));
}

// The magnification of a point lens, 1 / |1 - (θE/θ)⁴|, for an image at θ.
fn magnification(theta: f32, einstein_squared: f32) -> f32 {
    let closeness = einstein_squared / (theta * theta + 1e-12);
    return 1.0 / max(abs(1.0 - closeness * closeness), LEAST_INVERSE_MAGNIFICATION);
}

// Where the light seen along `ray` comes from. It takes chords for angles, which saves every pixel
// four trigonometric functions and is near enough for a glow.
fn source_of(gravity: vec4<f32>, ray: vec3<f32>) -> vec3<f32> {
    let outwards = ray - gravity.xyz;
    return normalize(ray - gravity.w * outwards / (dot(outwards, outwards) + 1e-8));
}

// Where a star is seen, and in w how much brighter. `side` is 1 for the image on the star's own
// side of the hole, and -1 for the one opposite.
fn image_of(gravity: vec4<f32>, direction: vec3<f32>, side: f32) -> vec4<f32> {
    if opaque(gravity.w, direction.x) == 0.0 {
        return vec4(direction, 1.0);
    }
    let theta = image_angle(angle_from(gravity.xyz, direction), gravity.w, side);
    return vec4(turned_from(gravity.xyz, direction, theta), magnification(theta, gravity.w));
}
