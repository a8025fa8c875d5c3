// The part of a comet's orbital plane that its baked sheet covers, in lengths of the ion tail.

#define_import_path yonder::orbit

const SHEET_CORNER: vec2<f32> = vec2(-0.13, -0.15);
const SHEET_SIZE: vec2<f32> = vec2(1.28, 0.68);
// The half-width of the close-up of the jets.
const JETS_REACH: f32 = 0.11;
