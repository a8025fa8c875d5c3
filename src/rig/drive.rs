//! How the depth moves: momentum, the snap to a stop, glides and long jumps.

use std::ops::RangeInclusive;

use super::Scene;

/// Hops differ greatly in length, so motion is worked out in *travel*: the seconds that a glide
/// takes. This is the travel at each stop.
const TRAVEL: [f64; 6] = [0.0, 6.0, 10.5, 15.5, 19.0, 20.5];
const TRAVEL_PER_NOTCH: f64 = 0.42;
/// The time constant with which the wheel's momentum dies.
const COAST_S: f64 = 0.22;
/// At this speed the quickest swing from light to dark and back takes over a second.
const FASTEST: f64 = 4.0;
/// Momentum beyond that speed is kept, up to this much travel.
const LONGEST_COAST: f64 = 6.0;
/// Input has gone quiet after this long.
const QUIET_S: f64 = 0.8;
const SNAP_SPEED: f64 = 0.8;
/// A glide takes this long to reach its speed, and to stop.
const EASE_S: f64 = 0.7;
/// Steps are cut to this length, so that every frame rate moves alike.
const LONGEST_STEP_S: f64 = 1.0 / 240.0;

/// A goal further off than this is jumped to, landing this far short.
const JUMP_FROM: f64 = 1.5;
const JUMP_SHORT_BY: f64 = 0.16;
const BLACKOUT_S: f64 = 0.65;
/// With reduced motion, a gesture is over after this long, and cuts come no more often.
const CUT_EVERY_S: f64 = 0.5;

/// What is ready to be shown.
pub struct Road {
    /// The depths that the camera can go to now. If it stands outside them, nothing can be shown.
    pub open: RangeInclusive<f64>,
    /// Whether the data for the [`Drive::landing`] has arrived.
    pub can_land: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Movement {
    #[default]
    Still,
    Coast,
    Glide {
        goal: f64,
        speed: f64,
    },
    Jump {
        goal: f64,
        landing: f64,
    },
}

/// Moves the depth as the wheel, the keys and the tour ask.
#[derive(Clone, Debug, Default)]
pub struct Drive {
    /// Whether to cut from stop to stop instead of moving.
    pub cuts: bool,
    /// How far the picture is hidden, from 0 to 1, by a jump or for want of a scene.
    pub blackout: f64,
    /// The strength of a jump's streaks, which is negative on the way out.
    pub streaks: f64,
    movement: Movement,
    velocity: f64,
    quiet_s: f64,
    /// With cuts, the notches of this gesture so far, and whether it has had its one cut.
    gesture_notches: f64,
    has_gesture_cut: bool,
    until_next_cut_s: f64,
}

impl Drive {
    /// Sets [`Self::cuts`], and turns a move that is under way into a cut.
    pub fn use_cuts(&mut self, cuts: bool) {
        let is_new = cuts && !self.cuts;
        self.cuts = cuts;
        if let Some(goal) = self.goal().filter(|_| is_new) {
            self.glide(goal, 1.0);
        }
    }

    /// Takes a turn of the wheel or a pinch. Positive is inwards.
    pub fn push(&mut self, depth: f64, notches: f64) {
        self.quiet_s = 0.0;
        if self.cuts {
            self.gesture_notches += notches;
            if self.gesture_notches.abs() >= 0.5 && !self.has_gesture_cut {
                self.step(depth, self.gesture_notches.signum());
                self.has_gesture_cut = true;
            }
        } else {
            let kept = if self.velocity * notches > 0.0 { self.velocity } else { 0.0 };
            self.velocity = (kept * COAST_S + notches * TRAVEL_PER_NOTCH)
                .clamp(-LONGEST_COAST, LONGEST_COAST)
                / COAST_S;
            self.movement = Movement::Coast;
        }
    }

    /// Heads for the next stop inwards (1) or outwards (-1) of where it is already heading.
    pub fn step(&mut self, depth: f64, inwards: f64) {
        let from = self.goal().filter(|goal| (goal - depth) * inwards > 0.0).unwrap_or(depth);
        let next = if inwards > 0.0 { from.floor() + 1.0 } else { from.ceil() - 1.0 };
        self.glide(next.clamp(0.0, Scene::VOYAGE), 1.0);
    }

    /// Heads for `goal`, by a jump if it is far.
    pub fn go_to(&mut self, depth: f64, goal: f64) {
        self.glide(goal, 1.0);
        if !self.cuts && (goal - depth).abs() > JUMP_FROM {
            self.movement =
                Movement::Jump { goal, landing: goal - JUMP_SHORT_BY.copysign(goal - depth) };
        }
    }

    /// Heads for `goal` through everything on the way, at `speed` times the usual.
    pub fn glide(&mut self, goal: f64, speed: f64) {
        self.velocity = self.velocity.clamp(-FASTEST, FASTEST);
        self.movement = match self.cuts {
            true => Movement::Jump { goal, landing: goal },
            false => Movement::Glide { goal, speed },
        };
    }

    /// Where a jump is about to put the camera.
    pub fn landing(&self) -> Option<f64> {
        match self.movement {
            Movement::Jump { landing, .. } => Some(landing),
            _ => None,
        }
    }

    /// Whether the depth is where it was sent.
    pub fn is_still(&self) -> bool {
        self.movement == Movement::Still
    }

    /// Gives up wherever it was going.
    pub fn stop(&mut self) {
        (self.movement, self.velocity) = (Movement::Still, 0.0);
    }

    /// The depth `step_s` after `depth`.
    pub fn advance(&mut self, mut depth: f64, step_s: f64, road: &Road) -> f64 {
        let steps = (step_s / LONGEST_STEP_S).ceil().max(1.0);
        for _ in 0..steps as u32 {
            depth = self.advance_once(depth, step_s / steps, road);
        }
        depth
    }

    fn goal(&self) -> Option<f64> {
        match self.movement {
            Movement::Glide { goal, .. } | Movement::Jump { goal, .. } => Some(goal),
            _ => None,
        }
    }

    fn advance_once(&mut self, depth: f64, step_s: f64, road: &Road) -> f64 {
        self.until_next_cut_s -= step_s;
        self.quiet_s += step_s;
        if self.quiet_s > CUT_EVERY_S {
            self.gesture_notches = 0.0;
            self.has_gesture_cut = false;
        }
        let is_shown = road.open.contains(&depth);
        let is_leaving = self.landing().is_some() && road.can_land;
        self.move_blackout(depth, step_s, is_shown, is_leaving);
        match self.movement {
            Movement::Jump { goal, landing } if is_leaving && self.is_time_to_land() => {
                self.until_next_cut_s = CUT_EVERY_S;
                self.velocity = (goal - landing).signum();
                self.movement = Movement::Glide { goal, speed: 1.0 };
                if self.cuts {
                    self.stop();
                }
                landing
            }
            Movement::Jump { .. } if self.cuts || !is_leaving => depth,
            Movement::Still => depth,
            _ if !is_shown => depth,
            _ => self.travel_on(depth, step_s, &road.open),
        }
    }

    fn is_time_to_land(&self) -> bool {
        if self.cuts { self.until_next_cut_s <= 0.0 } else { self.blackout == 1.0 }
    }

    fn move_blackout(&mut self, depth: f64, step_s: f64, is_shown: bool, is_leaving: bool) {
        self.blackout = match (is_shown, self.cuts) {
            (false, _) => 1.0,
            (true, true) => 0.0,
            (true, false) => (self.blackout
                + if is_leaving { step_s } else { -step_s } / BLACKOUT_S)
                .clamp(0.0, 1.0),
        };
        let strength = self.blackout.sqrt();
        self.streaks = match self.landing() {
            Some(landing) if is_leaving && !self.cuts => strength.copysign(landing - depth),
            _ => self.streaks.clamp(-strength, strength),
        };
    }

    fn travel_on(&mut self, depth: f64, step_s: f64, open: &RangeInclusive<f64>) -> f64 {
        let (before, from) = (self.clone(), travel_at(depth));
        let speed = if let Movement::Glide { speed, .. } = self.movement { speed } else { 1.0 };
        let to = if let Some(goal) = self.goal() {
            let (left, acceleration) =
                (travel_at(goal) - from, speed.max(self.velocity.abs()) / EASE_S);
            let wanted = (2.0 * speed / EASE_S * left.abs()).sqrt().min(speed).copysign(left);
            let change = 1.5 * acceleration * step_s;
            self.velocity += (wanted - self.velocity).clamp(-change, change);
            if (self.velocity * step_s).abs() >= left.abs() && self.velocity * left >= 0.0 {
                self.stop();
                goal
            } else {
                depth_at(from + self.velocity * step_s)
            }
        } else {
            let lost = self.velocity.clamp(-FASTEST, FASTEST) * (1.0 - (-step_s / COAST_S).exp());
            self.velocity -= lost;
            if self.quiet_s > QUIET_S && self.velocity.abs() < SNAP_SPEED {
                self.movement = Movement::Glide { goal: depth.round(), speed: SNAP_SPEED };
            }
            depth_at(from + lost * COAST_S)
        };
        // While the way is shut the camera waits, and keeps its momentum for when it opens.
        if !open.contains(&to) {
            *self = Self { quiet_s: 0.0, ..before };
        }
        to.clamp(*open.start(), *open.end())
    }
}

fn travel_at(depth: f64) -> f64 {
    let hop = (depth as usize).min(4);
    TRAVEL[hop] + (TRAVEL[hop + 1] - TRAVEL[hop]) * (depth - hop as f64)
}

fn depth_at(travel: f64) -> f64 {
    TRAVEL.array_windows().map(|[from, to]| ((travel - from) / (to - from)).clamp(0.0, 1.0)).sum()
}
