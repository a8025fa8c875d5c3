//! Chooses a tier of quality from how long frames take. It has no systems, so that it can be tried
//! on made-up traces.
//!
//! Under a frame cap the interval between frames shows an overrun but never headroom, so a better
//! tier has to be tried to be known. And a long interval may be the display's doing, so a worse
//! tier is kept only if it helps.

/// Frames are judged by their mean interval over this long. The median would not do: under vsync it
/// stays at one refresh until half of all frames are late.
const WINDOW_S: f64 = 1.0;
/// The longest interval of a window is left out as a hitch, and one more for each this many frames.
const FRAMES_PER_HITCH: usize = 30;
/// Frames overrun when the rest take this many times the budget: when one in fourteen is late.
const SLACK: f64 = 1.07;
/// How long an overrun must last: in general, and after a promotion.
const SUSTAINED_S: f64 = 3.0;
const SUSTAINED_ON_PROBATION_S: f64 = 2.0;
/// A promotion has failed if it is undone within this long, which is longer than a leg.
const PROBATION_S: f64 = 120.0;
/// The clean stretch before a promotion, at first and after failures.
const FIRST_WAIT_S: f64 = 20.0;
const LONGEST_WAIT_S: f64 = 1_280.0;
/// Demotions have helped if they bring the interval down to this share.
const HELPED: f64 = 0.88;
/// Demotions that have not helped are undone after this many.
const FUTILE_STEPS: usize = 3;

/// The tier for one scene. 0 is the best.
#[derive(Clone, Debug)]
pub struct Governor {
    /// The tier to draw at.
    pub tier: usize,
    worst_tier: usize,
    intervals_s: Vec<f64>,
    /// How long frames have overrun, or if negative, how long they have not.
    overrun_s: f64,
    /// An interval that drawing less does not shorten: the display's, or a battery saver's.
    limit_s: f64,
    /// The tier and the interval that the latest demotions have yet to improve on.
    trial: Option<(usize, f64)>,
    wait_s: f64,
    probation_left_s: f64,
    was_promoted_last: bool,
}

impl Governor {
    /// Starts at the best tier.
    pub fn new(worst_tier: usize) -> Self {
        Self {
            tier: 0,
            worst_tier,
            intervals_s: Vec::new(),
            overrun_s: 0.0,
            limit_s: 0.0,
            trial: None,
            wait_s: FIRST_WAIT_S,
            probation_left_s: 0.0,
            was_promoted_last: false,
        }
    }

    /// Whether frames are overrunning, and so whether the GPU's time is worth measuring.
    pub fn is_overrunning(&self) -> bool {
        self.overrun_s > 0.0
    }

    /// Takes one frame's interval, what that should be, and a recent time on the GPU if there is one.
    pub fn record(&mut self, interval_s: f64, budget_s: f64, gpu_s: Option<f64>) {
        self.intervals_s.push(interval_s);
        let window_s: f64 = self.intervals_s.iter().sum();
        if window_s < WINDOW_S {
            return;
        }
        self.intervals_s.sort_by(f64::total_cmp);
        let count = self.intervals_s.len();
        let usual = &self.intervals_s[..(count - 1 - count / FRAMES_PER_HITCH).max(1)];
        let mean_s = usual.iter().sum::<f64>() / usual.len() as f64;
        self.intervals_s.clear();
        self.probation_left_s -= window_s;
        if mean_s * SLACK < self.limit_s {
            self.limit_s = 0.0;
        }
        if mean_s > SLACK * budget_s.max(self.limit_s) {
            self.overrun_s = self.overrun_s.max(0.0) + window_s.min(1.1 * WINDOW_S);
            if self.overrun_s
                >= if self.probation_left_s > 0.0 { SUSTAINED_ON_PROBATION_S } else { SUSTAINED_S }
            {
                self.demote(mean_s, gpu_s.is_some_and(|gpu_s| gpu_s < 0.5 * budget_s));
            }
        } else {
            (self.overrun_s, self.trial) = (self.overrun_s.min(0.0) - window_s, None);
            if -self.overrun_s >= self.wait_s && self.tier > 0 {
                self.promote();
            }
        }
    }

    fn demote(&mut self, mean_s: f64, is_gpu_idle: bool) {
        self.overrun_s = 0.0;
        if is_gpu_idle {
            self.limit_s = mean_s;
            return;
        }
        if std::mem::take(&mut self.probation_left_s) > 0.0 {
            self.wait_s = (2.0 * self.wait_s).min(LONGEST_WAIT_S);
        }
        self.was_promoted_last = false;
        let unhelped = self.trial.filter(|(_, before_s)| mean_s > HELPED * before_s);
        let (since, _) = *self.trial.insert(unhelped.unwrap_or((self.tier, mean_s)));
        if self.tier < self.worst_tier.min(since + FUTILE_STEPS) {
            self.tier += 1;
        } else {
            (self.tier, self.limit_s, self.trial) = (since, mean_s, None);
        }
    }

    fn promote(&mut self) {
        // Two promotions running mean that the load has gone, and the rest may come sooner.
        if std::mem::replace(&mut self.was_promoted_last, true) {
            self.wait_s = FIRST_WAIT_S;
        }
        (self.tier, self.overrun_s, self.probation_left_s) = (self.tier - 1, 0.0, PROBATION_S);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME_S: f64 = 1.0 / 60.0;
    /// Each tier's share of the best one's work.
    const WORK: [f64; 6] = [1.0, 0.7, 0.49, 0.36, 0.25, 0.2];

    /// The tier in each second, on a display that refreshes every `refresh_s`, where a frame at the
    /// best tier takes `cost_s` of the seconds so far.
    fn trace(
        seconds: usize,
        refresh_s: f64,
        is_timed: bool,
        cost_s: impl Fn(f64) -> f64,
    ) -> Vec<usize> {
        let (mut governor, mut now_s, mut tiers) = (Governor::new(5), 0.0, Vec::new());
        while tiers.len() < seconds {
            let gpu_s = cost_s(now_s) * WORK[governor.tier];
            let interval_s = (gpu_s.max(FRAME_S) / refresh_s - 1e-9).ceil() * refresh_s;
            governor.record(interval_s, FRAME_S, is_timed.then_some(gpu_s));
            now_s += interval_s;
            tiers.resize(tiers.len().max(now_s as usize), governor.tier);
        }
        tiers
    }

    fn changes(tiers: &[usize]) -> usize {
        tiers.array_windows().filter(|[a, b]| a != b).count()
    }

    #[test]
    fn a_slow_gpu_settles_at_the_best_tier_that_fits_and_probes_less_and_less() {
        for is_timed in [false, true] {
            let tiers = trace(7_200, FRAME_S, is_timed, |_| 0.03);
            assert!(tiers[1] == 0 && tiers[9] == 2, "{:?}", &tiers[..12]);
            assert!(tiers[9..].iter().filter(|tier| **tier != 2).count() < 35);
            assert!(changes(&tiers[3_600..]) <= 6);
        }
    }

    #[test]
    fn an_overrun_is_measured_in_seconds_however_few_the_frames() {
        let tiers = trace(40, FRAME_S, false, |_| 0.6);
        assert!(tiers[2] == 0 && tiers[5] == 1 && tiers[39] >= 4, "{tiers:?}");
    }

    #[test]
    fn quality_comes_back_under_the_cap_when_the_load_goes() {
        let tiers = trace(400, FRAME_S, false, |now_s| if now_s < 60.0 { 0.06 } else { 0.005 });
        assert_eq!((tiers[25], tiers[399]), (4, 0));
    }

    #[test]
    fn missed_refreshes_count_even_while_most_frames_are_on_time() {
        let tier_after = |late_every: usize, budget_s: f64| {
            let mut governor = Governor::new(5);
            for frame in 0..600 {
                let is_late = governor.tier == 0 && frame % late_every == 0;
                governor.record(budget_s * if is_late { 2.0 } else { 1.0 }, budget_s, None);
            }
            governor.tier
        };
        // 45 and 50 frames a second, and then a rare miss.
        assert_eq!([3, 5, 40].map(|late_every| tier_after(late_every, FRAME_S)), [1, 1, 0]);
        assert_eq!(tier_after(1000, 2.0 / 75.0), 0, "every second refresh of 75 is on time");
    }

    #[test]
    fn hitches_and_sleeps_change_nothing() {
        let mut governor = Governor::new(5);
        for frame in 0..20_000 {
            governor.record(
                [(50, 0.4), (701, 3_600.0)]
                    .iter()
                    .find(|(every, _)| frame % every == 0)
                    .map_or(FRAME_S, |gap| gap.1),
                FRAME_S,
                None,
            );
            assert_eq!(governor.tier, 0);
        }
    }

    #[test]
    fn a_display_that_gives_only_thirty_frames_keeps_the_best_tier() {
        assert_eq!(changes(&trace(600, 1.0 / 30.0, true, |_| 0.004)), 0);
        // With no way to time the GPU, it finds out by trying once.
        let tiers = trace(600, 1.0 / 30.0, false, |_| 0.004);
        assert!(tiers.iter().all(|tier| *tier <= 3) && tiers[15..].iter().all(|tier| *tier == 0));
    }

    #[test]
    fn cheap_cruises_between_dear_encounters_do_not_make_it_flap() {
        let tiers =
            trace(7_200, FRAME_S, true, |now_s| if now_s % 90.0 < 70.0 { 0.008 } else { 0.022 });
        assert!(changes(&tiers[3_600..]) <= 12, "{}", changes(&tiers[3_600..]));
    }
}
