//! Whatever way the window moves, the ring buffers hold what they are said to.

use std::collections::HashMap;

use super::{texture::WIDTH, *};
use crate::universe::{Dice, Seed};

/// What each row of the texture holds: its level, its row of the strip, and its width.
type Texture = HashMap<(u32, u32, u32), (u32, i32, u32)>;

fn strips() -> Strips {
    let recipe = StripRecipe::new(Recipe::Strip("test"), &Vec4::ZERO);
    Strips::new(StripTexture { image: default(), width: WIDTH }, recipe, &Vec4::ZERO)
}

fn window(focus: f64, finest: f64) -> StripWindow {
    StripWindow { focus, behind: 0.2, seen: focus - 0.5..focus + 0.5, finest, columns: WIDTH }
}

/// Carries out `slices`, and returns their cost.
fn bake(texture: &mut Texture, slices: Vec<Slice>) -> u32 {
    let rows = slices.iter().flat_map(|slice| slice.rows.clone().map(move |row| (slice, row)));
    let bake_row = |(Slice { job, face, .. }, row): (&Slice, u32)| {
        let part = job.strip.as_ref().unwrap();
        assert!(row < WIDTH / 2 && *face < LAYERS && part.first_column + job.size.x <= WIDTH);
        let held = (-part.texel.log2() as u32, row as i32 + part.row_offset, job.size.x);
        texture.insert((*face, part.first_column + job.size.x / 2, row), held);
        job.size.x
    };
    rows.map(bake_row).sum()
}

#[test]
fn every_row_that_may_be_shown_holds_its_own_place_through_flights_jumps_and_resizes() {
    let (mut strips, mut texture, mut detail) = (strips(), Texture::new(), Detail::NONE);
    let (mut stream, mut focus, mut finest_shown) =
        (Dice::new(Seed(1), 0).stream("moves"), -1.5, 0.0_f64);
    for step in 0..1500 {
        focus += if stream.chance(0.01) {
            stream.within(-0.3..0.3)
        } else {
            stream.within(-0.001..0.002)
        };
        strips.window = window(focus, 10.0 + 5.5 * (f64::from(step) / 200.0).sin());
        strips.window.columns = if step / 300 % 3 == 2 { 600 } else { 3000 };
        assert!(bake(&mut texture, strips.cut(0, 400_000, 20_000)) <= 400_000);
        strips.reveal(0, 0.1, &mut detail);
        finest_shown = finest_shown.max(strips.shown());

        let reach = strips.reach().as_dvec3();
        for level in COARSEST..=strips.shown.ceil() as u32 {
            let scale = f64::from(1 << level);
            let rows = (focus * scale - reach.x).max((focus - 0.5) * scale)
                ..(focus * scale + reach.y).min((focus + 0.5) * scale);
            let (layer, middle) = if level < 10 { (0, 3 << level) } else { (level - 9, WIDTH / 2) };
            for row in rows.start.floor() as i32 - 1..=rows.end.ceil() as i32 {
                let (held_level, held_row, columns) =
                    texture[&(layer, middle, row.rem_euclid(WIDTH as i32 / 2) as u32)];
                assert_eq!((held_level, held_row), (level, row), "at step {step}");
                let across = reach.z.min(scale);
                let column = across / (1.0 + across * f64::from(SPREAD) / f64::from(WIDTH));
                assert!(f64::from(columns) >= 2.0 * column);
            }
        }
    }
    assert_eq!(finest_shown, 15.0);
}

#[test]
fn a_jump_shows_coarse_ground_in_its_first_frame_and_is_whole_within_two_seconds() {
    let (mut strips, mut detail) = (strips(), Detail::NONE);
    strips.window = window(0.0, 14.5);
    let mut frame = || {
        strips.cut(0, crate::bake::BakeBudget::default().hurried, 0);
        strips.reveal(0, 1.0 / 60.0, &mut detail);
        detail
    };
    assert!(frame().presence > 0.0);
    assert!((1..120).any(|_| frame().is_whole(0)));
}

#[test]
fn a_steady_flight_never_falls_behind_on_the_spare_budget() {
    let mut strips = strips();
    strips.window = window(0.0, 13.5);
    strips.cut(0, u32::MAX, u32::MAX);
    for frame in 1..600 {
        // This is about the speed of a pass that needs this level.
        strips.window = window(f64::from(frame) * 0.00025, 13.5);
        assert!(!strips.is_behind(0), "in frame {frame}");
        strips.cut(0, 0, 20 * 1024);
    }
}
