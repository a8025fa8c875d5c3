//! Saves the view to the Pictures folder, and reads the link back out of such a picture.

use std::{
    fs::{self, File},
    io::{self, BufReader, ErrorKind, Write},
    path::{Path, PathBuf},
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};

use super::draft::draft_in;
use crate::{
    frame::{Photograph, Picture},
    moment::{Activity, FrameSystems, Notice},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep.in_set(FrameSystems::Input));
}

/// The link in a PNG that Yonder saved.
pub(super) fn link_in(file: &Path) -> Result<String, String> {
    let file = File::open(file).map_err(|error| error.kind().to_string())?;
    let reader = png::Decoder::new(BufReader::new(file)).read_info().or(Err("it is not a PNG"))?;
    let mut chunks = reader.info().uncompressed_latin1_text.iter();
    let link =
        chunks.find(|chunk| chunk.keyword == Picture::LINK_KEYWORD && chunk.text.contains("seed="));
    Ok(link.ok_or("it holds no link")?.text.clone())
}

/// Encoding takes longer than a frame, so another thread does it.
fn keep(
    mut photographs: MessageReader<Photograph>,
    mut tasks: Local<Vec<Task<String>>>,
    mut activity: ResMut<Activity>,
    mut notices: MessageWriter<Notice>,
) {
    for photograph in photographs.read() {
        let photograph = photograph.clone();
        let folder = dirs::picture_dir().or(dirs::home_dir().map(|home| home.join("Pictures")));
        let folder = folder.unwrap_or_default();
        tasks.push(IoTaskPool::get().spawn(async move {
            match save(&photograph, &folder) {
                Ok(path) => format!("Saved as {}", path.display()),
                Err(error) => format!("Cannot save in {}: {}", folder.display(), error.kind()),
            }
        }));
    }
    tasks.retain_mut(|task| {
        activity.stir();
        check_ready(task).map(|outcome| notices.write(Notice::Brief(outcome))).is_none()
    });
}

fn save(photograph: &Photograph, folder: &Path) -> io::Result<PathBuf> {
    let bytes = photograph.picture.png(&photograph.moment.link());
    fs::create_dir_all(folder)?;
    let mut draft = draft_in(folder)?;
    draft.write_all(&bytes)?;
    draft.as_file().sync_all()?;
    let mut path = folder.join(format!("{}.png", photograph.stem()));
    for number in 2.. {
        match draft.persist_noclobber(&path) {
            Ok(_) => break,
            Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => {
                draft = refusal.file
            }
            Err(refusal) => return Err(refusal.error),
        }
        path = folder.join(format!("{}-{number}.png", photograph.stem()));
    }
    Ok(path)
}
