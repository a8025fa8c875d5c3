// Draws ground. Its light is baked and the air is worked out at the vertices, which leaves a pixel two samples.

#import yonder::view::{project, pixel_angle, resolution_scale, clip_unless_astern}
#import yonder::display::{displayed, undithered}
#import yonder::globe::{EFFECTIVE_DEPTH, globe, air_mass, transmittance, airlight_given, sea_glint}
#import yonder::strips::strips_at
#import yonder::ground_texel::light_of
#import yonder::ground_mesh::{Point, ground, strips, strip_sampler, nadir_up, spoke_at, point_at, highest_point}
#import yonder::ground_mesh::{finest_texel, slant_at, skyline_rings}

// A texel is this share of the long side of a pixel's footprint. The rest of these are by eye.
const TEXEL_SHARE: f32 = 0.9;
// Towards the horizon a footprint grows without limit, but clouds and boulders still face the camera.
const LEAST_MU: f32 = 0.045;
// The share of the air's depth that hides the ground. The horizon needs more than a globe's `EFFECTIVE_DEPTH`.
const VEILING_DEPTH: f32 = 0.85;
// The finer of two levels is whole after this share of the way to it, so that most of the frame is not a blend.
const BLEND_SHARE: f32 = 0.33;
// The fringe starts this many pixels above the skyline. It reaches this many below, in a 1080-line frame, to fill the
// dips between two columns whose highest vertices are far apart.
const FRINGE_TOP_PX: f32 = 1.0;
const FRINGE_DEPTH_PX: f32 = 7.0;

struct Shaded {
    @builtin(position) clip: vec4<f32>,
    // The place on the strips, the width of the texel to read there, and the pixels down from the sky.
    @location(0) place: vec4<f32>,
    // What the baked light is multiplied by, and what open water adds to it first.
    @location(1) gain: vec4<f32>,
    @location(2) airlight: vec3<f32>,
    @location(3) @interpolate(flat) width: f32,
}

// Deep gas darkens towards the limb. A star's reddens too, since what is seen there is cooler.
fn limb_darkening(mu_view: f32) -> vec3<f32> {
    let is_star = dot(globe.sun, globe.sun) == 0.0;
    let powers = select(vec3(0.5), vec3(0.42, 0.62, 0.85), is_star);
    return mix(vec3(1.0), pow(vec3(0.06 + 0.94 * mu_view), powers), ground.limb_darkening);
}

// `lift_px` raises the vertex above its `point`, towards the sky. `slant` is the sine of the angle at which the ground
// there is seen.
fn shaded(point: Point, slant: f32, lift_px: f32, from_sky_px: f32) -> Shaded {
    let range = length(point.from_camera);
    let unlifted = ground.view_from_track * point.from_camera / range;
    let pixel = pixel_angle(project(unlifted));
    let skywards = ground.view_from_track * nadir_up();
    let ray = normalize(unlifted + normalize(skywards - unlifted * dot(skywards, unlifted) + 1e-9) * lift_px * pixel);
    let up = ground.view_from_track * point.up;
    let mu_view = max(-dot(unlifted, up), 0.0);
    let mu_sun = dot(up, globe.sun);

    let footprint = pixel * range / mix(LEAST_MU, 1.0, slant);
    let texel = max(TEXEL_SHARE * footprint, finest_texel(point.place));

    let view_mass = air_mass(mu_view);
    let inwards = transmittance(EFFECTIVE_DEPTH * air_mass(mu_sun));
    let outwards = transmittance(VEILING_DEPTH * view_mass);
    let air = airlight_given(inwards * outwards, ray, view_mass, mu_sun, 1.0);
    return Shaded(
        // The weight makes interpolation follow the ground, and not the frame.
        clip_unless_astern(ray) * range * (1.0 - ray.z),
        vec4(point.place, texel, from_sky_px),
        vec4(globe.sunlight * outwards * limb_darkening(mu_view), sea_glint(up, ray, mu_view) * inwards.r),
        globe.sunlight * air,
        f32(textureDimensions(strips).x),
    );
}

// A corner holds its turn and its ring. Rings -2 and -1 are the edges of the fringe, which smooths the skyline.
@vertex
fn vertex(@location(0) corner: vec4<f32>) -> Shaded {
    let spoke = spoke_at(corner.x);
    let is_fringe = corner.y < 0.0;
    let ring = max(corner.y, 0.0);
    var point = point_at(spoke, ring);
    // One loop serves both sorts of vertex, since a software driver would run both sides of a branch.
    let beyond = highest_point(spoke, select(vec2(ring + 1.0), skyline_rings(), is_fringe));
    var slant = slant_at(ring, point, beyond);
    if is_fringe {
        point = beyond;
        slant = 0.0;
    }
    let lift_px = select(-2.0 - FRINGE_DEPTH_PX * resolution_scale(), FRINGE_TOP_PX, corner.y < -1.5);
    return shaded(point, slant, select(0.0, lift_px, is_fringe), FRINGE_TOP_PX - lift_px);
}

@fragment
fn smooth_ground(in: Shaded) -> @location(0) vec4<f32> {
    let texel = strips_at(strips, strip_sampler, in.width, in.place.xy, in.place.z, 1.0 / BLEND_SHARE);
    // The air takes more of a low sun's blue than of its red.
    let light = (light_of(texel) + texel.a * in.gain.a * vec3(1.0, 0.86, 0.66)) * in.gain.rgb + in.airlight;
    return displayed(vec4(light, 1.0) * saturate(in.place.w) * globe.fade, in.clip);
}

// Rugged ground has neither air nor water, and nothing so even that it would show bands.
@fragment
fn rugged_ground(in: Shaded) -> @location(0) vec4<f32> {
    let texel = strips_at(strips, strip_sampler, in.width, in.place.xy, in.place.z, 1.0 / BLEND_SHARE);
    return undithered(light_of(texel) * in.gain.rgb, saturate(in.place.w) * globe.fade);
}
