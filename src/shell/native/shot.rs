//! `yonder shot`: one finished frame, saved as a PNG.

use std::{
    io::{self, Write},
    path::Path,
};

use bevy::math::UVec2;
use tempfile::NamedTempFile;

use super::{Failure, Headless, Picture, print, start::start};
use crate::{moment::Moment, options::Options, shell::gpu_settings};

const DEFAULT_SIZE: UVec2 = UVec2::new(1920, 1080);

pub(super) fn run(options: Options, file: &Path, force: bool) -> Result<(), Failure> {
    let cannot_write = |error: io::Error| {
        let reason = match error.kind() {
            io::ErrorKind::AlreadyExists => "it exists; --force replaces it".into(),
            io::ErrorKind::NotFound => "its folder does not exist".into(),
            kind => kind.to_string(),
        };
        Failure(format!("cannot write {file:?}: {reason}"))
    };
    check(file, force).map_err(cannot_write)?;

    let size = options.size.unwrap_or(DEFAULT_SIZE);
    let mut headless = start(|| Headless::new(options, size, gpu_settings()))?;
    let picture = headless.still()?;
    save(&picture, file, force).map_err(cannot_write)?;
    print([headless.app.world().resource::<Moment>().link()])
}

/// Finds out before the work whether it could be saved, leaving nothing behind if it is interrupted.
fn check(file: &Path, force: bool) -> io::Result<()> {
    match file.symlink_metadata() {
        Ok(existing) if existing.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(_) if !force => Err(io::ErrorKind::AlreadyExists.into()),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => draft_beside(file).map(drop),
    }
}

fn draft_beside(file: &Path) -> io::Result<NamedTempFile> {
    // A picture gets the permissions of any new file, not the private ones of a temporary file.
    let folder = file.parent().unwrap_or(Path::new(""));
    tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))
}

fn save(picture: &Picture, file: &Path, force: bool) -> io::Result<()> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.size.x, picture.size.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(
        &picture.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>(),
    )?;
    writer.finish()?;

    let mut draft = draft_beside(file)?;
    draft.write_all(&bytes)?;
    draft.as_file().sync_all()?;
    if force { draft.persist(file) } else { draft.persist_noclobber(file) }?;
    Ok(())
}
