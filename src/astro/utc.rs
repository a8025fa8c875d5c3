//! Dates from 1950 to 2050.

use std::{fmt, str::FromStr};

use jiff::Timestamp;

use super::written;

const DAY_S: f64 = 86_400.0;
/// Noon on 1 January 2000.
const J2000_UNIX_S: f64 = 946_728_000.0;

/// How far the ephemeris's clock is ahead of UTC, by year. Joining these with straight lines
/// follows the leap seconds to within one, in which the Moon moves a kilometre.
const TDB_AHEAD_S: [(f64, f64); 9] = [
    (1950.0, 29.0),
    (1960.0, 33.0),
    (1965.0, 35.4),
    (1972.0, 42.2),
    (1980.0, 50.7),
    (1990.0, 56.7),
    (1999.0, 63.9),
    (2005.0, 64.4),
    (2017.0, 69.2),
];

/// An instant, in seconds of Unix time.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Utc(f64);

impl Utc {
    /// The start of 1950.
    pub const FIRST: Self = Self(-631_152_000.0);
    /// The last second of 2050.
    pub const LAST: Self = Self(2_556_143_999.0);

    /// What the wall clock says.
    pub fn now() -> Self {
        Self(Timestamp::now().as_duration().as_secs_f64()).after(0.0)
    }

    /// The date that `text` names, or none if that is `now`.
    pub fn or_now(text: &str) -> Result<Option<Self>, String> {
        if text.trim().eq_ignore_ascii_case("now") { Ok(None) } else { text.parse().map(Some) }
    }

    /// This many seconds later, but no further than the ends of the range.
    pub fn after(self, seconds: f64) -> Self {
        Self((self.0 + seconds).clamp(Self::FIRST.0, Self::LAST.0))
    }

    /// The start of its second, which is all that a link holds.
    pub fn whole(self) -> Self {
        Self(self.0.floor())
    }

    /// Days from J2000 by Earth's turning, which UTC follows to within a second.
    pub fn solar_days(self) -> f64 {
        (self.0 - J2000_UNIX_S) / DAY_S
    }

    /// Days from J2000 by the ephemeris's clock.
    pub fn ephemeris_days(self) -> f64 {
        let year = 2000.0 + self.solar_days() / 365.25;
        let gained = TDB_AHEAD_S.array_windows().map(|[(from, before), (to, after)]| {
            (after - before) * ((year - from) / (to - from)).clamp(0.0, 1.0)
        });
        self.solar_days() + (TDB_AHEAD_S[0].1 + gained.sum::<f64>()) / DAY_S
    }

    /// The date and time as people write them: `1969-07-20 20:17:40`.
    pub fn plain(self) -> String {
        self.to_string().replace('T', " ").replace('Z', "")
    }
}

impl FromStr for Utc {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let seconds = written::instant(text)?.as_duration().as_secs_f64();
        match (Self::FIRST.0..=Self::LAST.0).contains(&seconds.floor()) {
            true => Ok(Self(seconds).after(0.0)),
            false => Err("must be from 1950 to 2050".into()),
        }
    }
}

impl fmt::Display for Utc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Timestamp::from_second(self.0.floor() as i64).expect("it is in range").fmt(f)
    }
}
