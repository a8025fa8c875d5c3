//! Contact sheets, for judging pictures by the worst of them and motion by a strip.
//!
//! ```sh
//! cargo run --example sheet -- sheet.png '?seed=1&at=0.5' 20 1       # the best views of 20 legs
//! cargo run --example sheet -- strip.png '?seed=1&at=3.3' 16 0.04    # one pass
//! ```
//!
//! It drives the same headless app as `yonder shot`, but stops each bake at the level that so
//! small a picture can show, which is four times quicker.

use std::{error::Error, fs::File, time::Duration};

use bevy::prelude::*;
use yonder::{
    bake::{BakeBudget, Detail},
    flight::At,
    moment::Moment,
    options::Options,
    shell::{Headless, gpu_settings},
};

const TILE: UVec2 = UVec2::new(640, 360);
const COLUMNS: u32 = 4;
const FINEST_LEVEL: f64 = 1.0;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, file, link, count, step] =
        <[String; 5]>::try_from(std::env::args().collect::<Vec<_>>())
            .map_err(|_| "usage: sheet FILE.png LINK COUNT STEP")?;
    let (count, step): (u32, f64) = (count.parse()?, step.parse()?);
    let mut options = Options { paused: true, ..default() };
    options.apply_link(&link).map_err(|_| "the second argument is not a link")?;
    let mut headless = Headless::new(options, TILE, gpu_settings());
    headless.app.insert_resource(BakeBudget { steady: 1 << 19, hurried: 1 << 19 });
    let first = *headless.app.world().resource::<Moment>();

    let size = TILE * UVec2::new(COLUMNS, count.div_ceil(COLUMNS));
    let mut sheet = vec![[0, 0, 0, 255]; size.element_product() as usize];
    for index in 0..count {
        let along = first.at.progress + step * f64::from(index);
        let leg = first
            .only
            .legs_from(first.seed, first.at.leg)
            .nth(along as usize)
            .ok_or("no such leg")?;
        headless.app.insert_resource(Moment { at: At { leg, progress: along.fract() }, ..first });
        loop {
            headless.step(Duration::from_secs(1)).map_err(|failure| failure.to_string())?;
            let world = headless.app.world_mut();
            if world
                .query::<&Detail>()
                .iter(world)
                .all(|detail| detail.finest_level <= FINEST_LEVEL)
            {
                break;
            }
        }
        let picture = headless.picture().map_err(|failure| failure.to_string())?;
        let corner = UVec2::new(index % COLUMNS, index / COLUMNS) * TILE;
        for (row, pixels) in (corner.y..).zip(picture.pixels.chunks(TILE.x as usize)) {
            let line = &mut sheet[(row * size.x + corner.x) as usize..][..pixels.len()];
            line.copy_from_slice(pixels);
            line[0] = [60, 60, 60, 255];
        }
    }

    let mut encoder = png::Encoder::new(File::create(file)?, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    Ok(encoder.write_header()?.write_image_data(sheet.as_flattened())?)
}
