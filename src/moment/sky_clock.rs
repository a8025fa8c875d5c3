//! How the date of the real sky moves.

use bevy::prelude::*;

use super::{FrameSystems, Intent, Moment, Playback, Step};
use crate::{astro::Utc, flight::smoothstep, options::Options};

const HOUR_S: f64 = 3_600.0;
const DAY_S: f64 = 24.0 * HOUR_S;
/// The sky's seconds for each real one.
const RATES: [f64; 7] = [1.0, 60.0, 600.0, HOUR_S, 6.0 * HOUR_S, 10.0 * DAY_S, 100.0 * DAY_S];
/// The units of a rate, each with the least rate that is given in it.
const UNITS: [(f64, f64, &str); 4] =
    [(2.0 * DAY_S, DAY_S, "days"), (HOUR_S, HOUR_S, "h"), (60.0, 60.0, "min"), (0.0, 1.0, "s")];
/// The fastest rate for where the camera turns with Earth, and day and night would flash.
const FASTEST_NEAR_EARTH: usize = 4;
/// The fastest rate near Earth when motion is reduced.
const FASTEST_NEAR_EARTH_REDUCED: usize = 2;
/// The camera turns to follow Earth between these depths. Once a day the shorter way round changes
/// sides, which would show as a jump, so there the clock slows to real time.
const JOINS_EARTH: [f64; 2] = [1.0, 1.45];

/// How the date of the real sky moves, as the time controls have set it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct SkyClock {
    /// Whether the date is the wall clock's.
    pub follows_now: bool,
    /// Whether the viewer has stopped it.
    pub is_stopped: bool,
    /// Whether it runs backwards.
    pub is_reversed: bool,
    rate: usize,
}

impl SkyClock {
    /// A clock that runs in real time, from a date of its own or from now.
    pub fn new(follows_now: bool) -> Self {
        Self { follows_now, ..default() }
    }

    /// What the date is doing, in a word or two.
    pub fn readout(&self, moment: &Moment, options: &Options, playback: &Playback) -> String {
        let rate = self.rate(moment.depth, playback.pace(options).reduced).round();
        let (_, unit_s, unit) = UNITS.iter().find(|unit| rate.abs() >= unit.0).unwrap_or(&UNITS[3]);
        match moment.utc {
            _ if self.is_stopped => "stopped".into(),
            _ if !playback.is_flying(options) => "paused".into(),
            Utc::LAST if rate > 0.0 => "end of 2050".into(),
            Utc::FIRST if rate < 0.0 => "start of 1950".into(),
            _ if rate == 1.0 => "real time".into(),
            // The font has a dash, and no minus.
            _ => format!("{:.0} {unit}/s", rate / unit_s).replace('-', "–"),
        }
    }

    /// The sky's seconds for each real one at `depth`.
    pub fn rate(&self, depth: f64, is_reduced: bool) -> f64 {
        let (free, held) = (RATES[self.rate], RATES[self.rate_near_earth(is_reduced)]);
        let [from, to] = JOINS_EARTH;
        let rate = free.powf(smoothstep(from + 0.01, from, depth))
            * held.powf(smoothstep(to, to + 0.1, depth));
        if self.is_reversed { -rate } else { rate }
    }

    /// All but [`Self::follows_now`], as a number for a snapshot.
    pub fn code(&self) -> usize {
        4 * self.rate + 2 * usize::from(self.is_reversed) + usize::from(self.is_stopped)
    }

    /// Takes up a [`Self::code`].
    pub fn restore(&mut self, code: usize) {
        (self.rate, self.is_reversed, self.is_stopped) =
            (code / 4 % RATES.len(), code & 2 != 0, code & 1 != 0);
    }

    fn rate_near_earth(&self, is_reduced: bool) -> usize {
        self.rate.min(if is_reduced { FASTEST_NEAR_EARTH_REDUCED } else { FASTEST_NEAR_EARTH })
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (set_sky_clock.in_set(FrameSystems::Intents), run_sky_clock.in_set(FrameSystems::Advance)),
    );
}

fn set_sky_clock(
    mut intents: MessageReader<Intent>,
    (options, playback): (Res<Options>, Res<Playback>),
    mut clock: ResMut<SkyClock>,
    mut moment: ResMut<Moment>,
) {
    for intent in intents.read() {
        let own = SkyClock { follows_now: false, ..*clock };
        *clock = match *intent {
            Intent::TimeNow => {
                moment.utc = Utc::now();
                SkyClock::new(true)
            }
            Intent::SetDate(utc) => {
                moment.utc = utc;
                own
            }
            Intent::ToggleTime => SkyClock { is_stopped: !clock.is_stopped, ..own },
            Intent::ReverseTime => {
                SkyClock { is_reversed: !clock.is_reversed, is_stopped: false, ..own }
            }
            Intent::StepTimeRate(steps) => {
                let is_reduced = playback.pace(&options).reduced;
                let is_near = moment.depth > JOINS_EARTH[0];
                let limited = |rate| {
                    if is_near {
                        SkyClock { rate, ..own }.rate_near_earth(is_reduced)
                    } else {
                        rate
                    }
                };
                let rate =
                    limited(limited(clock.rate).saturating_add_signed(steps).min(RATES.len() - 1));
                SkyClock { rate, is_stopped: false, ..own }
            }
            _ => continue,
        };
    }
}

fn run_sky_clock(
    clock: Res<SkyClock>,
    (options, playback): (Res<Options>, Res<Playback>),
    step: Res<Step>,
    mut moment: ResMut<Moment>,
) {
    if playback.is_flying(&options) && !clock.is_stopped {
        moment.utc = match clock.follows_now {
            true => Utc::now(),
            false => {
                moment.utc.after(**step * clock.rate(moment.depth, playback.pace(&options).reduced))
            }
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_readout_says_what_the_date_is_really_doing() {
        let says = |rate, is_reversed, link: &str| {
            let mut options = Options { depth: 1.0, ..default() };
            options.apply_link(&format!("?utc=2000-01-01&{link}")).unwrap();
            let clock = SkyClock { rate, is_reversed, ..default() };
            clock.readout(&Moment::from(&options), &options, &Playback::from(&options))
        };
        let forwards = Vec::from_iter((0..7).map(|rate| says(rate, false, ""))).join(", ");
        assert_eq!(forwards, "real time, 1 min/s, 10 min/s, 1 h/s, 6 h/s, 10 days/s, 100 days/s");
        assert_eq!([0, 3].map(|rate| says(rate, true, "")), ["–1 s/s", "–1 h/s"]);
        assert_eq!(["paused", "at=3.5"].map(|link| says(3, false, link)), ["paused"; 2]);
        assert_eq!(says(6, false, "utc=2050-12-31T23:59:59"), "end of 2050");
        assert_eq!(says(6, true, "utc=2050-12-31T23:59:59"), "–100 days/s");
        assert_eq!(says(6, true, "utc=1950-01-01"), "start of 1950");
        assert_eq!(
            ["depth=1.2", "depth=2"].map(|link| says(6, false, link)),
            ["real time", "6 h/s"]
        );
    }

    #[test]
    fn no_rate_brings_more_than_a_day_a_second_where_earth_can_be_seen() {
        let fastest = SkyClock { rate: RATES.len() - 1, ..default() };
        assert_eq!(fastest.rate(1.0, false), 100.0 * DAY_S);
        for depth in [1.02, 2.0, 3.0, 4.5] {
            assert!(fastest.rate(depth, false) < 0.3 * DAY_S && fastest.rate(depth, true) < HOUR_S);
        }
    }
}
