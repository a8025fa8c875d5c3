//! The options that are kept from one run to the next.

use bevy::prelude::Message;

use super::{OPTIONS, Options, Scope, Spec, near::nearest};
use crate::universe::Kind;

/// A choice in the settings panel. It is applied to the options in force and to those that are
/// saved, which may differ because of a link.
#[derive(Message, Clone, Debug)]
pub enum Choice {
    /// Gives an option the value that this text reads as.
    Value(&'static Spec, String),
    /// Visits this kind or not, and leaves the other kinds as they are.
    Kind(Kind, bool),
}

impl Choice {
    /// The option that it changes.
    pub fn spec(&self) -> &'static Spec {
        match self {
            Self::Value(spec, _) => spec,
            Self::Kind(..) => Spec::named("only").expect("it is in the table"),
        }
    }

    /// Makes this choice in `options`.
    pub fn apply(&self, options: &mut Options) {
        match self {
            Self::Value(spec, text) => {
                spec.apply(options, text).expect("a button's value is valid")
            }
            Self::Kind(kind, is_wanted) => options.only = options.only.with(*kind, *is_wanted),
        }
    }
}

impl Spec {
    /// The options that are saved.
    pub fn saved() -> impl Iterator<Item = &'static Self> {
        OPTIONS.iter().filter(|spec| matches!(spec.scope, Scope::Saved { .. }))
    }

    /// What to say about a `name` that is not a setting's, if it was probably meant as one. Any
    /// other may be a later release's.
    pub fn remark_on_unsaved(name: &str) -> Option<String> {
        if Self::named(name).is_some() {
            return Some(format!("{name} is not a setting; give it as a flag or in a link"));
        }
        let near = nearest(name, Self::saved().map(|spec| spec.name))?;
        Some(format!("{name} is not a setting; did you mean {near}?"))
    }
}

impl Options {
    /// The defaults with what a store has under each setting's name, and a notice for each value
    /// that cannot be used.
    pub fn from_store(read: impl Fn(&str) -> Option<String>) -> (Self, Vec<String>) {
        let mut options = Self::default();
        let bad =
            Spec::saved().filter_map(|spec| spec.apply(&mut options, &read(spec.name)?).err());
        let notices =
            bad.map(|bad| format!("In the saved settings, {}", bad.complaint())).collect();
        (options, notices)
    }
}
