//! The zoom flying itself: out to the galaxy and back, with an encounter between rounds.

use super::{Drive, Scene};
use crate::flight::At;

/// The tour's speed, as a share of a glide's usual speed.
const SPEED: f64 = 0.28;
/// How long the camera rests at a stop; with cuts, that is all there is to see.
const REST_S: f64 = 4.0;
const REST_BETWEEN_CUTS_S: f64 = 12.0;
/// By this far through a leg its subject has gone by.
const PASSED: f64 = 0.9;

/// A tour in progress.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tour {
    inwards: f64,
    rest_left_s: f64,
    /// Between rounds: whether it has watched the ship come up to a best view.
    has_seen_approach: bool,
}

impl Default for Tour {
    fn default() -> Self {
        Self { inwards: -1.0, rest_left_s: 0.0, has_seen_approach: false }
    }
}

impl Tour {
    /// Makes it rest this long before it goes on.
    pub fn delay(&mut self, seconds: f64) {
        self.rest_left_s = seconds;
    }

    /// Sends `drive` on to the next stop when it is time. The ship is `progress` through its leg.
    pub fn steer(&mut self, drive: &mut Drive, depth: f64, progress: f64, step_s: f64) {
        if !drive.is_still() {
            return;
        }
        if depth == Scene::VOYAGE && self.inwards > 0.0 {
            self.has_seen_approach |= progress < At::BEST_VIEW;
            if !self.has_seen_approach || progress < PASSED {
                return;
            }
            *self = Self::default();
        }
        self.rest_left_s -= step_s;
        if self.rest_left_s <= 0.0 {
            if depth == 0.0 {
                self.inwards = 1.0;
            }
            drive.glide(
                if self.inwards > 0.0 { depth.floor() + 1.0 } else { depth.ceil() - 1.0 },
                SPEED,
            );
            self.rest_left_s = if drive.cuts { REST_BETWEEN_CUTS_S } else { REST_S };
        }
    }
}
