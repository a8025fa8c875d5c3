//! `yonder completions`: a script that completes the arguments in a shell.

use clap::{Arg, ArgMatches, value_parser};
use clap_complete::Shell;

use super::{Error, Subcommand, print};
use crate::options::Options;

pub(super) const COMMAND: Subcommand = Subcommand { grammar, run };

fn grammar() -> clap::Command {
    clap::Command::new("completions")
        .about("Prints a script that completes these arguments in a shell")
        .arg(Arg::new("shell").required(true).value_parser(value_parser!(Shell)))
}

fn run(matches: &ArgMatches, _: Options) -> Result<(), Error> {
    let shell: Shell = *matches.get_one("shell").expect("it is required");
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut super::grammar(), "yonder", &mut script);
    print([String::from_utf8(script).expect("it is made from text")])
}
