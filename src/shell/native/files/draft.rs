//! Files that appear whole or not at all.

use std::{
    fs::File,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::shell::native::Failure;

/// An empty file in `folder` that is removed unless it is kept.
pub fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    // It gets the permissions of any new file, not the private ones of a temporary file.
    tempfile::Builder::new().prefix(".yonder-").make_in(folder, |path| File::create_new(path))
}

/// A draft of `file`, which can be renamed to it.
pub fn draft_beside(file: &Path) -> io::Result<NamedTempFile> {
    draft_in(file.parent().unwrap_or(Path::new("")))
}

/// The file that saving to `path` replaces or makes. A symbolic link is followed, even to a file
/// that is not there yet, and a device or a pipe is refused.
pub fn final_target(path: &Path) -> io::Result<PathBuf> {
    match path.metadata() {
        Ok(found) if found.is_file() => path.canonicalize(),
        Ok(found) if found.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(_) => Err(io::Error::other("it is not a regular file")),
        // Links that go round in a circle are another error, so this ends.
        Err(error) if error.kind() == ErrorKind::NotFound => match path.read_link() {
            Ok(next) => final_target(&path.with_file_name("").join(next)),
            Err(_) => Ok(path.into()),
        },
        Err(error) => Err(error),
    }
}

/// Where a command is to put its result.
pub struct Output {
    pub path: PathBuf,
    /// Whether a file that is there may be replaced.
    pub force: bool,
}

impl Output {
    /// Finds out before the work whether it could be saved, and leaves nothing behind.
    pub fn check(&self) -> Result<(), Failure> {
        match self.target()?.exists() && !self.force {
            true => Err(self.failure(ErrorKind::AlreadyExists.into())),
            false => self.draft().map(drop),
        }
    }

    pub fn draft(&self) -> Result<NamedTempFile, Failure> {
        draft_beside(&self.target()?).map_err(|error| self.failure(error))
    }

    fn target(&self) -> Result<PathBuf, Failure> {
        final_target(&self.path).map_err(|error| self.failure(error))
    }

    /// Puts a finished draft in its place.
    pub fn keep(&self, draft: NamedTempFile) -> Result<(), Failure> {
        draft.as_file().sync_all().map_err(|error| self.failure(error))?;
        let target = self.target()?;
        let kept = if self.force { draft.persist(target) } else { draft.persist_noclobber(target) };
        kept.map(drop).map_err(|refusal| self.failure(refusal.error))
    }

    pub fn failure(&self, error: io::Error) -> Failure {
        let reason = match error.kind() {
            ErrorKind::AlreadyExists => "it exists; --force replaces it".into(),
            ErrorKind::NotFound => "its folder does not exist".into(),
            ErrorKind::Other => error.to_string(),
            kind => kind.to_string(),
        };
        Failure(format!("cannot write {:?}: {reason}", self.path))
    }
}
