// Reads a ring's profile, and works out the shade and the light that the ring gives its planet.

#define_import_path yonder::ring_light

#import yonder::light::beer_lambert
#import yonder::globe::{SUN_WIDTH, globe}

// The greatest depth that a ring's profile can hold.
const DEEPEST_RING: f32 = 4.0;
// The share of a ring's depth that shades the planet, and the most light that it takes: a ring scatters a little
// light into its own shadow. Both are by eye.
const RING_SHADOW_DEPTH: f32 = 0.6;
const RING_SHADOW_DARKNESS: f32 = 0.97;
// The light from a wide ring, by eye.
const RINGSHINE: f32 = 0.08;

// The ring's colour at `radius`, and in alpha its depth seen face on. The profile has one row for each doubling of
// blur, and holds the square roots of the colour and of the depth as a share of `DEEPEST_RING`.
fn ring_at(profile: texture_2d<f32>, filtered: sampler, radius: f32, blur: f32) -> vec4<f32> {
    let size = vec2<f32>(textureDimensions(profile));
    let across = (radius - globe.ring_inner) / globe.ring_width;
    let row = log2(max(blur / globe.ring_width * size.x, 1.0));
    let texel = textureSampleLevel(profile, filtered, vec2(across, (row + 0.5) / size.y), 0.0);
    return texel * texel * vec4(1.0, 1.0, 1.0, DEEPEST_RING);
}

// The share of a stretch `blur` wide that lies between the ring's edges.
fn ring_coverage(radius: f32, blur: f32) -> f32 {
    return saturate(0.5 + min(radius - globe.ring_inner, globe.ring_inner + globe.ring_width - radius) / blur);
}

// The share of sunlight that reaches `place` through the ring.
fn ring_shadow(profile: texture_2d<f32>, filtered: sampler, place: vec3<f32>, footprint: f32) -> f32 {
    let mu = dot(globe.sun, globe.pole);
    let reach = -dot(place, globe.pole) / mu;
    if globe.ring_width == 0.0 || !(reach > 0.0 && reach < 8.0) {
        return 1.0;
    }
    let blur = (footprint + 0.5 * SUN_WIDTH * reach) / abs(mu);
    let radius = length(place + globe.sun * reach);
    let depth = ring_at(profile, filtered, radius, blur).a;
    let opacity = 1.0 - beer_lambert(RING_SHADOW_DEPTH * depth / abs(mu));
    return 1.0 - RING_SHADOW_DARKNESS * opacity * ring_coverage(radius, blur);
}

// The light of a ring on its planet, by eye. It is nothing under the ring's edge or far from it, and strongest on the
// ring's lit side and towards the day, from where least of the ring is in shadow.
fn ringshine(up: vec3<f32>, mu_sun: f32) -> f32 {
    let north = dot(up, globe.pole);
    let in_view = abs(north) * saturate(1.0 - north * north);
    let side = select(0.6, 1.0, north * dot(globe.sun, globe.pole) > 0.0);
    return RINGSHINE * saturate(2.0 * globe.ring_width) * in_view * side * (1.25 + min(mu_sun, 0.0));
}
