//! The viewer's say in how fast a leg is flown.

/// How fast the viewer has asked the ship to fly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Speed {
    /// The ship flies at 0.6 times its normal speed.
    Slow,
    /// The speed for which legs are timed.
    #[default]
    Normal,
    /// 1.4 times normal in the cruise, and as fast as the limit on sweep allows in a pass.
    Fast,
}

impl Speed {
    /// Every setting, slowest first.
    pub const ALL: [Self; 3] = [Self::Slow, Self::Normal, Self::Fast];

    /// The setting `steps` faster than this one, stopping at the ends.
    pub fn stepped(self, steps: isize) -> Self {
        Self::ALL[(self as usize).saturating_add_signed(steps).min(Self::ALL.len() - 1)]
    }
}

/// Everything but the window's shape that changes how fast the ship flies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pace {
    /// How fast the viewer has asked the ship to fly.
    pub speed: Speed,
    /// Whether motion is reduced, so that nothing sweeps faster than 2°/s.
    pub reduced: bool,
}

impl Pace {
    /// The factor on the speed of the cruise.
    pub(super) fn cruise(self) -> f64 {
        [0.6, 1.0, 1.4][self.speed as usize]
    }

    /// The factor on the speed of the encounter.
    pub(super) fn encounter(self) -> f64 {
        let factors = if self.reduced { [0.2, 0.29, 0.29] } else { [0.6, 1.0, 1.18] };
        factors[self.speed as usize]
    }

    /// How much earlier than usual the ship leaves warp.
    pub(super) fn early_braking(self) -> f64 {
        if self.reduced { 40.0 } else { 0.0 }
    }
}
