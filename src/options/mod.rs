//! The options, defined once for flags, links and saved settings.
//!
//! [`OPTIONS`] is the table; the command line and [`Options::apply_link`] both walk it. Sources are
//! applied weakest first, so a flag beats a link, which beats a saved setting, which beats the default.

mod link;
mod near;
mod query;
mod setting;
mod table;

use bevy::math::UVec2;

pub use link::{address_for, link_to, zoom_part};
pub use query::NotALink;
pub use setting::Setting;
pub use table::{BadValue, MAX_SIDE, OPTIONS, Scope, Spec};

use crate::{
    astro::Utc,
    flight::{At, Speed},
    rig::Scene,
    universe::{Kinds, Seed},
};

/// Whether motion is reduced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    /// Follow the system's setting.
    #[default]
    Auto,
    /// Streaks and full speed.
    Full,
    /// No streaks, and nothing faster than 2°/s.
    Reduced,
}

impl Motion {
    /// Every choice.
    pub const ALL: [Self; 3] = [Self::Auto, Self::Full, Self::Reduced];

    fn name(self) -> &'static str {
        ["auto", "full", "reduced"][self as usize]
    }
}

/// How well the scene is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    /// As well as the frame rate allows; without a window, high.
    #[default]
    Auto,
    /// At half the resolution, with fewer effects and coarser bakes.
    Low,
    /// At 70% of the resolution.
    Medium,
    /// In full.
    High,
}

impl Quality {
    /// Every choice.
    pub const ALL: [Self; 4] = [Self::Auto, Self::Low, Self::Medium, Self::High];

    fn name(self) -> &'static str {
        ["auto", "low", "medium", "high"][self as usize]
    }
}

/// How a browser reaches the GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    /// The newer and better way.
    WebGpu,
    /// The way that nearly every browser has.
    WebGl2,
}

impl Backend {
    /// Every choice.
    pub const ALL: [Self; 2] = [Self::WebGpu, Self::WebGl2];

    /// Its name in a link.
    pub fn name(self) -> &'static str {
        ["webgpu", "webgl2"][self as usize]
    }
}

/// What the viewer has asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// The trip; a new one if none is named.
    pub seed: Option<Seed>,
    /// Whether a new trip takes over every so often.
    pub renews: bool,
    /// Where to start, if that was given.
    pub at: Option<At>,
    /// How far in to start.
    pub depth: f64,
    /// The date of the real sky, unless that is now.
    pub utc: Option<Utc>,
    /// The speed setting.
    pub speed: Speed,
    /// The kinds of encounter to visit.
    pub only: Kinds,
    /// How well the scene is drawn.
    pub quality: Quality,
    /// The frame cap.
    pub fps: u32,
    /// Whether motion is reduced.
    pub motion: Motion,
    /// Whether captions show.
    pub captions: bool,
    /// Whether the chirp may be heard.
    pub sound: bool,
    /// Whether the constellation figures show.
    pub constellations: bool,
    /// Whether the zoom flies itself.
    pub tour: bool,
    /// Whether the performance overlay shows.
    pub overlay: bool,
    /// Whether the ship starts paused.
    pub paused: bool,
    /// Whether there are controls, and input is taken.
    pub controls: bool,
    /// The backend that a browser is to try first.
    pub backend: Option<Backend>,
    /// The size of the window or picture, in pixels.
    pub size: Option<UVec2>,
    /// Whether the window starts fullscreen.
    pub fullscreen: bool,
    /// Whether to be a screensaver, and not a window.
    pub screensaver: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: None,
            renews: false,
            at: None,
            depth: Scene::VOYAGE,
            utc: None,
            speed: Speed::Normal,
            only: Kinds::ALL,
            quality: Quality::Auto,
            fps: 60,
            motion: Motion::Auto,
            captions: true,
            sound: true,
            constellations: false,
            tour: false,
            overlay: false,
            paused: false,
            controls: true,
            backend: None,
            size: None,
            fullscreen: false,
            screensaver: false,
        }
    }
}

#[cfg(test)]
mod tests;
