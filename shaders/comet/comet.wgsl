// Draws a comet's tails, on the plane of its orbit, and its coma, which is round from any side.

#import yonder::view::{RIBBON_QUADS, Proxy, view, annulus, clip_unless_astern, ray_through, pixel_angle}
#import yonder::display::displayed
#import yonder::orbit::{SHEET_CORNER, SHEET_SIZE, jets_reach, dust_lane, ion_width}

struct Comet {
    orbit_from_view: mat3x3<f32>,
    // The camera's place, in lengths of the ion tail.
    camera: vec3<f32>,
    fade: f32,
    dust_colour: vec3<f32>,
    finest_level: f32,
    ion_colour: vec3<f32>,
    coma_reach: f32,
    coma_colour: vec3<f32>,
    // How far the end of the dust tail has fallen behind.
    bend: f32,
    // The centre and radius of the coma in the lens plane. The radius is 0 where this draws the tails.
    outline: vec3<f32>,
    // This is 1 if it has a nucleus that is seen, and so jets, and otherwise 0.
    jets: f32,
    // This is 1 if the ship passes beside that nucleus, and otherwise 0.
    is_near: f32,
}

@group(1) @binding(0) var<uniform> comet: Comet;
@group(1) @binding(1) var sheet: texture_2d<f32>;
@group(1) @binding(2) var sheet_sampler: sampler;

// These are by eye: the brightness of the coma, the radius within which it levels off, and the colour of the jets.
const COMA_BRIGHTNESS: f32 = 0.011;
const COMA_CORE: f32 = 0.012;
const JETS_COLOUR: vec3<f32> = vec3(0.45, 0.44, 0.42);

// The tails show between these values of X, and to this many of their widths from their middles.
const TAILS_SPAN: vec2<f32> = vec2(-0.05, 1.06);
const ION_WIDTHS: f32 = 3.0;
const DUST_WIDTHS: vec2<f32> = vec2(-2.7, 1.9);

// A vertex of a ribbon that runs down the tails, in the plane of the orbit.
fn tails_ribbon(index: u32) -> Proxy {
    let x = mix(TAILS_SPAN.x, TAILS_SPAN.y, f32(index >> 1u) / RIBBON_QUADS);
    let lane = dust_lane(x, comet.bend);
    let dust = lane.x + lane.y * DUST_WIDTHS;
    let ions = ION_WIDTHS * ion_width(x);
    // A coarse mip level spreads them further.
    let blur = 0.01 + 8.0 * view.pixel * length(comet.camera);
    let y = select(min(dust.x, -ions) - blur, max(dust.y, ions) + blur, (index & 1u) == 1u);
    let clip = clip_unless_astern((vec3(x, y, 0.0) - comet.camera) * comet.orbit_from_view);
    return Proxy(clip, view.centre + clip.xy * view.half_size);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Proxy {
    let head = annulus(index, comet.outline.xy, 0.0, comet.outline.z);
    let tails = tails_ribbon(index);
    let is_head = comet.outline.z > 0.0;
    return Proxy(select(tails.clip, head.clip, is_head), select(tails.lens, head.lens, is_head));
}

// The baked sheet where `ray` meets the orbit's plane, with the sheet laid over `size` of the plane from `corner`.
fn sheet_at(ray: vec3<f32>, corner: vec2<f32>, size: vec2<f32>, blur: f32) -> vec3<f32> {
    let reach = -comet.camera.z / ray.z;
    let uv = (comet.camera.xy + ray.xy * reach - corner) / size;
    let level = max(log2(blur * f32(textureDimensions(sheet).x) / size.x), comet.finest_level);
    let root = textureSampleLevel(sheet, sheet_sampler, saturate(uv), level).rgb;
    return root * root * f32(all(uv == saturate(uv)) && reach > 0.0);
}

// The light of the coma along a ray that passes `miss` from the nucleus. Gas that streams evenly from a point has a
// column density of one over that distance: Haser's model without its decay, for which a window stands in.
fn coma_light(miss: f32, footprint: f32) -> vec3<f32> {
    let window = saturate(1.0 - miss / comet.coma_reach);
    return comet.coma_colour * COMA_BRIGHTNESS / (miss + COMA_CORE + footprint) * window * window * window;
}

// As the nucleus grows, the picture is exposed for that, and all that is round it dims. This is by eye.
fn exposure() -> f32 {
    return comet.fade * mix(1.0, 0.0012 + 0.9988 * smoothstep(0.0, 0.45, length(comet.camera)), comet.is_near);
}

@fragment
fn tails(in: Proxy) -> @location(0) vec4<f32> {
    let ray = comet.orbit_from_view * ray_through(in.lens);
    let light = sheet_at(ray, SHEET_CORNER, SHEET_SIZE, pixel_angle(in.lens) * length(comet.camera));
    // A sheet cannot be seen from within it.
    let seen = exposure() * smoothstep(0.015, 0.08, abs(comet.camera.z));
    return displayed(vec4((comet.dust_colour * light.r + comet.ion_colour * light.g) * seen, 0.0), in.clip);
}

@fragment
fn head(in: Proxy) -> @location(0) vec4<f32> {
    let ray = comet.orbit_from_view * ray_through(in.lens);
    let footprint = pixel_angle(in.lens) * length(comet.camera);
    let reach = jets_reach(comet.is_near);
    let edge_on = mix(1.0, smoothstep(0.1, 0.5, abs(normalize(comet.camera).z)), comet.is_near);
    let jets = sheet_at(ray, vec2(-reach), vec2(2.0 * reach), 0.5 * footprint).b * comet.jets * edge_on;
    let miss = length(comet.camera + ray * max(-dot(comet.camera, ray), 0.0));
    let light = JETS_COLOUR * jets * comet.fade + coma_light(miss, footprint) * exposure();
    return displayed(vec4(light, 0.0), in.clip);
}
