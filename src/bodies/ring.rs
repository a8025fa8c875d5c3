//! A ring's profile: its colour and opacity from the inner edge to the outer.
//!
//! It is one-dimensional and takes well under a millisecond, so it is made on the CPU.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use noise::{NoiseFn, Perlin};

use crate::universe::{Dice, Stream};

const WIDTH: usize = 2048;
/// Each row is twice as blurred as the last. Rows serve for mips, which Bevy would not re-upload.
const ROWS: usize = 10;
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
pub(super) fn profile(dice: Dice, colours: RingColours) -> Vec<u8> {
    let sharp = sharp_profile(dice.stream("ring profile"), colours);
    let rows = (0..ROWS).scan(sharp, |row, index| {
        let next = blurred(row, 1 << index);
        Some(std::mem::replace(row, next))
    });
    rows.flatten().flat_map(|texel| (texel * 255.0).round().to_array().map(|v| v as u8)).collect()
}

fn blurred(row: &[Vec4], reach: usize) -> Vec<Vec4> {
    let sides = |x: usize| row[x.saturating_sub(reach)] + row[(x + reach).min(WIDTH - 1)];
    (0..WIDTH).map(|x| 0.5 * row[x] + 0.25 * sides(x)).collect()
}

/// Saturn's plan, varied: a thin inner ring, a dense one, a division, and a middling outer ring.
fn sharp_profile(mut stream: Stream, [clean, dirty]: RingColours) -> Vec<Vec4> {
    let dense_from = stream.within_f32(0.12..0.32);
    let division = stream.within_f32(0.52..0.74);
    // Each zone's outer edge, optical depth and share of dirt.
    let zones = [
        (dense_from, stream.within_f32(0.08..0.22), 0.85),
        (
            dense_from.lerp(division, stream.within_f32(0.25..0.5)),
            stream.within_f32(0.5..1.0),
            0.45,
        ),
        (division, stream.within_f32(1.2..2.4), 0.15),
        (division + stream.within_f32(0.03..0.075), stream.within_f32(0.03..0.1), 0.9),
        (1.0, stream.within_f32(0.35..0.7), 0.4),
    ];
    // The place and half-width of each lane that a moonlet has swept clear.
    let gaps = [(); 4].map(|()| (stream.within_f32(0.1..0.97), stream.within_f32(0.0008..0.006)));
    let perlin = Perlin::new(stream.bits());

    let texel = |x: usize| {
        let across = (x as f32 + 0.5) / WIDTH as f32;
        let ringlets = |lane: f64| -> f32 {
            let wave = |cycles: f64| perlin.get([f64::from(across) * cycles, lane + cycles]) as f32;
            RINGLETS.iter().map(|&(cycles, strength)| strength * wave(cycles)).sum()
        };
        let (_, depth, dirt) = zones.into_iter().find(|zone| across < zone.0).unwrap_or(zones[4]);
        let is_swept = gaps.iter().any(|(place, half_width)| (across - place).abs() < *half_width);
        let inner_fade = (across / (0.7 * dense_from)).min(1.0);
        let grain = ringlets(0.37);
        let depth = if is_swept { 0.01 } else { depth * inner_fade * grain.exp() };
        let colour = clean.lerp(dirty, (dirt + 0.45 * ringlets(40.61)).clamp(0.0, 1.0));
        (colour * (0.92 + 0.26 * grain)).map(f32::sqrt).extend(1.0 - (-depth).exp())
    };
    (0..WIDTH).map(texel).collect()
}
