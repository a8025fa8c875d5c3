//! Follows the system's reduced-motion setting.

use bevy::{
    platform::cell::SyncCell,
    prelude::*,
    tasks::{block_on, futures_lite::StreamExt, poll_once},
};
use mundy::{Interest, Preferences, PreferencesStream};

use crate::moment::{FrameSystems, Playback};

/// A stream that gives the system's setting at the start, and again whenever it changes.
#[derive(Resource)]
struct SystemMotion(SyncCell<PreferencesStream>);

pub fn plugin(app: &mut App) {
    app.insert_resource(SystemMotion(SyncCell::new(Preferences::stream(Interest::ReducedMotion))))
        .add_systems(Update, follow_system_motion.in_set(FrameSystems::Input));
}

fn follow_system_motion(mut system: ResMut<SystemMotion>, mut playback: ResMut<Playback>) {
    if let Some(Some(preferences)) = block_on(poll_once(system.0.get().next())) {
        playback.system_reduces_motion = preferences.reduced_motion.is_reduce();
    }
}
