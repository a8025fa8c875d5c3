//! Hands what is chosen in the settings panel to a shell's store.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    moment::Notice,
    options::{Choice, Options},
};

#[derive(SystemParam)]
pub(super) struct Choices<'w, 's> {
    choices: MessageReader<'w, 's, Choice>,
    notices: MessageWriter<'w, Notice>,
    has_warned: Local<'s, bool>,
}

impl Choices<'_, '_> {
    /// Calls `save` with the name and the text of each setting that has been chosen. The first reason
    /// that it gives for failing is shown.
    ///
    /// The options in force may be a link's, so a choice changes those that `load` finds.
    pub fn keep(
        &mut self,
        load: impl Fn() -> Options,
        save: impl Fn(&str, &str) -> Result<(), String>,
    ) {
        for choice in self.choices.read() {
            let (spec, mut saved) = (choice.spec(), load());
            choice.apply(&mut saved);
            if let Err(reason) = save(spec.name, &spec.text(&saved).expect("a setting has a value"))
                && !std::mem::replace(&mut *self.has_warned, true)
            {
                let text = format!("Settings will last only until Yonder closes: {reason}");
                self.notices.write(Notice::Brief(text));
            }
        }
    }
}
