//! The one sound: the gravitational-wave chirp of a pair of stars spiralling together.
//!
//! It illustrates the inspiral law, f ∝ (1 − t/tc)^(−3/8), with the time and the pitch brought to a
//! human scale. Nothing here touches a device. A shell plays each [`Play`], and opens its output
//! only then.

use std::f64::consts::TAU;

use bevy::prelude::*;

use crate::{
    flight::smoothstep,
    moment::{FrameSystems, Intent},
    options::Options,
};

/// The number of samples in each second of the chirp.
pub const SAMPLE_RATE: u32 = 44_100;
/// The time from the start to the merger.
pub const MERGER_S: f64 = 6.0;
const FIRST_HZ: f64 = 130.0;
/// The stars touch this long before the law would send the pitch to infinity.
const CONTACT_S: f64 = 0.012;
const LOUDEST: f64 = 0.4;

/// Tells the shell what to do with its audio output.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Play {
    /// Play these mono samples, in place of any that are playing.
    Samples(Vec<f32>),
    /// Stop, and let the device go.
    Silence,
}

/// The pair of stars at one instant.
#[derive(Clone, Copy, Debug)]
pub struct Inspiral {
    /// The distance between them, from 1 at the start.
    pub separation: f64,
    /// The cycles of the wave so far. This is the integral of the pitch, so it has no jumps.
    pub cycles: f64,
}

impl Inspiral {
    /// The pair `seconds` after the start.
    pub fn at(seconds: f64) -> Self {
        let left = (1.0 - seconds / MERGER_S).max(0.0);
        Self {
            separation: left.powf(0.25),
            cycles: 1.6 * FIRST_HZ * MERGER_S * (1.0 - left.powf(0.625)),
        }
    }
}

/// The samples of the chirp.
pub fn chirp() -> Vec<f32> {
    let end_s = MERGER_S - CONTACT_S;
    let loudest = Inspiral::at(end_s).separation * LOUDEST;
    let sample = |index: u32| {
        let seconds = f64::from(index) / f64::from(SAMPLE_RATE);
        let pair = Inspiral::at(seconds);
        // Fading both ends keeps them from clicking.
        let envelope = smoothstep(0.0, 0.3, seconds) * smoothstep(end_s, end_s - 0.006, seconds);
        (envelope * loudest / pair.separation * (TAU * pair.cycles).sin()) as f32
    };
    (0..(end_s * f64::from(SAMPLE_RATE)) as u32).map(sample).collect()
}

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Play>()
        .add_systems(Update, start_or_stop_chirp.in_set(FrameSystems::Intents));
}

fn start_or_stop_chirp(
    mut intents: MessageReader<Intent>,
    options: Res<Options>,
    mut was_on: Local<bool>,
    mut play: MessageWriter<Play>,
) {
    if std::mem::replace(&mut *was_on, options.sound) && !options.sound {
        play.write(Play::Silence);
    }
    for intent in intents.read() {
        match intent {
            Intent::ShowBinary if options.sound => play.write(Play::Samples(chirp())),
            Intent::ClosePanel => play.write(Play::Silence),
            _ => continue,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pitch_recovered_from_the_samples_follows_the_inspiral_law() {
        let samples = chirp();
        let rising = (0..).zip(samples.array_windows()).filter(|(_, [a, b])| *a < 0.0 && *b >= 0.0);
        let crossings: Vec<_> = rising
            .map(|(index, [a, b])| {
                (f64::from(index) + f64::from(a / (a - b))) / f64::from(SAMPLE_RATE)
            })
            .collect();
        let points: Vec<_> = crossings
            .array_windows()
            .map(|[a, b]| ((1.0 - 0.5 * (a + b) / MERGER_S).ln(), -(b - a).ln()))
            .collect();
        let mean = |of: &dyn Fn(&(f64, f64)) -> f64| {
            points.iter().map(of).sum::<f64>() / points.len() as f64
        };
        let slope = (mean(&|(x, y)| x * y) - mean(&|p| p.0) * mean(&|p| p.1))
            / (mean(&|(x, _)| x * x) - mean(&|p| p.0).powi(2));
        assert!((slope + 0.375).abs() < 0.001, "{slope}");
        // A jump in phase would make one cycle longer than the last.
        assert!(points.array_windows().all(|[a, b]| b.1 > a.1 - 1e-4));
    }

    #[test]
    fn the_chirp_is_quiet_and_starts_and_ends_without_a_click() {
        let samples = chirp();
        let loudest = samples.iter().fold(0.0f32, |loudest, sample| loudest.max(sample.abs()));
        assert!((0.3..=0.4).contains(&loudest));
        assert!(samples[1].abs() < 1e-3 && samples[samples.len() - 1].abs() < 1e-3);
    }
}
