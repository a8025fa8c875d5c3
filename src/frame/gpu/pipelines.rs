//! Tells the main world how far the pipelines have got.

use std::sync::{Arc, Mutex, MutexGuard};

use bevy::{prelude::*, render::render_resource::TextureFormat};

use super::{Half, PICTURE_FORMAT};

#[derive(Default)]
pub(super) struct Progress {
    /// The format of the first target that was drawn to.
    pub display_format: Option<TextureFormat>,
    /// Whether a frame has been drawn with no pipeline missing.
    pub has_drawn: bool,
    /// Whether a frame with something to see has been shown. Until then nothing compiles ahead of need, since
    /// one large shader can hold up a frame for a second.
    pub has_shown: bool,
    /// Whether pipelines compile ahead of need, and not only when a draw asks for one.
    pub is_ahead: bool,
    /// The last half that has been asked for, and the last that has compiled.
    pub wanted: Half,
    pub compiled: Option<Half>,
    /// Why a shader did not compile.
    pub failure: Option<String>,
}

/// The progress of the pipelines, shared by both worlds.
#[derive(Resource, Clone, Default)]
pub struct Pipelines(Arc<Mutex<Progress>>);

impl Pipelines {
    /// Has every pipeline compiled before it is needed. Without this each compiles in the frame that
    /// first uses it, which suits an app that nobody watches and that compiles synchronously.
    pub fn compile_ahead(&self) {
        self.progress().is_ahead = true;
    }

    /// Whether the first picture has been drawn.
    pub fn has_drawn(&self) -> bool {
        self.progress().has_drawn
    }

    /// A run condition that holds from then on.
    pub fn ready(pipelines: Res<Self>) -> bool {
        pipelines.has_drawn()
    }

    /// Says that the last frame had something to see.
    pub fn note_shown(&self) {
        self.progress().has_shown = true;
    }

    /// Asks for the pipelines of `half`, and says whether all of it can be drawn and baked.
    pub fn prepare(&self, half: Half) -> bool {
        let mut progress = self.progress();
        progress.wanted = progress.wanted.max(half);
        !progress.is_ahead || progress.compiled >= Some(half)
    }

    /// Whether some that have been asked for have yet to compile, which may make frames late.
    pub fn are_compiling(&self) -> bool {
        let progress = self.progress();
        progress.is_ahead && progress.compiled < Some(progress.wanted)
    }

    /// Says why, if a shader did not compile.
    pub fn check(&self) -> Result<(), String> {
        let failure = self.progress().failure.clone();
        failure.map_or(Ok(()), |reason| Err(format!("a shader did not compile: {reason}")))
    }

    /// The format for an image that the voyage is drawn to: the window's own if that has 8 bits, so
    /// that both use the same pipelines.
    pub fn picture_format(&self) -> TextureFormat {
        self.progress().display_format.filter(TextureFormat::is_srgb).unwrap_or(PICTURE_FORMAT)
    }

    pub(super) fn progress(&self) -> MutexGuard<'_, Progress> {
        self.0.lock().expect("no holder panics")
    }
}
