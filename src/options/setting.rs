//! The options that are kept from one run to the next.

use super::{BadValue, Motion, Options, Quality, Spec, near::nearest};
use crate::{flight::Speed, universe::Kinds};

/// One setting and a value for it. [`Options`] has a field for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the option of the same name")]
pub enum Setting {
    Speed(Speed),
    Only(Kinds),
    Quality(Quality),
    Fps(u32),
    Motion(Motion),
    Captions(bool),
    Constellations(bool),
    Sound(bool),
}

impl Setting {
    /// The name of every setting. People's saved settings use these and the values below.
    pub const NAMES: [&str; 8] =
        ["speed", "only", "quality", "fps", "motion", "captions", "constellations", "sound"];

    /// The option that the setting called `name` sets, in any letter case.
    pub fn spec(name: &str) -> Option<&'static Spec> {
        Spec::named(name).filter(|spec| Self::NAMES.contains(&spec.name))
    }

    /// What to say about a `name` that is not a setting's, if it was probably meant as one. Any
    /// other may be a later release's.
    pub fn remark_on(name: &str) -> Option<String> {
        if Spec::named(name).is_some() {
            return Some(format!("{name} is not a setting; give it as a flag or in a link"));
        }
        let near = nearest(name, Self::NAMES.into_iter())?;
        Some(format!("{name} is not a setting; did you mean {near}?"))
    }

    /// Its name, and its value as that option reads it.
    pub fn entry(self) -> (&'static str, String) {
        match self {
            Self::Speed(speed) => ("speed", speed.name().into()),
            Self::Only(Kinds::ALL) => ("only", "all".into()),
            Self::Only(kinds) => ("only", kinds.to_string()),
            Self::Quality(quality) => ("quality", quality.name().into()),
            Self::Fps(fps) => ("fps", fps.to_string()),
            Self::Motion(motion) => ("motion", motion.name().into()),
            Self::Captions(is_on) => ("captions", is_on.to_string()),
            Self::Constellations(is_on) => ("constellations", is_on.to_string()),
            Self::Sound(is_on) => ("sound", is_on.to_string()),
        }
    }
}

impl Options {
    /// Applies a saved value. A name that is not a setting's is ignored.
    pub fn apply_saved(&mut self, name: &str, value: &str) -> Result<(), BadValue> {
        Setting::spec(name).map_or(Ok(()), |spec| spec.apply(self, value))
    }
}
