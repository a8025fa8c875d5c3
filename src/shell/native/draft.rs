//! Files that appear whole or not at all.

use std::{
    fs::File,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::Failure;

/// An empty file in `folder` that is removed unless it is kept.
pub(super) fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    // It gets the permissions of any new file, not the private ones of a temporary file.
    tempfile::Builder::new().prefix(".yonder-").make_in(folder, |path| File::create_new(path))
}

/// Where a command is to put its result.
pub(super) struct Output {
    pub path: PathBuf,
    /// Whether a file that is there may be replaced.
    pub force: bool,
}

impl Output {
    /// Finds out before the work whether it could be saved, and leaves nothing behind.
    pub fn check(&self) -> Result<(), Failure> {
        match self.path.symlink_metadata() {
            Ok(existing) if existing.is_dir() => Err(self.failure(ErrorKind::IsADirectory.into())),
            Ok(_) if !self.force => Err(self.failure(ErrorKind::AlreadyExists.into())),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(self.failure(error)),
            _ => self.draft().map(drop),
        }
    }

    pub fn draft(&self) -> Result<NamedTempFile, Failure> {
        draft_in(self.path.parent().unwrap_or(Path::new(""))).map_err(|error| self.failure(error))
    }

    /// Puts a finished draft in its place.
    pub fn keep(&self, draft: NamedTempFile) -> Result<(), Failure> {
        draft.as_file().sync_all().map_err(|error| self.failure(error))?;
        let kept = if self.force {
            draft.persist(&self.path)
        } else {
            draft.persist_noclobber(&self.path)
        };
        kept.map(drop).map_err(|refusal| self.failure(refusal.error))
    }

    pub fn failure(&self, error: io::Error) -> Failure {
        let reason = match error.kind() {
            ErrorKind::AlreadyExists => "it exists; --force replaces it".into(),
            ErrorKind::NotFound => "its folder does not exist".into(),
            kind => kind.to_string(),
        };
        Failure(format!("cannot write {:?}: {reason}", self.path))
    }
}
