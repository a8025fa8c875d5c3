//! `yonder` with no command: chooses a host, and shows the voyage on it.

use clap::{Arg, ArgMatches};

use super::{
    Error,
    arguments::{switch, valued},
};
#[cfg(target_os = "linux")]
use crate::shell::native::hosts::XScreenSaver;
use crate::{
    options::Options,
    shell::native::hosts::{MainWindow, Screensaver, show_on},
};

/// The flags that choose a host and are not options, because no other command takes them.
pub fn host_flags() -> impl Iterator<Item = Arg> {
    let on_x11 = [
        switch("root", "Draw in XScreenSaver's window, or else on the X root window"),
        valued(
            "window-id",
            "ID",
            "Draw in this X window, given in hex or decimal; it beats --root",
        ),
    ];
    on_x11.into_iter().filter(|_| cfg!(target_os = "linux"))
}

#[cfg_attr(not(target_os = "linux"), expect(unused_variables, reason = "only X11 has host flags"))]
pub fn run(matches: &ArgMatches, options: Options, notices: Vec<String>) -> Result<(), Error> {
    #[cfg(target_os = "linux")]
    if matches.get_flag("root") || matches.contains_id("window-id") {
        let host = XScreenSaver::find(read_window_id(matches)?)?;
        return Ok(show_on(host, options, notices)?);
    }
    Ok(match options.screensaver {
        true => show_on(Screensaver, options, notices),
        false => show_on(MainWindow, options, notices),
    }?)
}

#[cfg(target_os = "linux")]
fn read_window_id(matches: &ArgMatches) -> Result<Option<u32>, Error> {
    const VARIABLE: &str = "XSCREENSAVER_WINDOW";
    let (source, text) = match (matches.get_one::<String>("window-id"), std::env::var(VARIABLE)) {
        (Some(text), _) => ("--window-id", text.clone()),
        (None, Ok(text)) if !text.trim().is_empty() => (VARIABLE, text),
        _ => return Ok(None),
    };
    let digits = text.trim().to_ascii_lowercase();
    let id = digits.strip_prefix("0x").map_or(digits.parse(), |hex| u32::from_str_radix(hex, 16));
    id.map(Some).map_err(|_| {
        Error::Usage(format!(
            "{source} must be in decimal, or hex after 0x (got {text:?}); \
             for example {source}=0x1a00007"
        ))
    })
}
