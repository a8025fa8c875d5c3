//! `yonder manual`: the man pages, for packaging.

use std::path::PathBuf;

use clap::{Arg, ArgMatches, value_parser};

use super::{Error, Subcommand};
use crate::{options::Options, shell::native::Failure};

pub(super) const COMMAND: Subcommand = Subcommand { grammar, run };

fn grammar() -> clap::Command {
    clap::Command::new("manual")
        .hide(true)
        .arg(Arg::new("folder").required(true).value_parser(value_parser!(PathBuf)))
}

fn run(matches: &ArgMatches, _: Options) -> Result<(), Error> {
    let folder: &PathBuf = matches.get_one("folder").expect("it is required");
    clap_mangen::generate_to(super::grammar(), folder)
        .map_err(|error| Failure(format!("cannot write in {folder:?}: {}", error.kind())).into())
}
