//! Lengths in the units that people think in.

use crate::astro::{AU_KM, LIGHT_YEAR_KM};

/// Each unit's length in metres, and the least number of them that it is used for.
const UNITS: [(&str, f64, f64); 6] = [
    ("light-years", LIGHT_YEAR_KM * 1e3, 0.5),
    ("AU", AU_KM * 1e3, 0.5),
    ("million km", 1e9, 1.0),
    ("km", 1e3, 1.0),
    ("m", 1.0, 1.0),
    ("cm", 0.01, 0.0),
];

/// A length to two figures: `4.2 light-years`, `28,000 km`.
pub fn friendly_length(metres: f64) -> String {
    let fitting = UNITS.into_iter().find(|(_, unit, least)| metres >= unit * least * 0.995);
    let (name, unit, _) = fitting.unwrap_or(UNITS[5]);
    let count: f64 = format!("{:.1e}", metres / unit).parse().expect("it is a number");
    match count as u64 {
        1 if count == 1.0 => format!("1 {}", name.trim_end_matches('s')),
        whole @ 1000.. => format!("{},{:03} {name}", whole / 1000, whole % 1000),
        _ => format!("{count} {name}"),
    }
}
