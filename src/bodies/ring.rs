//! A ring's profile: its colour and optical depth from the inner edge to the outer.
//!
//! It is one-dimensional and takes about a millisecond, so it is made on the CPU.

use std::ops::Range;

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use noise::{NoiseFn, Perlin};

use crate::{
    bake::Recipe,
    universe::{Dice, RingPlan, Stream},
};

/// What is too fine for the profile, and is seen only from just above a ring.
pub(super) const WAKES: Recipe = Recipe::Flat("yonder::wakes::sheet");

const WIDTH: usize = 2048;
/// Each row is twice as blurred as the last. Rows serve for mips, which Bevy would not re-upload.
const ROWS: usize = 10;
/// The greatest optical depth that a texel can hold.
const DEEPEST: f32 = 4.0;
/// Ringlets: cycles across the ring, and how strongly they vary the optical depth.
const RINGLETS: [(f64, f32); 6] =
    [(7.0, 0.5), (19.0, 0.5), (47.0, 0.5), (113.0, 0.55), (271.0, 0.6), (620.0, 0.55)];

/// The colours of clean and of dirty ring particles.
pub(super) type RingColours = [Vec3; 2];

pub(super) fn blank_profile() -> Image {
    let size = Extent3d { width: WIDTH as u32, height: ROWS as u32, ..default() };
    let (format, usage) = (TextureFormat::Rgba8Unorm, RenderAssetUsages::default());
    let image = Image::new_fill(size, TextureDimension::D2, &[0; 4], format, usage);
    Image { sampler: ImageSampler::linear(), ..image }
}

/// The texels of the ring that `dice` describe.
pub(super) fn profile(plan: RingPlan, dice: Dice, colours: RingColours) -> Vec<u8> {
    let sharp = sharp_profile(plan, dice.stream("ring profile"), colours);
    let rows = (0..ROWS).scan(sharp, |row, index| {
        let next = blurred(row, 1 << index);
        Some(std::mem::replace(row, next))
    });
    rows.flatten().flat_map(encoded).collect()
}

/// Rows are blurred as opacities, and sampled as depths.
fn encoded(texel: Vec4) -> [u8; 4] {
    let depth = -(1.0 - 0.98 * texel.w).ln();
    (texel.with_w((depth / DEEPEST).sqrt()) * 255.0 + 0.5).to_array().map(|value| value as u8)
}

fn blurred(row: &[Vec4], reach: usize) -> Vec<Vec4> {
    let sides = |x: usize| row[x.saturating_sub(reach)] + row[(x + reach).min(WIDTH - 1)];
    (0..WIDTH).map(|x| 0.5 * row[x] + 0.25 * sides(x)).collect()
}

/// A stretch of a ring: its outer edge, its optical depth and its share of dirt.
type Zone = (f32, f32, f32);

fn sheet(stream: &mut Stream) -> Vec<Zone> {
    let dense_from = stream.within_f32(0.12..0.32);
    let division = stream.within_f32(0.52..0.74);
    let densest_from = dense_from.lerp(division, stream.within_f32(0.25..0.5));
    vec![
        (dense_from, stream.within_f32(0.08..0.22), 0.85),
        (densest_from, stream.within_f32(0.5..1.0), 0.45),
        (division, stream.within_f32(1.2..2.4), 0.15),
        (division + stream.within_f32(0.03..0.075), stream.within_f32(0.03..0.1), 0.9),
        (1.0, stream.within_f32(0.35..0.7), 0.4),
    ]
}

/// Pairs of a dusty lane and a belt, of uneven widths. A belt takes this `share` of its pair.
fn belts(stream: &mut Stream, count: usize, share: Range<f32>, depth: Range<f32>) -> Vec<Zone> {
    let widths = Vec::from_iter((0..count).map(|_| stream.within_f32(0.25..1.0).powi(2)));
    let (whole, mut edge) = (widths.iter().sum::<f32>(), 0.0);
    let pair = |width: &f32| {
        edge += width / whole;
        let belt_from = edge - width / whole * stream.within_f32(share.clone());
        [
            (belt_from, stream.within_f32(0.03..0.22).powi(2), 0.8),
            (edge, stream.within_f32(depth.clone()).powi(2), stream.within_f32(-0.2..0.9)),
        ]
    };
    widths.iter().flat_map(pair).collect()
}

fn sharp_profile(plan: RingPlan, mut stream: Stream, [clean, dirty]: RingColours) -> Vec<Vec4> {
    let zones = match plan {
        RingPlan::Sheet => sheet(&mut stream),
        RingPlan::Belts => belts(&mut stream, 5, 0.5..0.9, 0.4..1.3),
        RingPlan::Threads => belts(&mut stream, 8, 0.08..0.3, 0.6..1.5),
    };
    // The place and half-width of each lane that a moonlet has swept clear.
    let gaps = [(); 4].map(|()| (stream.within_f32(0.1..0.97), stream.within_f32(0.0008..0.006)));
    let perlin = Perlin::new(stream.bits());

    let texel = |x: usize| {
        let across = (x as f32 + 0.5) / WIDTH as f32;
        let ringlets = |lane: f64| -> f32 {
            let wave = |cycles: f64| perlin.get([f64::from(across) * cycles, lane + cycles]) as f32;
            RINGLETS.iter().map(|&(cycles, strength)| strength * wave(cycles)).sum()
        };
        let (_, depth, dirt) = *zones.iter().find(|zone| across < zone.0).expect("they end at 1");
        let is_swept = gaps.iter().any(|(place, half_width)| (across - place).abs() < *half_width);
        let inner_fade = (across / (0.7 * zones[0].0)).min(1.0);
        let grain = ringlets(0.37);
        let depth = if is_swept { 0.01 } else { depth * inner_fade * grain.exp() };
        let colour = clean.lerp(dirty, (dirt + 0.45 * ringlets(40.61)).clamp(0.0, 1.0));
        (colour * (0.92 + 0.26 * grain)).map(f32::sqrt).extend(1.0 - (-depth).exp())
    };
    (0..WIDTH).map(texel).collect()
}

#[cfg(test)]
crate::checks::same_in_wgsl! {
    "bodies/ring_light.wgsl": DEEPEST_RING = DEEPEST;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::universe::Seed;

    #[test]
    fn each_plan_fills_less_of_its_ring_than_the_last() {
        let dense_share = |plan| {
            let streams = (0..40).map(|leg| Dice::new(Seed(1), leg).stream("ring profile"));
            let texels = streams.flat_map(|stream| sharp_profile(plan, stream, [Vec3::ONE; 2]));
            texels.filter(|texel| texel.w > 0.2).count() as f32 / (40 * WIDTH) as f32
        };
        let [sheet, belts, threads] =
            [RingPlan::Sheet, RingPlan::Belts, RingPlan::Threads].map(dense_share);
        assert!(
            sheet > belts && belts > 2.0 * threads && threads > 0.1,
            "{sheet} {belts} {threads}"
        );
    }
}
