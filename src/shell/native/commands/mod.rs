//! The command line, with its flags built from the table of options.

pub mod bench;
pub mod film;
pub mod log;
pub mod shot;
pub mod sky;

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
};

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use clap_complete::Shell;

use super::{
    Failure,
    files::{draft::Output, pictures, settings},
    hosts::live::Place,
};
use crate::options::{Given, OPTIONS, Options, Spec};

const MOST_LEGS: u64 = 1_000_000;
const LONGEST_FILM_S: f64 = 86_400.0;

pub enum Command {
    Show(Place),
    Shot(Output),
    /// With its length in seconds.
    Film(Output, f64),
    Log {
        count: u64,
        json: bool,
    },
    Sky {
        json: bool,
    },
    Bench {
        json: bool,
    },
    Completions(Shell),
    Manual(PathBuf),
}

pub struct Request {
    pub command: Command,
    pub options: Options,
    /// What in the settings file or the link fell back to its default.
    pub warnings: Vec<String>,
}

/// Reads the arguments, or exits with one message and status 2.
pub fn parse() -> Request {
    // X programs take long options after one dash, and XScreenSaver's lists are written so.
    let with_two_dashes = |argument: OsString| match argument.to_str() {
        Some(option @ ("-root" | "-window-id")) => format!("-{option}").into(),
        _ => argument,
    };
    read(&grammar().get_matches_from(env::args_os().map(with_two_dashes))).unwrap_or_else(
        |message| {
            eprintln!("yonder: {message}");
            std::process::exit(2)
        },
    )
}

pub fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar(), "yonder", &mut script);
    String::from_utf8(script).expect("it is made from text")
}

pub fn write_manual(folder: &Path) -> Result<(), Failure> {
    clap_mangen::generate_to(grammar(), folder)
        .map_err(|error| Failure(format!("cannot write in {folder:?}: {}", error.kind())))
}

fn grammar() -> clap::Command {
    let switch = |name, help| Arg::new(name).long(name).action(ArgAction::SetTrue).help(help);
    let link = Arg::new("link")
        .value_name("LINK")
        .help("A link, just its query, or a picture that Yonder saved; flags beat it");
    let file = |name| {
        let path = Arg::new("file").value_name(name).required(true).help("Where to save it");
        [
            path.value_parser(value_parser!(PathBuf)),
            switch("force", "Replace the file if it exists"),
        ]
    };
    let shot = clap::Command::new("shot")
        .about("Saves one finished frame; needs no window")
        .args(file("FILE.png"));
    let film = clap::Command::new("film")
        .about("Saves a film; needs ffmpeg, and no window")
        .args(file("FILE.mp4"))
        .arg(valued(Arg::new("seconds").long("seconds")).value_name("S").help("How long it is"));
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
    let completions = clap::Command::new("completions")
        .about("Prints a script that completes these arguments in a shell")
        .arg(Arg::new("shell").required(true).value_parser(value_parser!(Shell)));
    let manual = clap::Command::new("manual")
        .hide(true)
        .arg(Arg::new("folder").required(true).value_parser(value_parser!(PathBuf)));
    let hosting = [
        switch("root", "Draw in XScreenSaver's window, or else on the X root window"),
        valued(Arg::new("window-id").long("window-id"))
            .value_name("ID")
            .help("Draw in this X window, given in hex or decimal; it beats --root"),
    ];
    clap::Command::new("yonder")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .args_override_self(true)
        .arg(link.clone())
        .args(flags().map(flag))
        .args(hosting.into_iter().filter(|_| cfg!(target_os = "linux")))
        .subcommands([shot, film, log, sky].map(|command| command.arg(link.clone())))
        .subcommands([bench, completions, manual])
}

/// Lets a missing or negative value through, so that its message comes with an example.
fn valued(arg: Arg) -> Arg {
    arg.num_args(0..=1).default_missing_value("").allow_negative_numbers(true)
}

fn flags() -> impl Iterator<Item = &'static Spec> {
    OPTIONS.iter().filter(|spec| spec.given != Given::InLink)
}

fn flag(spec: &Spec) -> Arg {
    valued(Arg::new(spec.name).long(spec.name))
        .help(spec.help)
        .value_name(match spec.is_switch() {
            true => "on|off".into(),
            false => spec.placeholder.map_or(spec.name.to_uppercase(), String::from),
        })
        .require_equals(spec.is_switch())
        .global(true)
}

fn read(top: &ArgMatches) -> Result<Request, String> {
    let (name, matches) = top.subcommand().unwrap_or(("", top));
    let text = |name| matches.get_one::<String>(name);
    // The other commands give the same result on every machine.
    let saved = settings::path().filter(|_| name.is_empty());
    let (mut options, mut warnings) = saved.map(|path| settings::load(&path)).unwrap_or_default();
    if let Some(link) = matches.try_get_one::<String>("link").ok().flatten().or(top.get_one("link"))
    {
        let notices = options.apply_link(&link_from(link)?);
        warnings.extend(notices.map_err(|_| not_a_link(link, matches))?);
    }
    for spec in flags() {
        if let Some(value) = text(spec.name) {
            spec.apply(&mut options, value).map_err(|bad| bad.message("--"))?;
        }
    }
    let command = match name {
        "shot" => Command::Shot(output(matches, "png", "shot view.png")?),
        "film" => {
            let output = output(matches, "mp4", "film trip.mp4 --seconds 20")?;
            if options.size.is_some_and(|size| !film::can_encode(size)) {
                return Err(
                    "--size of a film must have even sides, and no more pixels than 8192x4352; \
                    for example --size=1920x1080"
                        .into(),
                );
            }
            Command::Film(output, seconds(text("seconds").map_or("", |text| text))?)
        }
        "log" => Command::Log {
            count: text("count").map_or(Ok(10), |n| count(n))?,
            json: matches.get_flag("json"),
        },
        "sky" => Command::Sky { json: matches.get_flag("json") },
        "bench" => Command::Bench { json: matches.get_flag("json") },
        "completions" => Command::Completions(*matches.get_one("shell").expect("it is required")),
        "manual" => Command::Manual(matches.get_one("folder").cloned().expect("it is required")),
        #[cfg(target_os = "linux")]
        _ if matches.get_flag("root") || text("window-id").is_some() => {
            Command::Show(Place::Host(host_window(text("window-id"))?))
        }
        _ => Command::Show(if options.screensaver { Place::Monitors } else { Place::Window }),
    };
    Ok(Request { command, options, warnings })
}

/// The text itself, or the link in the picture that it names.
fn link_from(text: &str) -> Result<String, String> {
    match has_extension(text.as_ref(), "png") && !text.contains(['?', '=']) {
        true => {
            pictures::link_in(text.as_ref()).map_err(|why| format!("cannot open {text:?}: {why}"))
        }
        false => Ok(text.into()),
    }
}

#[cfg(target_os = "linux")]
fn host_window(flag: Option<&String>) -> Result<Option<u32>, String> {
    const VARIABLE: &str = "XSCREENSAVER_WINDOW";
    let (source, text) = match (flag, env::var(VARIABLE)) {
        (Some(text), _) => ("--window-id", text.clone()),
        (None, Ok(text)) if !text.trim().is_empty() => (VARIABLE, text),
        _ => return Ok(None),
    };
    let digits = text.trim().to_ascii_lowercase();
    let id = digits.strip_prefix("0x").map_or(digits.parse(), |hex| u32::from_str_radix(hex, 16));
    id.map(Some).map_err(|_| {
        format!("{source} must be in decimal, or hex after 0x (got {text:?}); for example {source}=0x1a00007")
    })
}

fn not_a_link(text: &str, matches: &ArgMatches) -> String {
    let is_bare = |spec: &&Spec| {
        spec.is_switch() && matches.get_one::<String>(spec.name).is_some_and(String::is_empty)
    };
    match flags().find(is_bare) {
        Some(Spec { name, .. }) if ["on", "off"].contains(&text) => {
            format!("--{name} takes its value after `=`; for example --{name}={text}")
        }
        _ => format!(
            "{text:?} is neither a command nor a link; for example yonder '?seed=c0ffee&at=3.5'"
        ),
    }
}

fn has_extension(file: &Path, wanted: &str) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn output(matches: &ArgMatches, extension: &str, example: &str) -> Result<Output, String> {
    let path: &PathBuf = matches.get_one("file").expect("it is required");
    match has_extension(path, extension) {
        true => Ok(Output { path: path.clone(), force: matches.get_flag("force") }),
        false => Err(format!(
            "FILE must end in .{extension} (got {path:?}); for example yonder {example}"
        )),
    }
}

fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.trim().trim_end_matches('s').parse().ok();
    seconds.filter(|seconds| *seconds > 0.0 && *seconds <= LONGEST_FILM_S).ok_or_else(|| {
        format!("--seconds must be over 0 and at most {LONGEST_FILM_S} (got {text:?}); for example --seconds=20")
    })
}

fn count(text: &str) -> Result<u64, String> {
    text.trim().parse().ok().filter(|count| *count <= MOST_LEGS).ok_or_else(|| {
        format!("--count must be a whole number from 0 to {MOST_LEGS} (got {text:?}); for example --count=20")
    })
}
