//! Pronounceable names: consonants and vowels take turns.

use super::Stream;

const OPENINGS: &[&str] = &[
    "", "", "b", "br", "c", "d", "dr", "h", "j", "k", "l", "m", "n", "p", "r", "s", "sh", "t",
    "th", "tr", "v", "y", "z",
];
const VOWELS: &[&str] = &["a", "a", "a", "e", "e", "e", "i", "i", "o", "o", "u"];
const LINKS: &[&str] = &[
    "d", "l", "l", "ld", "lm", "lv", "m", "n", "n", "nd", "r", "r", "rd", "rn", "rv", "s", "sh",
    "sk", "st", "t", "th", "v", "z",
];
const ENDINGS: &[&str] = &[
    "a", "a", "ae", "ar", "ara", "e", "ea", "el", "en", "eth", "ia", "ine", "ion", "ir", "is", "o",
    "on", "or", "os", "une",
];

/// A capitalised name of two to four syllables.
pub(super) fn name(mut stream: Stream) -> String {
    let mut name = stream.pick(OPENINGS).to_string();
    for _ in 0..if stream.chance(0.45) { 2 } else { 1 } {
        name += *stream.pick(VOWELS);
        name += *stream.pick(LINKS);
    }
    name += *stream.pick(ENDINGS);
    name[..1].make_ascii_uppercase();
    name
}
