// The ground of an airless world from low down: its craters with their shadows, among hills, and on ice, ridges.

#define_import_path yonder::crust

#import yonder::math::{opaque, gaussian, smooth_step}
#import yonder::noise::{simplex, fbm, resolved, random_triple}
#import yonder::airless::{Crust, world, crust_at, taper}
#import yonder::hills::hills
#import yonder::setting::{setting, daylight_at, sun_above, reflected, glowing, pack_height, pack_ground}

// Ice is ridge upon ridge, down to the smallest size. Each set has double crests, and is cut by those after it.
fn ridge_ice(crust: Crust, up: vec3<f32>, footprint: f32) -> Crust {
    var ridged = crust;
    var ridges = vec3(0.0);
    for (var i = 0; i < 12; i++) {
        let axis = normalize(random_triple(world.origin, i + 300) - 0.5);
        let frequency = 1400.0 * exp2(-0.42 * f32(i));
        let p = frequency * (0.1 * up + axis * dot(up, axis)) + world.origin + f32(i);
        let n = simplex(p);
        let steepest = 0.1 * n.yzw + axis * dot(n.yzw, axis);
        let across = steepest - up * dot(up, steepest);
        let x = n.x / (length(across) + 0.15) / 0.07;
        let showing = smooth_step(-0.1, 0.35, simplex(0.045 * frequency * up - world.origin + f32(i)).x);
        let seen = showing * taper(n, axis) * resolved(8.5 * frequency, footprint);
        // The trough and the crests are as sharp as a texel allows, and the outer slopes ease into the plain.
        let blur = min(12.0 * frequency * footprint, 0.55);
        let outer = gaussian(x / 1.4);
        let outside = smooth_step(-blur, blur, abs(x) - 0.6);
        let profile = 0.5 * clamp(x / blur, -1.0, 1.0) * mix(1.0, -1.25 * outer, outside);
        ridges = ridges * (1.0 - seen * outer) + seen * 0.95 * profile * across / (length(across) + 0.15);
        ridged.colour = mix(ridged.colour, world.deposit, 0.22 * seen * gaussian(x / 2.5) * fract(0.618 * f32(i)));
    }
    ridged.gradient += ridges;
    return ridged;
}

fn texel(place: vec2<f32>, footprint: f32) -> vec4<f32> {
    let day = daylight_at(place, footprint);
    // Rims and shores are ragged at every scale.
    let ragged = fbm(day.up - world.origin, 40.0, 6, 0.5, footprint);
    let bent = normalize(day.up + 0.0011 * ragged.x * cross(day.up, vec3(0.6, 0.8, 0.0)));
    var crust = crust_at(bent, day.sunwards, footprint);
    if opaque(world.cracks, footprint) > 0.0 {
        crust = ridge_ice(crust, bent, footprint);
    }

    // Ranges stand here and there in the uplands, and the plains only roll.
    let ranges = smooth_step(-0.35, 0.55, simplex(4.5 * day.up + world.origin.yzx).x);
    // A world that is seen whole has little relief, and steep hills would make it look like a small rock.
    let ruggedness = min(110.0 * setting.relief, 1.0) * (1.0 - 0.3 * max(world.cracks, world.calderas));
    let steepness = mix(0.03 + 0.085 * ranges, 0.02, crust.plain) * ruggedness;
    let relief = hills(day.up + world.origin, crust.gradient, day.sunwards, 11.0, steepness, 0.35, footprint);
    let gradient = crust.gradient + relief.field.yzw;
    let horizon = max(relief.horizon, crust.horizon + 0.35 * dot(relief.field.yzw, day.sunwards));

    // Dust slides off steep slopes, and leaves them bright.
    let slope = length(gradient - day.up * dot(day.up, gradient));
    let colour = crust.colour * (1.0 + 0.05 * relief.crests + 0.35 * smooth_step(0.15, 0.6, slope));
    let sunlight = day.direct * reflected(day, gradient) * sun_above(day, horizon, 0.035);
    let light = colour * (sunlight + day.ambient) + glowing(day, crust.glow);
    return pack_ground(light, pack_height(0.8 * crust.height + 1.25 * relief.field.x), place, footprint);
}
