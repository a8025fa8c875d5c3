// The coordinates of the land's maps: across runs the bearing from the Quad, and down the distance,
// evenly near the middle and by equal ratios further out. Places are in metres.

#define_import_path yonder::polar

#import yonder::math::TAU

// Distances are spaced about evenly within the first of these, and the maps end at the second.
const EVEN_WITHIN: f32 = 350.0;
const EDGE: f32 = 1200000.0;
// This is asinh(EDGE / EVEN_WITHIN), which puts the edge on the last row.
const SPAN: f32 = 8.833;
// The relief map holds slopes up to this steep, and the square root of heights up to this high.
const STEEPEST: f32 = 0.9;
const HIGHEST: f32 = 1500.0;

fn place_of(uv: vec2<f32>) -> vec2<f32> {
    return vec2(cos(TAU * uv.x), sin(TAU * uv.x)) * EVEN_WITHIN * sinh(SPAN * uv.y);
}

fn uv_of(place: vec2<f32>) -> vec2<f32> {
    return vec2(atan2(place.y, place.x) / TAU, asinh(length(place) / EVEN_WITHIN) / SPAN);
}

// The width of a texel at `place`, in a map that is `rows` high.
fn texel_at(place: vec2<f32>, rows: f32) -> f32 {
    return length(vec3(place, EVEN_WITHIN)) * SPAN / rows;
}
