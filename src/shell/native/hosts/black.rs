//! The screensaver when nothing can be drawn: black on every monitor, painted without a GPU.

use std::{num::NonZero, time::Duration};

use bevy::{
    ecs::entity::EntityHashMap,
    input::InputPlugin,
    prelude::*,
    window::{RawHandleWrapper, ThreadLockedRawWindowHandleWrapper as Handles},
    winit::{UpdateMode, WinitSettings},
};
use softbuffer::{Context, SoftBufferError, Surface};

use super::{dismissal, event_loop, monitors};
use crate::shell::{
    Builder,
    native::{Failure, recovery::start::start},
};

/// X11 keeps nothing of a window that was covered, so it is painted again this often.
const REPAINT: Duration = Duration::from_secs(1);

type Surfaces = EntityHashMap<Surface<Handles, Handles>>;

pub fn run() -> Result<(), Failure> {
    let (mut app, mode) = (App::new(), UpdateMode::reactive_low_power(REPAINT));
    let engine =
        (TaskPoolPlugin::default(), InputPlugin, Builder::no_window_yet(), event_loop::plugin);
    start(|| _ = app.add_plugins(engine))?;
    app.add_plugins((monitors::plugin, dismissal::plugin))
        .insert_resource(WinitSettings { focused_mode: mode, unfocused_mode: mode })
        .init_non_send::<Surfaces>()
        .add_systems(Update, paint_all)
        .run();
    Ok(())
}

fn paint_all(
    windows: Query<(Entity, &Window, &RawHandleWrapper)>,
    mut surfaces: NonSendMut<Surfaces>,
) {
    surfaces.retain(|entity, _| windows.contains(*entity));
    for (entity, window, handles) in &windows {
        // Even unpainted, the window is there to be dismissed.
        let surface = surfaces.remove(&entity).map_or_else(|| surface_for(handles), Ok);
        surfaces.extend(
            surface.and_then(|it| paint(it, window.physical_size())).map(|it| (entity, it)),
        );
    }
}

#[expect(unsafe_code, reason = "Bevy hands out a window's handles no other way")]
fn surface_for(handles: &RawHandleWrapper) -> Result<Surface<Handles, Handles>, SoftBufferError> {
    // SAFETY: a system that has a `NonSend` parameter runs on the main thread.
    let (display, window) = unsafe { (handles.get_handle(), handles.get_handle()) };
    Surface::new(&Context::new(display)?, window)
}

fn paint(
    mut surface: Surface<Handles, Handles>,
    size: UVec2,
) -> Result<Surface<Handles, Handles>, SoftBufferError> {
    let [width, height] =
        size.to_array().map(|side| NonZero::new(side).unwrap_or(NonZero::<u32>::MIN));
    surface.resize(width, height)?;
    let mut buffer = surface.buffer_mut()?;
    buffer.fill(0);
    buffer.present()?;
    Ok(surface)
}
