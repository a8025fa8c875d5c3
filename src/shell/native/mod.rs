//! The native shell: the window, the screensaver, and the commands that need neither.

mod commands;
mod desktop;
mod files;
mod hosts;
mod recovery;

use std::{fmt, process::ExitCode};

use commands::Error;
pub use hosts::Headless;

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
    let (message, status) = match commands::run() {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Error::Usage(message)) => (message, 2),
        Err(Error::Failed(Failure(message))) => (message, 1),
    };
    eprintln!("yonder: {message}");
    status.into()
}
