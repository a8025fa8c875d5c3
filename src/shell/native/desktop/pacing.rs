//! Holds frames to the cap, on every nth refresh of the display so that they come evenly.
//!
//! `web/src/pacer.js` does the same in a browser.

use std::time::Duration;

use bevy::{
    ecs::system::NonSendMarker, prelude::*, time::common_conditions::on_real_timer,
    window::RawHandleWrapper, winit::WINIT_WINDOWS,
};
use bevy_framepace::{FramepacePlugin, FramepaceSettings, Limiter};

use super::wayland::FrameCallback;
use crate::{frame::FrameInterval, moment::FrameSystems, options::Options};

/// A display this little faster than a multiple of the cap counts as that multiple.
const LEEWAY: f64 = 1.02;
/// Virtual displays report all sorts of rates, and no real one is outside these.
const REAL_HZ: std::ops::RangeInclusive<f64> = 23.0..=1000.0;
/// No event tells of a new rate.
const POLL: Duration = Duration::from_secs(1);

/// The refresh rate of the slowest monitor that is drawn on, in hertz, if that is known.
#[derive(Resource, Default, PartialEq)]
pub struct Refresh(pub Option<f64>);

pub fn plugin(app: &mut App) {
    let is_stale = resource_changed::<Options>.or_eager(resource_changed::<Refresh>);
    app.add_plugins(FramepacePlugin)
        .init_resource::<Refresh>()
        .add_systems(Update, set_frame_limit.run_if(is_stale).in_set(FrameSystems::Input));
}

/// Follows the monitors that `winit`'s windows are on.
pub fn follow_monitors(app: &mut App) {
    let has_opened = |new: Query<(), Added<RawHandleWrapper>>| !new.is_empty();
    app.add_systems(PreUpdate, read_refresh.run_if(on_real_timer(POLL).or_eager(has_opened)));
}

fn read_refresh(mut refresh: ResMut<Refresh>, _main_thread: NonSendMarker) {
    let slowest = WINIT_WINDOWS.with_borrow(|all| {
        let monitors = all.windows.values().filter_map(|window| window.current_monitor());
        monitors.filter_map(|monitor| monitor.refresh_rate_millihertz()).min()
    });
    refresh.set_if_neq(Refresh(slowest.map(|millihertz| f64::from(millihertz) / 1e3)));
}

fn set_frame_limit(
    (options, refresh): (Res<Options>, Res<Refresh>),
    on_wayland: Query<&FrameCallback>,
    mut pacer: ResMut<FramepaceSettings>,
    mut interval: ResMut<FrameInterval>,
) {
    let Rates { shown, limit } = Rates::new(options.fps.into(), refresh.0);
    // There, input or a second monitor can start a frame early, and no vsync holds it back.
    pacer.limiter = Limiter::from_framerate(if on_wayland.is_empty() { limit } else { shown });
    interval.seconds = 1.0 / shown;
}

/// The frame rates that follow from a cap and a display, in frames a second.
struct Rates {
    /// What the display will show.
    shown: f64,
    /// What the limiter is to allow.
    limit: f64,
}

impl Rates {
    fn new(cap: f64, refresh_hz: Option<f64>) -> Self {
        let Some(hz) = refresh_hz.filter(|hz| REAL_HZ.contains(hz)) else {
            return Self { shown: cap, limit: cap };
        };
        let most = cap * LEEWAY;
        let shown = hz / (hz / most).ceil();
        // At every refresh vsync sets the pace, and a limiter at the same rate would drift against it.
        Self { shown, limit: if shown == hz { most.min(hz * LEEWAY) } else { shown } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_displays_get_the_fastest_even_rate_within_the_cap() {
        let displays = [50.0, 59.94, 60.05, 75.0, 90.0, 100.0, 120.0, 144.0, 165.0, 240.0];
        let shown = displays.map(|hz| Rates::new(60.0, Some(hz)).shown);
        assert_eq!(shown, [50.0, 59.94, 60.05, 37.5, 45.0, 50.0, 60.0, 48.0, 55.0, 60.0]);
        assert_eq!(
            [None, Some(0.0), Some(f64::NAN)].map(|hz| Rates::new(60.0, hz).limit),
            [60.0; 3]
        );
    }

    #[test]
    fn no_cap_is_passed_by_more_than_three_percent_even_without_vsync() {
        for (cap, hz) in (10..=240).flat_map(|cap| (24..=500).map(move |hz| (cap, hz))) {
            let Rates { shown, limit } = Rates::new(cap.into(), Some(hz.into()));
            assert!(shown <= limit && limit <= 1.03 * f64::from(cap), "{cap} at {hz}");
        }
    }
}
