//! Hands what is chosen in the settings panel to a shell's store.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    moment::{Intent, Notice},
    options::Setting,
};

#[derive(SystemParam)]
pub(super) struct Choices<'w, 's> {
    intents: MessageReader<'w, 's, Intent>,
    notices: MessageWriter<'w, Notice>,
    has_warned: Local<'s, bool>,
}

impl Choices<'_, '_> {
    /// Calls `save` for each new choice. The first reason that it gives for failing is shown.
    pub fn keep(&mut self, save: impl Fn(Setting) -> Result<(), String>) {
        for intent in self.intents.read() {
            if let Intent::Set(setting) = intent
                && let Err(reason) = save(*setting)
                && !std::mem::replace(&mut *self.has_warned, true)
            {
                let text = format!("Settings will last only until Yonder closes: {reason}");
                self.notices.write(Notice::Brief(text));
            }
        }
    }
}
