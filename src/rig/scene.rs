//! The six stops of the zoom.

use std::ops::Range;

/// A stop of the zoom. Its number is its depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scene {
    /// In parsecs from the galaxy's centre, with X from the Sun towards that, and Z north.
    Galaxy,
    /// In astronomical units from the Sun, in the ICRF.
    Solar,
    /// In kilometres from Earth's centre, turning with it.
    Earth,
    /// In metres from the Main Quad, with Y up Palm Drive and Z up.
    Campus,
    /// In metres from the middle of the monitor, with Y up and Z towards the window.
    Room,
    /// The voyage itself. Its unit is the monitor's shorter side.
    Screen,
}

impl Scene {
    /// Every scene, from the outside in.
    pub const ALL: [Self; 6] =
        [Self::Galaxy, Self::Solar, Self::Earth, Self::Campus, Self::Room, Self::Screen];
    /// The depth at which the voyage fills the window.
    pub const VOYAGE: f64 = 5.0;

    /// The depth at which the camera rests here.
    pub fn depth(self) -> f64 {
        f64::from(self as u8)
    }

    /// The scene's name as a value of the option `depth`.
    pub fn name(self) -> &'static str {
        ["galaxy", "solar", "earth", "campus", "room", "screen"][self as usize]
    }

    /// What to call it on screen.
    pub fn title(self) -> &'static str {
        ["Milky Way", "Solar system", "Earth", "Stanford", "Room", "Voyage"][self as usize]
    }

    /// The scenes that exist at `depth`: its own and the next. The voyage is not counted.
    pub fn mounted_at(depth: f64) -> impl Iterator<Item = Self> {
        Self::ALL[..5].iter().copied().skip(depth as usize).take(2)
    }

    /// The depths at which any of it shows. They stop short of where it is mounted and dropped,
    /// which therefore changes no pixel, and leaves the camera somewhere to wait while it loads.
    pub fn seen(self) -> Range<f64> {
        match self {
            Self::Galaxy => -1.0..0.48,
            Self::Solar => 0.42..1.96,
            Self::Earth => 1.6..2.42,
            Self::Campus => 2.06..3.97,
            Self::Room => 3.2..Self::VOYAGE - 1e-6,
            Self::Screen => 3.2..6.0,
        }
    }

    /// Whether any of it shows at `depth`.
    pub fn is_seen_at(self, depth: f64) -> bool {
        self.seen().start < depth && depth < self.seen().end
    }
}
