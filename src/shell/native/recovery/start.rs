//! Turns a failure to start into one line.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{Arc, OnceLock},
};

use crate::shell::native::Failure;

/// Runs `build`. Bevy has no way but a panic to say that there is no display or no GPU.
pub fn start<T>(build: impl FnOnce() -> T) -> Result<T, Failure> {
    let (usual_hook, first_panic) = (panic::take_hook(), Arc::new(OnceLock::new()));
    let noted = first_panic.clone();
    panic::set_hook(Box::new(move |panic| {
        let reason = panic.payload_as_str().and_then(|text| text.lines().next()).unwrap_or("");
        let place = panic.location().map(|place| format!(" ({place})")).unwrap_or_default();
        noted.get_or_init(|| format!("{reason}{place}"));
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(build));
    panic::set_hook(usual_hook);
    outcome.map_err(|_| match first_panic.get().map_or("", String::as_str) {
        reason if reason.contains("event loop") => no_display(),
        reason if reason.contains("Unable to find a GPU") => {
            Failure("no usable GPU: Yonder needs a Vulkan, Metal or DirectX 12 driver".into())
        }
        reason => Failure(format!("cannot start: {reason}")),
    })
}

pub fn no_display() -> Failure {
    Failure("cannot open a window: there is no display (`yonder shot` needs none)".into())
}
