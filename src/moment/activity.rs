//! Whether there is any reason to draw another frame.

use bevy::prelude::*;

/// A change takes this many frames to reach the screen.
const SETTLING_FRAMES: u32 = 4;

/// Whatever is changing says so here in each frame. When nothing does, the shell stops running
/// frames until there is input.
#[derive(Resource, Default)]
pub struct Activity {
    calm_frames: u32,
    /// Set by a shell that has stopped, so that the gap is not taken for a long frame.
    pub has_slept: bool,
}

impl Activity {
    /// Says that the picture is changing.
    pub fn stir(&mut self) {
        self.calm_frames = 0;
    }

    /// Whether another frame would be the same as the last.
    pub fn is_calm(&self) -> bool {
        self.calm_frames >= SETTLING_FRAMES
    }
}

pub(super) fn plugin(app: &mut App) {
    let count = |mut activity: ResMut<Activity>| {
        activity.calm_frames = activity.calm_frames.saturating_add(1)
    };
    app.init_resource::<Activity>().add_systems(First, count);
}
