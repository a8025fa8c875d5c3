//! The command line. Each command has a file with its arguments and what it does.

mod arguments;
mod bench;
mod completions;
mod film;
mod log;
mod manual;
mod shot;
mod show;
mod sky;

use std::{
    env,
    ffi::OsString,
    io::{self, Write},
};

use clap::ArgMatches;

use super::{Failure, files::settings};
use crate::{options::Options, shell::engine};

/// One of the words that may follow `yonder`.
struct Subcommand {
    /// Its name, its help and its own arguments.
    grammar: fn() -> clap::Command,
    run: fn(&ArgMatches, Options) -> Result<(), Error>,
}

const COMMANDS: [Subcommand; 7] = [
    shot::COMMAND,
    film::COMMAND,
    log::COMMAND,
    sky::COMMAND,
    bench::COMMAND,
    completions::COMMAND,
    manual::COMMAND,
];

/// Why a command ended without doing its work.
#[derive(Debug)]
pub enum Error {
    /// The arguments are wrong, as this says.
    Usage(String),
    Failed(Failure),
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

/// Does what the process's arguments ask.
pub fn run() -> Result<(), Error> {
    let top = grammar().get_matches_from(env::args_os().map(with_two_dashes));
    // Only the live hosts read the settings, so a command gives the same result on every machine.
    let saved = settings::path().filter(|_| top.subcommand().is_none());
    let (mut options, mut warnings) = saved.map(|path| settings::load(&path)).unwrap_or_default();
    warnings.extend(arguments::apply_link_and_flags(&top, &mut options)?);
    for warning in &warnings {
        eprintln!("yonder: {warning}");
    }
    engine::start_logging();
    let Some((name, matches)) = top.subcommand() else { return show::run(&top, options, warnings) };
    let command = COMMANDS.iter().find(|command| (command.grammar)().get_name() == name);
    (command.expect("the grammar is made from these").run)(matches, options)
}

/// X programs take long options after one dash, and XScreenSaver's lists are written so.
fn with_two_dashes(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(option @ ("-root" | "-window-id")) => format!("-{option}").into(),
        _ => argument,
    }
}

fn grammar() -> clap::Command {
    clap::Command::new("yonder")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .args_override_self(true)
        .arg(arguments::link())
        .args(arguments::option_flags())
        .args(show::host_flags())
        .subcommands(COMMANDS.map(|command| (command.grammar)()))
}

/// Prints `lines`, stopping quietly when nobody is reading any more.
fn print(lines: impl IntoIterator<Item = String>) -> Result<(), Error> {
    let mut out = io::stdout().lock();
    match lines.into_iter().try_for_each(|line| writeln!(out, "{line}")) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure(format!("cannot write the output: {error}")).into())
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod every_option;
