//! How far along a trip, with leg and progress kept apart so that late legs lose no precision.

use std::{fmt, str::FromStr};

/// A place in a trip.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct At {
    /// Which leg: one cruise and one encounter.
    pub leg: u64,
    /// From 0, the start of the cruise, to just under 1, back in warp.
    pub progress: f64,
}

impl At {
    /// The progress at which a leg shows its best view in a 16:9 frame.
    pub const BEST_VIEW: f64 = 0.5;

    /// The furthest place that can be asked for.
    pub const LIMIT: Self = Self { leg: 1_000_000_000_000, progress: 0.0 };
}

impl FromStr for At {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const OUT_OF_RANGE: &str = "must be a number from 0 to 10^12";
        if text.contains(',') {
            return Err("has a comma, which could mean decimals or thousands");
        }
        let number: f64 = text.parse().map_err(|_| OUT_OF_RANGE)?;
        if !(0.0..=Self::LIMIT.leg as f64).contains(&number) {
            return Err(OUT_OF_RANGE);
        }
        // One `f64` would keep only four decimals of a late leg, so plain decimals are split.
        let split = text.split_once('.').and_then(|(leg, decimals)| {
            let progress: f64 = format!("0.{decimals}").parse().ok()?;
            let is_plain = decimals.bytes().all(|byte| byte.is_ascii_digit());
            Some(Self { leg: leg.parse().ok()?, progress }).filter(|_| is_plain && progress < 1.0)
        });
        let at = split.unwrap_or(Self { leg: number as u64, progress: number.abs().fract() });
        if at > Self::LIMIT { Err(OUT_OF_RANGE) } else { Ok(at) }
    }
}

impl fmt::Display for At {
    /// Nine decimals place the ship to well under a thousandth of a pixel.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let billionths = ((self.progress * 1e9).round() as u32).min(999_999_999);
        let decimals = format!(".{billionths:09}");
        write!(f, "{}{}", self.leg, decimals.trim_end_matches('0').trim_end_matches('.'))
    }
}
