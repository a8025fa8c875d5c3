//! Draws into a window that XScreenSaver, or its settings program, owns.
//!
//! `winit` cannot adopt a window, so it is left out. Input is never asked for, and so stays the host's.

use std::{
    error::Error,
    num::NonZero,
    ptr::NonNull,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{Receiver, channel},
    },
    thread,
};

use bevy::{
    prelude::*,
    render::settings::WgpuSettings,
    window::{PrimaryWindow, WindowResized},
};
use signal_hook::consts::SIGCONT;
use wgpu::rwh::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle, XcbDisplayHandle,
    XcbWindowHandle,
};
use x11rb::{
    connection::Connection,
    protocol::{
        Event,
        xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask},
    },
    xcb_ffi::XCBConnection,
};

use super::live;
use crate::{
    frame::SceneCamera,
    moment::{Activity, FrameSystems},
    options::Options,
    shell::{
        engine,
        native::{
            Failure,
            desktop::{pacing::Refresh, x11::X11},
            recovery::start::no_display,
        },
    },
    ui::UiPlugin,
};

/// The host's window. From when it is found, the process ends when it does.
pub struct Host {
    drawable: Drawable,
    size: UVec2,
    /// Its size, each time that it changes or is uncovered.
    changes: Receiver<UVec2>,
}

struct Drawable {
    connection: XCBConnection,
    screen: usize,
    window: u32,
}

impl HasWindowHandle for Drawable {
    #[expect(unsafe_code, reason = "a window handle has no safe constructor")]
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        let window = NonZero::new(self.window).ok_or(HandleError::Unavailable)?;
        // SAFETY: the handle is only a number, which the X server checks.
        Ok(unsafe { WindowHandle::borrow_raw(XcbWindowHandle::new(window).into()) })
    }
}

impl HasDisplayHandle for Drawable {
    #[expect(unsafe_code, reason = "nor has a display handle")]
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        let connection = NonNull::new(self.connection.get_raw_xcb_connection());
        // SAFETY: the connection lives as long as `self`, which the handle borrows.
        Ok(unsafe {
            DisplayHandle::borrow_raw(XcbDisplayHandle::new(connection, self.screen as i32).into())
        })
    }
}

impl Host {
    /// The window `id`, or else the root window.
    pub fn find(id: Option<u32>) -> Result<Self, Failure> {
        let (connection, screen) = XCBConnection::connect(None).or(Err(no_display()))?;
        let window = id.unwrap_or(connection.setup().roots[screen].root);
        let (size, changes) =
            watch(window).map_err(|_| Failure(format!("there is no window {window:#x}")))?;
        Ok(Self { drawable: Drawable { connection, screen, window }, size, changes })
    }

    pub fn build(self, options: Options, ui: UiPlugin, gpu: WgpuSettings) -> Result<App, Failure> {
        let window = Window { resolution: self.size.into(), ..default() };
        let windows = WindowPlugin { primary_window: Some(window), ..default() };
        // XScreenSaver starts a new process when its monitors change.
        let refresh_hz = X11::connect().and_then(|x11| x11.refresh_hz(self.drawable.window));
        let mut app = live::assemble(options, ui, gpu, windows, engine::adopt(self.drawable))?;
        app.insert_resource(Refresh(refresh_hz.unwrap_or_default()))
            .add_systems(Update, forget_stops().in_set(FrameSystems::Input));
        app.world_mut().spawn(SceneCamera::default());
        app.set_runner(move |app| run(app, &self.changes));
        Ok(app)
    }

    pub fn stay_black(self) -> Result<(), Failure> {
        let Drawable { connection, screen, window } = self.drawable;
        let black = connection.setup().roots[screen].black_pixel;
        let background = ChangeWindowAttributesAux::new().background_pixel(black);
        connection.change_window_attributes(window, &background).ok();
        connection.clear_area(false, window, 0, 0, 0, 0).ok();
        connection.flush().ok();
        self.changes.iter().for_each(drop);
        Ok(())
    }
}

/// Follows `window` from a thread and a connection of its own, since a driver that is presenting to
/// a window that has gone may wait for ever.
fn watch(window: u32) -> Result<(UVec2, Receiver<UVec2>), Box<dyn Error>> {
    let (connection, _) = x11rb::connect(None)?;
    let events = EventMask::STRUCTURE_NOTIFY | EventMask::EXPOSURE;
    connection
        .change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(events))?
        .check()?;
    let geometry = connection.get_geometry(window)?.reply()?;
    let mut size = UVec2::new(geometry.width.into(), geometry.height.into());
    let (first, (sender, changes)) = (size, channel());
    thread::spawn(move || {
        loop {
            match connection.wait_for_event() {
                Ok(Event::DestroyNotify(_)) | Err(_) => signal_hook::low_level::exit(0),
                Ok(Event::ConfigureNotify(new)) => {
                    size = UVec2::new(new.width.into(), new.height.into())
                }
                Ok(_) => {}
            }
            sender.send(size).ok();
        }
    });
    Ok((first, changes))
}

fn run(mut app: App, changes: &Receiver<UVec2>) -> AppExit {
    app.finish();
    app.cleanup();
    loop {
        app.update();
        if let Some(exit) = app.should_exit() {
            return exit;
        }
        let world = app.world_mut();
        let is_idle = world.resource::<Activity>().is_idle();
        let awaited = changes.iter().take(is_idle.into());
        let Some(size) = awaited.chain(changes.try_iter()).last() else { continue };
        world.resource_mut::<Activity>().has_slept = is_idle;
        let mut primary = world.query_filtered::<(Entity, &mut Window), With<PrimaryWindow>>();
        let (entity, mut window) = primary.single_mut(world).expect("it is never closed");
        window.resolution.set_physical_resolution(size.x, size.y);
        world.write_message(WindowResized {
            window: entity,
            width: size.x as f32,
            height: size.y as f32,
        });
    }
}

/// XScreenSaver stops its child while it asks for a password. No time passes for the ship then.
fn forget_stops() -> impl FnMut(ResMut<Activity>) {
    let (was_stopped, mut was_just_stopped) = (Arc::new(AtomicBool::new(false)), false);
    signal_hook::flag::register(SIGCONT, was_stopped.clone()).expect("it may be caught");
    move |mut activity| {
        // The gap is this frame's or the next one's, by which side of the clock's tick the stop came.
        let before = std::mem::replace(&mut was_just_stopped, was_stopped.swap(false, Relaxed));
        activity.has_slept |= before || was_just_stopped;
    }
}
