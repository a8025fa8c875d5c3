//! Each option's name, help and grammar.

use std::fmt;

use bevy::math::UVec2;

use super::{Backend, Motion, Options, Quality};
use crate::{astro::Utc, flight::Speed, rig::Scene, universe::Seed};

/// The longest side of a window or picture, which every desktop GPU can hold.
pub const MAX_SIDE: u32 = 8192;

type Problem = String;

/// Where an option can be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// As a flag, or in a link.
    Anywhere,
    /// As a flag only. A link must not be able to take over the screen.
    Flag,
    /// In a link only. It means something only to a browser.
    Page,
}

/// One option.
pub struct Spec {
    /// Its name, as a flag and in a link.
    pub name: &'static str,
    /// What stands for its value in help; a switch has none.
    pub value_name: Option<&'static str>,
    /// One line of help.
    pub help: &'static str,
    /// A valid value.
    pub example: &'static str,
    /// Where it can be given.
    pub scope: Scope,
    set: fn(&mut Options, &str) -> Result<(), Problem>,
}

/// Every option.
pub const OPTIONS: &[Spec] = &[
    Spec {
        name: "seed",
        value_name: Some("SEED"),
        help: "Which trip: up to 8 hex digits, or any text; random is a new one every 20 minutes [default: a new one]",
        example: "c0ffee",
        scope: Scope::Anywhere,
        set: |options, text| {
            (options.seed, options.renews) =
                (Seed::named(text), text.eq_ignore_ascii_case("random"));
            Ok(())
        },
    },
    Spec {
        name: "at",
        value_name: Some("AT"),
        help: "How far along, 0 to 10^12: N starts leg N, and N.5 is its best view [default: 0]",
        example: "3.5",
        scope: Scope::Anywhere,
        set: |options, text| text.parse().map(|at| options.at = Some(at)).map_err(Problem::from),
    },
    Spec {
        name: "depth",
        value_name: Some("DEPTH"),
        help: "How far in, 0 to 5, or galaxy, solar, earth, campus, room or screen [default: screen]",
        example: "earth",
        scope: Scope::Anywhere,
        set: |options, text| {
            let named = one_of(text, Scene::ALL.map(|scene| (scene.name(), scene.depth())));
            let depth =
                named.or(text.parse().ok()).filter(|depth| (0.0..=Scene::VOYAGE).contains(depth));
            let problem = "must be from 0 to 5, or galaxy, solar, earth, campus, room or screen";
            depth.map(|depth| options.depth = depth.abs()).ok_or(problem.into())
        },
    },
    Spec {
        name: "utc",
        value_name: Some("DATE"),
        help: "The date, or date and time, of the real sky, from 1950 to 2050 [default: now]",
        example: "1969-07-20T20:17",
        scope: Scope::Anywhere,
        set: |options, text| Utc::or_now(text).map(|utc| options.utc = utc),
    },
    Spec {
        name: "speed",
        value_name: Some("SPEED"),
        help: "slow, normal or fast [default: normal]",
        example: "slow",
        scope: Scope::Anywhere,
        set: |options, text| {
            let speed = one_of(text, Speed::ALL.map(|speed| (speed.name(), speed)));
            speed.map(|speed| options.speed = speed).ok_or("must be slow, normal or fast".into())
        },
    },
    Spec {
        name: "only",
        value_name: Some("KINDS"),
        help: "Kinds to visit, with commas: planet, nebula, asteroid, comet, star, black-hole [default: all]",
        example: "planet,nebula",
        scope: Scope::Anywhere,
        set: |options, text| text.parse().map(|only| options.only = only).map_err(Problem::from),
    },
    Spec {
        name: "quality",
        value_name: Some("QUALITY"),
        help: "auto (follow the frame rate), low, medium or high [default: auto]",
        example: "medium",
        scope: Scope::Anywhere,
        set: |options, text| {
            let quality = one_of(text, Quality::ALL.map(|quality| (quality.name(), quality)));
            quality
                .map(|quality| options.quality = quality)
                .ok_or("must be auto, low, medium or high".into())
        },
    },
    Spec {
        name: "fps",
        value_name: Some("FPS"),
        help: "The frame cap, or a film's rate, 10 to 240 [default: 60]",
        example: "30",
        scope: Scope::Anywhere,
        set: |options, text| {
            let fps = text.parse().ok().filter(|fps| (10..=240).contains(fps));
            fps.map(|fps| options.fps = fps).ok_or("must be a whole number from 10 to 240".into())
        },
    },
    Spec {
        name: "motion",
        value_name: Some("MOTION"),
        help: "auto (follow the system), full or reduced [default: auto]",
        example: "reduced",
        scope: Scope::Anywhere,
        set: |options, text| {
            let motion = one_of(text, Motion::ALL.map(|motion| (motion.name(), motion)));
            motion
                .map(|motion| options.motion = motion)
                .ok_or("must be auto, full or reduced".into())
        },
    },
    Spec {
        name: "captions",
        value_name: None,
        help: "Name each encounter as it passes [default: on]",
        example: "off",
        scope: Scope::Anywhere,
        set: |options, text| switch(text).map(|on| options.captions = on),
    },
    Spec {
        name: "sound",
        value_name: None,
        help: "Play the chirp when its marker is chosen [default: on]",
        example: "off",
        scope: Scope::Anywhere,
        set: |options, text| switch(text).map(|on| options.sound = on),
    },
    Spec {
        name: "constellations",
        value_name: None,
        help: "Draw the constellation figures in the real sky",
        example: "on",
        scope: Scope::Anywhere,
        set: |options, text| switch(text).map(|on| options.constellations = on),
    },
    Spec {
        name: "tour",
        value_name: None,
        help: "Zoom out to the galaxy and back, again and again",
        example: "on",
        scope: Scope::Anywhere,
        set: |options, text| switch(text).map(|on| options.tour = on),
    },
    Spec {
        name: "overlay",
        value_name: None,
        help: "Show the performance overlay",
        example: "on",
        scope: Scope::Anywhere,
        set: |options, text| switch(text).map(|on| options.overlay = on),
    },
    Spec {
        name: "paused",
        value_name: None,
        help: "Start paused",
        example: "on",
        scope: Scope::Anywhere,
        set: |options, text| switch(text).map(|on| options.paused = on),
    },
    Spec {
        name: "controls",
        value_name: None,
        help: "Show the controls and take input; off is for signs and embeds [default: on]",
        example: "off",
        scope: Scope::Anywhere,
        set: |options, text| switch(text).map(|on| options.controls = on),
    },
    Spec {
        name: "backend",
        value_name: Some("BACKEND"),
        help: "webgpu or webgl2 [default: the best that works]",
        example: "webgl2",
        scope: Scope::Page,
        set: |options, text| {
            let backend = one_of(text, Backend::ALL.map(|backend| (backend.name(), backend)));
            let backend = backend.ok_or("must be webgpu or webgl2".into());
            backend.map(|backend| options.backend = Some(backend))
        },
    },
    Spec {
        name: "size",
        value_name: Some("WxH"),
        help: "Size in pixels, up to 8192 a side [default: 1920x1080 for a picture or a film]",
        example: "1920x1080",
        scope: Scope::Flag,
        set: |options, text| {
            let size = size(text).ok_or("must be a width and a height, each from 1 to 8192".into());
            size.map(|size| options.size = Some(size))
        },
    },
    Spec {
        name: "fullscreen",
        value_name: None,
        help: "Start fullscreen",
        example: "on",
        scope: Scope::Flag,
        set: |options, text| switch(text).map(|on| options.fullscreen = on),
    },
    Spec {
        name: "screensaver",
        value_name: None,
        help: "Cover every monitor until a key or the mouse; it does not lock the screen",
        example: "on",
        scope: Scope::Flag,
        set: |options, text| switch(text).map(|on| options.screensaver = on),
    },
];

impl Spec {
    /// The option of this name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        OPTIONS.iter().find(|spec| spec.name.eq_ignore_ascii_case(name))
    }

    /// Sets this option from `text`, or leaves `options` as they are.
    pub fn apply(&self, options: &mut Options, text: &str) -> Result<(), BadValue> {
        (self.set)(options, text.trim()).map_err(|problem| BadValue {
            name: self.name,
            given: text.chars().take(60).collect(),
            problem,
            example: self.example,
        })
    }
}

/// A value that its option cannot take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadValue {
    /// The option's name.
    pub name: &'static str,
    given: String,
    problem: Problem,
    /// A value that it can take.
    pub example: &'static str,
}

impl BadValue {
    /// What is wrong with it.
    pub fn complaint(&self) -> String {
        format!("{} {} (got {:?})", self.name, self.problem, self.given)
    }

    /// The message, with `prefix` before the option's name: `--` for a flag.
    pub fn message(&self, prefix: &str) -> String {
        format!("{prefix}{}; for example {prefix}{}={}", self.complaint(), self.name, self.example)
    }
}

impl fmt::Display for BadValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(""))
    }
}

fn one_of<T, const N: usize>(text: &str, names: [(&str, T); N]) -> Option<T> {
    names.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|(_, value)| value)
}

fn switch(text: &str) -> Result<bool, Problem> {
    match text.to_ascii_lowercase().as_str() {
        "" | "on" | "true" | "yes" | "1" => Ok(true),
        "off" | "false" | "no" | "0" => Ok(false),
        _ => Err("must be on or off".into()),
    }
}

fn size(text: &str) -> Option<UVec2> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    Some(UVec2::new(side(width)?, side(height)?))
}
