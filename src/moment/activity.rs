//! Whether there is any reason to draw another frame.

use bevy::prelude::*;

/// A change takes this many frames to reach the screen.
const SETTLING_FRAMES: u32 = 4;

/// Whatever is changing says so here in each frame. When nothing does, the shell stops running
/// frames until there is input.
#[derive(Resource, Clone, Default)]
pub struct Activity {
    idle_frames: u32,
    /// Whether every bake is done and faded in, so that waiting would not change the picture.
    pub is_finished: bool,
    /// Set by a shell that has stopped, so that the gap is not taken for a long frame.
    pub has_slept: bool,
}

impl Activity {
    /// Says that the picture is changing.
    pub fn request_frame(&mut self) {
        self.idle_frames = 0;
    }

    /// Whether another frame would be the same as the last.
    pub fn is_idle(&self) -> bool {
        self.idle_frames >= SETTLING_FRAMES
    }
}

pub(super) fn plugin(app: &mut App) {
    let count = |mut activity: ResMut<Activity>| {
        activity.idle_frames = activity.idle_frames.saturating_add(1)
    };
    app.init_resource::<Activity>().add_systems(First, count);
}
