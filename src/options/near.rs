//! Finds the name that a mistyped one was meant to be.

use strsim::{damerau_levenshtein, jaro_winkler};

/// Shorter names, such as `t` and `ad`, are nearly always some other site's parameters.
const SHORTEST: usize = 3;
/// A name of this length may have two slips in it.
const LONG: usize = 7;
/// A tracking parameter that is one letter from an option.
const TRACKER: &str = "utm";

/// The one of `names` that `typed` is a slip for. People seldom miss the first letter.
pub(super) fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    if typed.len() < SHORTEST || typed == TRACKER {
        return None;
    }
    let slips = if typed.len() < LONG { 1 } else { 2 };
    names
        .filter(|name| typed.starts_with(&name[..1]) && typed.len().abs_diff(name.len()) <= slips)
        .filter(|name| damerau_levenshtein(&typed, name) <= slips)
        .max_by(|a, b| jaro_winkler(&typed, a).total_cmp(&jaro_winkler(&typed, b)))
}
