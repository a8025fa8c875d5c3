//! The native shell: the window, the screensaver, and the commands that need neither.

mod adapters;
mod alone;
mod audio;
mod awake;
mod bench;
mod black;
mod cli;
mod closing;
mod data;
mod dismissal;
mod draft;
mod film;
mod fullscreen;
mod headless;
mod hidden;
#[cfg(target_os = "linux")]
mod hosted;
mod live;
mod log;
mod pacing;
mod pictures;
mod recovery;
mod screensaver;
mod settings;
mod shot;
mod signals;
mod sky;
mod sleep;
mod start;
mod surface;
mod wayland;
mod window;
#[cfg(target_os = "linux")]
mod x11;

use std::{fmt, io, process::ExitCode};

pub use headless::Headless;

use crate::astro::Utc;
use cli::Command;

/// Why a command could not do its work, in one line.
#[derive(Debug, PartialEq)]
pub struct Failure(String);

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Runs the command line. Bad usage exits with 2, and any other failure with 1.
pub fn main() -> ExitCode {
    let cli::Request { command, options, warnings } = cli::parse();
    for warning in &warnings {
        eprintln!("yonder: {warning}");
    }
    super::engine::start_logging();
    let outcome = match command {
        Command::Show(place) => live::run(place, options, warnings),
        Command::Shot(file) => shot::run(options, &file),
        Command::Film(file, seconds) => film::run(options, &file, seconds),
        Command::Bench { json } => bench::run(options, json),
        Command::Sky { json } => sky::run(options.utc.unwrap_or_else(Utc::now), json),
        Command::Log { count, json } => log::run(&options, count, json),
        Command::Completions(shell) => print([cli::completions(shell)]),
        Command::Manual(folder) => cli::write_manual(&folder),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("yonder: {failure}");
            ExitCode::FAILURE
        }
    }
}

/// Prints `lines`, stopping quietly when nobody is reading any more.
fn print(lines: impl IntoIterator<Item = String>) -> Result<(), Failure> {
    use io::Write;
    let mut out = io::stdout().lock();
    match lines.into_iter().try_for_each(|line| writeln!(out, "{line}")) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}
