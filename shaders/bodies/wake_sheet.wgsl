// The part of a ring that its sheet of wakes covers. It repeats outwards, and is mirrored along the orbit.

#define_import_path yonder::wake_sheet

// Its width in the planet's radii, and its length in radians.
const WAKES_SIZE: vec2<f32> = vec2(0.075, 0.034);
// Its green holds the square root of a factor on the ring's depth, as a share of this.
const MOST_DEPTH: f32 = 8.0;
