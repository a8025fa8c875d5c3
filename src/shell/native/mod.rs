//! The native shell: the window, the screensaver, and the commands that need neither.

mod commands;
mod desktop;
mod files;
mod hosts;
mod recovery;

use std::{fmt, io, process::ExitCode};

pub use hosts::headless::Headless;

use crate::astro::Utc;
use commands::{Command, bench, film, log, shot, sky};
use hosts::live;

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
    let commands::Request { command, options, warnings } = commands::parse();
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
        Command::Completions(shell) => print([commands::completions(shell)]),
        Command::Manual(folder) => commands::write_manual(&folder),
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
