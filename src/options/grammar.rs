//! How each sort of value is read from text, and written back.

use bevy::math::UVec2;

use crate::{
    astro::Utc,
    flight::At,
    rig::Scene,
    universe::{Kinds, Seed},
};

/// The longest side of a window or picture, which every desktop GPU can hold.
pub const MAX_SIDE: u32 = 8192;
pub(super) const ON_OFF: [&str; 2] = ["on", "off"];

/// The text of one sort of value.
pub(super) trait Grammar {
    type Value;

    /// The error finishes a sentence that starts with the option's name.
    fn read(&self, text: &str) -> Result<Self::Value, String>;

    /// A value that stands for "not given" has no text.
    fn write(&self, value: &Self::Value) -> Option<String>;

    /// All the values that it takes, if those are a few words.
    fn words(&self) -> Vec<&'static str> {
        Vec::new()
    }
}

/// On or off. No text at all is on.
pub(super) struct Switch;

impl Grammar for Switch {
    type Value = bool;

    fn read(&self, text: &str) -> Result<bool, String> {
        match text.to_ascii_lowercase().as_str() {
            "" | "on" | "true" | "yes" | "1" => Ok(true),
            "off" | "false" | "no" | "0" => Ok(false),
            _ => Err("must be on or off".into()),
        }
    }

    /// Saved settings have `true` and `false`, as TOML does.
    fn write(&self, is_on: &bool) -> Option<String> {
        Some(is_on.to_string())
    }

    fn words(&self) -> Vec<&'static str> {
        ON_OFF.into()
    }
}

/// One of two or more words, each with its value.
pub(super) struct OneOf<T, const N: usize>(pub [(&'static str, T); N]);

impl<T: Copy + PartialEq, const N: usize> Grammar for OneOf<T, N> {
    type Value = T;

    fn read(&self, text: &str) -> Result<T, String> {
        let found = self.0.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
        found.map(|(_, value)| *value).ok_or_else(|| {
            format!("must be {} or {}", self.words()[..N - 1].join(", "), self.words()[N - 1])
        })
    }

    fn write(&self, value: &T) -> Option<String> {
        self.0.iter().find(|(_, each)| each == value).map(|(word, _)| word.to_string())
    }

    fn words(&self) -> Vec<&'static str> {
        self.0.iter().map(|(word, _)| *word).collect()
    }
}

/// A whole number within these bounds, which are both allowed.
pub(super) struct WholeNumber {
    pub least: u32,
    pub most: u32,
}

impl Grammar for WholeNumber {
    type Value = u32;

    fn read(&self, text: &str) -> Result<u32, String> {
        let Self { least, most } = *self;
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("must be a whole number from {least} to {most}"))
    }

    fn write(&self, number: &u32) -> Option<String> {
        Some(number.to_string())
    }
}

/// Hex digits, or any other text, which is hashed.
pub(super) struct SeedText;

impl Grammar for SeedText {
    type Value = Option<Seed>;

    fn read(&self, text: &str) -> Result<Option<Seed>, String> {
        Ok(Seed::named(text))
    }

    fn write(&self, seed: &Option<Seed>) -> Option<String> {
        seed.map(|seed| seed.to_string())
    }
}

/// A leg's number, with the progress through it as decimals.
pub(super) struct LegAndProgress;

impl Grammar for LegAndProgress {
    type Value = Option<At>;

    fn read(&self, text: &str) -> Result<Option<At>, String> {
        Ok(Some(text.parse()?))
    }

    fn write(&self, at: &Option<At>) -> Option<String> {
        at.map(|at| at.to_string())
    }
}

/// Kinds of encounter with commas between them, or `all`.
pub(super) struct KindList;

impl Grammar for KindList {
    type Value = Kinds;

    fn read(&self, text: &str) -> Result<Kinds, String> {
        Ok(text.parse()?)
    }

    fn write(&self, kinds: &Kinds) -> Option<String> {
        Some(if *kinds == Kinds::ALL { "all".into() } else { kinds.to_string() })
    }
}

/// A depth of the zoom, or the name of one of its stops.
pub(super) struct Depth;

impl Grammar for Depth {
    type Value = f64;

    fn read(&self, text: &str) -> Result<f64, String> {
        let stops = OneOf(Scene::ALL.map(|scene| (scene.name(), scene.depth())));
        let depth = stops.read(text).ok().or(text.parse().ok());
        // `-0` is in range, and would be written back with its sign.
        let depth = depth.filter(|depth| (0.0..=Scene::VOYAGE).contains(depth)).map(f64::abs);
        depth.ok_or("must be from 0 to 5, or galaxy, solar, earth, campus, room or screen".into())
    }

    fn write(&self, depth: &f64) -> Option<String> {
        Some(depth.to_string())
    }
}

/// A date and perhaps a time, or `now`.
pub(super) struct Date;

impl Grammar for Date {
    type Value = Option<Utc>;

    fn read(&self, text: &str) -> Result<Option<Utc>, String> {
        Utc::or_now(text)
    }

    fn write(&self, utc: &Option<Utc>) -> Option<String> {
        Some(utc.map_or("now".into(), |utc| utc.to_string()))
    }
}

/// A width and a height in pixels, as `WxH`.
pub(super) struct Size;

impl Grammar for Size {
    type Value = Option<UVec2>;

    fn read(&self, text: &str) -> Result<Option<UVec2>, String> {
        let side = |text: &str| WholeNumber { least: 1, most: MAX_SIDE }.read(text.trim()).ok();
        let sides = text.split_once(['x', 'X', '×']);
        let size = sides.and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
        size.map(Some).ok_or(format!("must be a width and a height, each from 1 to {MAX_SIDE}"))
    }

    fn write(&self, size: &Option<UVec2>) -> Option<String> {
        size.map(|size| format!("{}x{}", size.x, size.y))
    }
}
