//! The native shell: the window, and the commands that need none.

mod audio;
mod bench;
mod cli;
mod data;
mod headless;
mod log;
mod shot;
mod sky;
mod sleep;
mod start;
mod window;

use std::{fmt, io, process::ExitCode};

pub use headless::{Headless, Picture};

use crate::astro::Utc;
use cli::Command;

/// Why a command could not do its work, in one line.
#[derive(Debug)]
pub struct Failure(String);

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Runs the command line. Bad usage exits with 2, and any other failure with 1.
pub fn main() -> ExitCode {
    let request = cli::parse();
    for skipped in &request.skipped {
        eprintln!("yonder: in the link, {skipped}");
    }
    super::engine::start_logging();
    let outcome = match request.command {
        Command::Window => window::run(request.options, request.skipped),
        Command::Shot { file, force } => shot::run(request.options, &file, force),
        Command::Bench { json } => bench::run(request.options, json),
        Command::Sky { json } => sky::run(request.options.utc.unwrap_or_else(Utc::now), json),
        Command::Log { count, json } => log::run(&request.options, count, json),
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
