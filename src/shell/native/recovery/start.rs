//! Turns Bevy's failure to start into one line.

use std::panic::{self, AssertUnwindSafe};

use crate::shell::native::Failure;

/// Runs `build`. Bevy has no way but a panic to say that there is no display or no GPU.
pub fn start<T>(build: impl FnOnce() -> T) -> Result<T, Failure> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(build));
    panic::set_hook(usual_hook);
    outcome.map_err(|payload| {
        let reason =
            payload.downcast_ref::<String>().map_or("", |text| text.lines().next().unwrap_or(""));
        Failure(if reason.contains("event loop") {
            return no_display();
        } else if reason.contains("Unable to find a GPU") {
            "no usable GPU: Yonder needs a Vulkan, Metal or DirectX 12 driver".into()
        } else {
            format!("cannot start the renderer: {reason}")
        })
    })
}

pub fn no_display() -> Failure {
    Failure("cannot open a window: there is no display (`yonder shot` needs none)".into())
}
