//! The arguments that several commands take: the options as flags, a link, and a file to write.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, value_parser};

use super::Error;
use crate::{
    options::{Given, OPTIONS, Options, Spec},
    shell::native::files::{draft::Output, pictures},
};

/// A flag that takes no value.
pub fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

/// A flag that lets a missing or negative value through, so that its message comes with an example.
pub fn valued(name: &'static str, placeholder: impl Into<String>, help: &'static str) -> Arg {
    let arg = Arg::new(name).long(name).value_name(placeholder.into()).help(help);
    arg.num_args(0..=1).default_missing_value("").allow_negative_numbers(true)
}

/// A flag for each option, which every command takes.
pub fn option_flags() -> impl Iterator<Item = Arg> {
    flag_specs().map(|spec| {
        let placeholder = match spec.is_switch() {
            true => "on|off".into(),
            false => spec.placeholder.map_or(spec.name.to_uppercase(), String::from),
        };
        valued(spec.name, placeholder, spec.help).require_equals(spec.is_switch()).global(true)
    })
}

fn flag_specs() -> impl Iterator<Item = &'static Spec> {
    OPTIONS.iter().filter(|spec| spec.given != Given::InLink)
}

pub fn link() -> Arg {
    Arg::new("link")
        .value_name("LINK")
        .help("A link, just its query, or a picture that Yonder saved; flags beat it")
}

/// Applies the link and then the flags, and returns the link's notices. A link may come before a
/// command's name, in the `top` arguments, or after it.
pub fn apply_link_and_flags(top: &ArgMatches, options: &mut Options) -> Result<Vec<String>, Error> {
    let matches = top.subcommand().map_or(top, |(_, own)| own);
    let link = matches.try_get_one::<String>("link").ok().flatten().or(top.get_one("link"));
    let notices = match link {
        Some(link) => {
            options.apply_link(&link_from(link)?).map_err(|_| not_a_link(link, matches))?
        }
        None => Vec::new(),
    };
    for spec in flag_specs() {
        if let Some(value) = matches.get_one::<String>(spec.name) {
            spec.apply(options, value).map_err(|bad| Error::Usage(bad.message("--")))?;
        }
    }
    Ok(notices)
}

/// The text itself, or the link in the picture that it names.
fn link_from(text: &str) -> Result<String, Error> {
    if !has_extension(text.as_ref(), "png") || text.contains(['?', '=']) {
        return Ok(text.into());
    }
    pictures::link_in(text.as_ref())
        .map_err(|why| Error::Usage(format!("cannot open {text:?}: {why}")))
}

fn not_a_link(text: &str, matches: &ArgMatches) -> Error {
    let is_bare = |spec: &&Spec| {
        spec.is_switch() && matches.get_one::<String>(spec.name).is_some_and(String::is_empty)
    };
    Error::Usage(match flag_specs().find(is_bare) {
        Some(Spec { name, .. }) if ["on", "off"].contains(&text) => {
            format!("--{name} takes its value after `=`; for example --{name}={text}")
        }
        _ => format!(
            "{text:?} is neither a command nor a link; for example yonder '?seed=c0ffee&at=3.5'"
        ),
    })
}

/// The file that a command writes, and `--force`.
pub fn output_file(placeholder: &'static str) -> [Arg; 2] {
    let path = Arg::new("file").value_name(placeholder).required(true).help("Where to save it");
    [path.value_parser(value_parser!(PathBuf)), switch("force", "Replace the file if it exists")]
}

/// Reads an [`output_file`], whose name must end in `extension`.
pub fn read_output(matches: &ArgMatches, extension: &str, example: &str) -> Result<Output, Error> {
    let path: &PathBuf = matches.get_one("file").expect("it is required");
    match has_extension(path, extension) {
        true => Ok(Output { path: path.clone(), force: matches.get_flag("force") }),
        false => Err(Error::Usage(format!(
            "FILE must end in .{extension} (got {path:?}); for example yonder {example}"
        ))),
    }
}

fn has_extension(file: &Path, wanted: &str) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
