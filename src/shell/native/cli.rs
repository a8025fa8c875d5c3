//! The command line, with its flags built from the table of options.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, value_parser};

use crate::options::{BadValue, OPTIONS, Options, Spec};

const MOST_LEGS: u64 = 1_000_000;

pub(super) enum Command {
    Window,
    Shot { file: PathBuf, force: bool },
    Log { count: u64, json: bool },
    Sky { json: bool },
    Bench { json: bool },
}

pub(super) struct Request {
    pub command: Command,
    pub options: Options,
    /// The values in the link that fell back to their defaults.
    pub skipped: Vec<BadValue>,
}

/// Reads the arguments, or exits with one message and status 2.
pub(super) fn parse() -> Request {
    read(&grammar().get_matches()).unwrap_or_else(|message| {
        eprintln!("yonder: {message}");
        std::process::exit(2)
    })
}

fn grammar() -> clap::Command {
    let switch = |name, help| Arg::new(name).long(name).action(ArgAction::SetTrue).help(help);
    let link = Arg::new("link").value_name("LINK").help("A link, or just its query; flags beat it");
    let shot = clap::Command::new("shot")
        .about("Saves one finished frame; needs no window")
        .arg(
            Arg::new("file")
                .value_name("FILE.png")
                .required(true)
                .value_parser(value_parser!(PathBuf))
                .help("Where to save it"),
        )
        .arg(switch("force", "Replace the file if it exists"));
    let log = clap::Command::new("log")
        .about("Lists the encounters from `at` on; needs no GPU")
        .arg(
            valued(Arg::new("count").long("count"))
                .value_name("N")
                .help("How many legs [default: 10]"),
        )
        .arg(switch("json", "Print JSON Lines"));
    let sky = clap::Command::new("sky")
        .about("Lists the planets and the Moon at `utc`; needs no GPU")
        .arg(switch("json", "Print JSON"));
    let bench = clap::Command::new("bench")
        .about("Times a frame of each sort of scene")
        .arg(switch("json", "Print JSON Lines"));
    clap::Command::new("yonder")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .args_override_self(true)
        .arg(link.clone())
        .args(OPTIONS.iter().map(flag))
        .subcommands([shot.arg(link.clone()), log.arg(link.clone()), sky.arg(link), bench])
}

/// Lets a missing or negative value through, so that its message comes with an example.
fn valued(arg: Arg) -> Arg {
    arg.num_args(0..=1).default_missing_value("").allow_negative_numbers(true)
}

fn flag(spec: &Spec) -> Arg {
    valued(Arg::new(spec.name).long(spec.name))
        .help(spec.help)
        .value_name(spec.value_name.unwrap_or("on|off"))
        .require_equals(spec.value_name.is_none())
        .global(true)
}

fn read(top: &ArgMatches) -> Result<Request, String> {
    let (name, matches) = top.subcommand().unwrap_or(("", top));
    let text = |name| matches.get_one::<String>(name);
    let (mut options, mut skipped) = (Options::default(), Vec::new());
    if let Some(link) = matches.try_get_one::<String>("link").ok().flatten().or(top.get_one("link"))
    {
        skipped = options.apply_link(link).map_err(|_| not_a_link(link, matches))?;
    }
    for spec in OPTIONS {
        if let Some(value) = text(spec.name) {
            spec.apply(&mut options, value).map_err(|bad| bad.message("--"))?;
        }
    }
    let command = match name {
        "shot" => Command::Shot { file: png_path(matches)?, force: matches.get_flag("force") },
        "log" => Command::Log {
            count: text("count").map_or(Ok(10), |n| count(n))?,
            json: matches.get_flag("json"),
        },
        "sky" => Command::Sky { json: matches.get_flag("json") },
        "bench" => Command::Bench { json: matches.get_flag("json") },
        _ => Command::Window,
    };
    Ok(Request { command, options, skipped })
}

fn not_a_link(text: &str, matches: &ArgMatches) -> String {
    let is_bare = |spec: &&Spec| {
        spec.value_name.is_none()
            && matches.get_one::<String>(spec.name).is_some_and(String::is_empty)
    };
    match OPTIONS.iter().find(is_bare) {
        Some(Spec { name, .. }) if ["on", "off"].contains(&text) => {
            format!("--{name} takes its value after `=`; for example --{name}={text}")
        }
        _ => format!(
            "{text:?} is neither a command nor a link; for example yonder '?seed=c0ffee&at=3.5'"
        ),
    }
}

fn png_path(matches: &ArgMatches) -> Result<PathBuf, String> {
    let file: &PathBuf = matches.get_one("file").expect("clap requires it");
    match file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        true => Ok(file.clone()),
        false => {
            Err(format!("FILE must end in .png (got {file:?}); for example yonder shot view.png"))
        }
    }
}

fn count(text: &str) -> Result<u64, String> {
    text.trim().parse().ok().filter(|count| *count <= MOST_LEGS).ok_or_else(|| {
        format!("--count must be a whole number from 0 to {MOST_LEGS} (got {text:?}); for example --count=20")
    })
}
