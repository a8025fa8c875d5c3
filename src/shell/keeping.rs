//! Hands what is chosen in the settings panel to a shell's store.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    moment::{Intent, Notice},
    options::{Options, Setting},
};

#[derive(SystemParam)]
pub(super) struct Choices<'w, 's> {
    intents: MessageReader<'w, 's, Intent>,
    notices: MessageWriter<'w, Notice>,
    has_warned: Local<'s, bool>,
}

impl Choices<'_, '_> {
    /// Calls `save` for each new choice. The first reason that it gives for failing is shown.
    ///
    /// The kinds on show may be a link's, so a click on one changes those that `load` finds.
    pub fn keep(
        &mut self,
        load: impl Fn() -> Options,
        save: impl Fn(Setting) -> Result<(), String>,
    ) {
        for intent in self.intents.read() {
            let setting = match *intent {
                Intent::Set(setting) => setting,
                Intent::Visit(kind, is_wanted) => Setting::Only(load().only.with(kind, is_wanted)),
                _ => continue,
            };
            if let Err(reason) = save(setting)
                && !std::mem::replace(&mut *self.has_warned, true)
            {
                let text = format!("Settings will last only until Yonder closes: {reason}");
                self.notices.write(Notice::Brief(text));
            }
        }
    }
}
