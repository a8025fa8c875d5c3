// Lava: long fissures, the flows that spread from them, and lakes in the lowest ground.
//
// Lengths are in the world's radii. A glow is as `emission` takes it: dull red at 0.02, and yellow at 1.

#define_import_path yonder::lava

#import yonder::math::{gaussian, smooth_step}
#import yonder::noise::{fbm, worley_edge, resolved}

struct Lava {
    glow: f32,
    // The light that it throws on the ground and the fume round it.
    firelight: f32,
    // The share that is young, black basalt, and the gradient of the fronts of its flows.
    basalt: f32,
    gradient: vec3<f32>,
}

// The fissure that is nearest to a place.
struct Fissure {
    distance: f32,
    // How hard it erupts, from 0 to 1.
    vigour: f32,
    // The place, drawn most of the way in to it. Noise that is read there is stretched the way that lava runs.
    upstream: vec3<f32>,
}

// The share of a texel that a line covers, at `distance` from its middle. It reaches `width` to either side.
fn thin_line(distance: f32, width: f32, footprint: f32) -> f32 {
    let edges = saturate(0.5 + (vec2(width, -width) - abs(distance)) / (1.3 * footprint));
    return edges.x - edges.y;
}

// Fissures follow the zeros of a slow noise, which is bent to run through `vent`.
fn nearest_fissure(up: vec3<f32>, origin: vec3<f32>, vent: vec3<f32>, footprint: f32) -> Fissure {
    let p = up + origin;
    let near_vent = gaussian(distance(up, vent) / 0.4);
    let seam = fbm(p + 31.0, 2.4, 2, 0.36, 0.0);
    let across = seam.yzw - up * dot(up, seam.yzw);
    let steepness = length(across) + 1.0;
    let aside = (seam.x - near_vent * fbm(vent + origin + 31.0, 2.4, 2, 0.36, 0.0).x) / steepness;
    let vigour = smooth_step(-0.25, 1.1, 0.75 * fbm(p - 17.0, 2.6, 4, 0.55, footprint).x + 0.85 * near_vent);
    let jagged = aside + 0.007 * fbm(p + 7.0, 13.0, 9, 0.48, footprint).x;
    return Fissure(abs(jagged), vigour, p - 0.8 * aside * across / steepness);
}

// The melt that shows between the plates of a crust, at every size that a texel can hold.
fn seams(p: vec3<f32>, footprint: f32) -> f32 {
    var sum = 0.0;
    var frequency = 55.0;
    for (var i = 0; i < 4; i++) {
        let seam = thin_line(worley_edge(p * frequency) / frequency, 0.016 / frequency, footprint);
        sum = 0.75 * sum + mix(0.06, seam, resolved(1.5 * frequency, footprint));
        frequency *= 2.7;
    }
    return sum;
}

// Open channels, which braid as they run down a flow.
fn channels(upstream: vec3<f32>, width: f32, footprint: f32) -> f32 {
    let trunk = fbm(upstream + 3.0, 17.0, 3, 0.42, footprint);
    let branch = fbm(upstream - 3.0, 55.0, 3, 0.42, footprint);
    let from_trunk = trunk.x / (length(trunk.yzw) + 20.0);
    let branches = thin_line(branch.x / (length(branch.yzw) + 60.0), 0.45 * width, footprint);
    return thin_line(from_trunk, width, footprint) + 0.7 * branches * gaussian(from_trunk / 0.009);
}

// The lava where the ground is `depth` below the shore of its lakes.
fn lava_at(up: vec3<f32>, origin: vec3<f32>, vent: vec3<f32>, depth: f32, footprint: f32) -> Lava {
    let fissure = nearest_fissure(up, origin, vent, footprint);
    let lobes = fbm(up + origin, 45.0, 8, 0.52, footprint);
    let patches = fbm(up - origin, 33.0, 7, 0.7, footprint).x;
    let meander = cross(up, vec3(0.6, 0.8, 0.0)) * lobes.x + cross(up, vec3(0.0, -0.6, 0.8)) * 0.4 * patches;
    let upstream = fissure.upstream + 0.0022 * meander;

    // Each flow reaches out in fingers. The youngest lies on an older one that has cooled.
    let reach = 0.05 * fissure.vigour * exp(0.95 * fbm(upstream, 11.0, 4, 0.6, footprint).x);
    let older = 0.075 * sqrt(fissure.vigour) * exp(0.7 * fbm(upstream + 9.0, 7.0, 4, 0.6, footprint).x);
    let widths = max(vec2(reach, older) + vec2(0.004, -0.005) * lobes.x - 0.003, vec2(0.0));
    let inside = (widths - fissure.distance) / 2.0;
    let covered = saturate(0.5 + inside / footprint) - saturate(0.5 + (inside - widths) / footprint);
    let heat = exp(-2.2 * fissure.distance / (reach + 1e-4)) * covered.x;
    let cracked = seams(up + origin + 0.0006 * meander, footprint);
    // Rafts of crust ride on the melt, and roof it over as it cools.
    let rafts = fbm(up + origin, 420.0, 6, 0.9, footprint).x + 0.3 * patches + 0.6 * heat - 0.2;
    let open = mix(0.5, mix(0.06, 1.0, smooth_step(-0.2, 0.4, rafts)), resolved(420.0, footprint));
    let running = channels(upstream, 0.00007 + 0.00022 * heat, footprint) * (0.08 * covered.x + 0.65 * heat);
    let breakouts = thin_line(inside.x, min(widths.x, 0.0001), footprint) * 0.25 * smooth_step(-0.1, 1.2, patches);
    let skin = cracked * heat * heat * 0.3 * smooth_step(-0.4, 1.0, patches) + 0.004 * heat;
    let curtain = 0.00003 + 0.0005 * fissure.vigour * smooth_step(-0.5, 1.2, patches);
    let fountains = 1.2 * thin_line(fissure.distance, curtain, footprint) * smooth_step(0.0, 0.5, fissure.vigour);
    let flow = (running * exp(0.3 * patches) + breakouts + 1.6 * skin) * open + fountains * (0.25 + 0.6 * open);

    let in_lake = saturate(0.5 + depth / (8.0 * footprint));
    let lake = in_lake * (0.002 + 0.3 * cracked * smooth_step(-0.6, 1.2, patches));
    let shore = 0.55 * thin_line(depth / 8.0, 0.00012, footprint) * smooth_step(-0.8, 0.6, patches);

    let scarps = min(widths, vec2(0.0002));
    let fronts = thin_line(inside.x, scarps.x, footprint) - 0.7 * thin_line(inside.y, scarps.y, footprint);
    // From afar the thin lines are lost in their texels, where an eye would still see them blaze.
    let blaze = 1.0 + 2.2 * smooth_step(0.0005, 0.004, footprint);
    return Lava(
        blaze * flow * (1.0 - in_lake) + lake + shore,
        fissure.vigour * 0.00016 / (fissure.distance + 0.004) * gaussian(fissure.distance / 0.06)
            + 0.004 * smooth_step(-0.12, 0.0, depth),
        max(max(covered.x, 0.62 * covered.y), in_lake),
        0.4 * fronts * lobes.yzw / (length(lobes.yzw) + 1.0),
    );
}
