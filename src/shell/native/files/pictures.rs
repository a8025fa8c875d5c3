//! Saves the view to the Pictures folder, and reads the link back out of such a picture.

use std::{
    fs::{self, File},
    io::{self, BufReader, ErrorKind, Write},
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

use bevy::prelude::*;

use super::draft::draft_in;
use crate::{
    frame::{Capture, Photograph, Picture},
    moment::{Activity, Notice},
    shell::native::desktop::sleep::{ChooseMode, Writing},
};

/// The threads that are saving pictures, each with what to tell the viewer. An app that fails still
/// waits for them.
#[derive(Resource, Default)]
struct Writers(Vec<JoinHandle<String>>);

impl Drop for Writers {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|writer| _ = writer.join());
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Writers>().add_systems(Last, save_pictures.before(ChooseMode));
}

/// The link in a PNG that Yonder saved.
pub fn link_in(file: &Path) -> Result<String, String> {
    let file = File::open(file).map_err(|error| error.kind().to_string())?;
    let reader = png::Decoder::new(BufReader::new(file)).read_info().or(Err("it is not a PNG"))?;
    let mut chunks = reader.info().uncompressed_latin1_text.iter();
    let link =
        chunks.find(|chunk| chunk.keyword == Picture::LINK_KEYWORD && chunk.text.contains("seed="));
    Ok(link.ok_or("it holds no link")?.text.clone())
}

/// Encoding takes longer than a frame, so another thread does it.
fn save_pictures(
    mut photographs: MessageReader<Photograph>,
    (mut writers, mut writing): (ResMut<Writers>, ResMut<Writing>),
    captures: Query<&Capture>,
    mut activity: ResMut<Activity>,
    mut notices: MessageWriter<Notice>,
) {
    for photograph in photographs.read() {
        let photograph = photograph.clone();
        let folder = dirs::picture_dir().or(dirs::home_dir().map(|home| home.join("Pictures")));
        let folder = folder.unwrap_or_default();
        writers.0.push(thread::spawn(move || match save(&photograph, &folder) {
            Ok(path) => format!("Saved as {}", path.display()),
            Err(error) => format!("Cannot save in {}: {}", folder.display(), error.kind()),
        }));
    }
    if !writers.0.is_empty() {
        activity.request_frame();
    }
    let finished = writers.0.extract_if(.., |writer| writer.is_finished());
    notices.write_batch(finished.flat_map(JoinHandle::join).map(Notice::Brief));
    writing.0 = !(captures.is_empty() && writers.0.is_empty());
}

fn save(photograph: &Photograph, folder: &Path) -> io::Result<PathBuf> {
    let bytes = photograph.picture.png(&photograph.link);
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
