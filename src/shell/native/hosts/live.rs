//! Runs any host that someone watches on a desktop, and starts it again if its GPU fails.

use std::sync::Arc;

use bevy::prelude::*;
use signal_hook::{consts::SIGTERM, flag::register_conditional_shutdown};

use crate::{
    options::Options,
    shell::{
        Builder,
        native::{
            Failure,
            desktop::{alone, motion, pacing, signals},
            files::data,
            recovery::{
                Resume,
                start::{no_display, start},
            },
        },
    },
};

/// A place on a desktop where the voyage is shown.
pub trait Host {
    /// Whether it runs with nobody there. It then takes no input, moves on to new trips, and stays up
    /// whatever becomes of the GPU.
    const IS_UNATTENDED: bool;
    /// Whether a display may have only one, so that a second leaves at once.
    const IS_EXCLUSIVE: bool = false;

    /// The app, with its windows, its cameras and its frame loop.
    fn build(self, builder: Builder, resume: &Resume) -> App;

    /// What it does in place of drawing, once every GPU has failed.
    fn give_up(self) -> Result<(), Failure>;
}

/// Shows the voyage on `host` until it is closed, with `notices` at the start.
pub fn show_on<H: Host>(
    host: H,
    mut options: Options,
    notices: Vec<String>,
) -> Result<(), Failure> {
    let resume = Resume::inherited();
    let _claim = match H::IS_EXCLUSIVE.then(|| alone::claim(resume.is_successor)) {
        Some(None) => return Ok(()),
        claim => claim,
    };
    if H::IS_UNATTENDED {
        options.renews |= options.seed.is_none();
        options.controls = false;
        exit_at_once_on_sigterm();
    }
    if resume.is_hopeless() {
        return host.give_up();
    }
    let mut builder = Builder::new(options);
    builder.gpu = resume.gpu();
    builder.ui.notices = notices;
    builder.resume(&resume.snapshot);
    match start(|| host.build(builder, &resume)) {
        Ok(mut app) => {
            app.add_plugins((data::plugin, pacing::plugin, motion::plugin));
            resume.watch(app)
        }
        Err(failure) if failure == no_display() => Err(failure),
        Err(failure) => Err(resume.after_false_start(failure, H::IS_UNATTENDED)),
    }
}

/// For a host with nothing to save. This works even if the driver has hung.
fn exit_at_once_on_sigterm() {
    if signals::stopping().any(|signal| signal == SIGTERM) {
        register_conditional_shutdown(SIGTERM, 0, Arc::new(true.into())).expect("it may be caught");
    }
}
