//! An X11 window that another program owns.

use std::{
    error::Error,
    num::NonZero,
    ptr::NonNull,
    sync::mpsc::{Receiver, channel},
    thread,
};

use bevy::math::UVec2;
use wgpu::rwh::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle, XcbDisplayHandle,
    XcbWindowHandle,
};
use x11rb::{
    connection::Connection,
    errors::ConnectError,
    protocol::{
        Event,
        xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask},
    },
    xcb_ffi::XCBConnection,
};

/// The window, with a connection through which a driver can present to it.
pub struct ForeignWindow {
    pub id: u32,
    connection: XCBConnection,
    screen: usize,
}

impl ForeignWindow {
    /// The window `id`, or else the root window.
    pub fn connect(id: Option<u32>) -> Result<Self, ConnectError> {
        let (connection, screen) = XCBConnection::connect(None)?;
        Ok(Self { id: id.unwrap_or(connection.setup().roots[screen].root), connection, screen })
    }

    /// Returns its size, and its size again each time that it changes or is uncovered. The process
    /// ends when the window does.
    ///
    /// This has a thread and a connection of its own, since a driver that is presenting to a window
    /// that has gone may wait for ever.
    pub fn watch(&self) -> Result<(UVec2, Receiver<UVec2>), Box<dyn Error>> {
        let (connection, _) = x11rb::connect(None)?;
        let events = EventMask::STRUCTURE_NOTIFY | EventMask::EXPOSURE;
        connection
            .change_window_attributes(
                self.id,
                &ChangeWindowAttributesAux::new().event_mask(events),
            )?
            .check()?;
        let geometry = connection.get_geometry(self.id)?.reply()?;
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

    /// Makes it black, without a GPU.
    pub fn paint_black(&self) {
        let black = self.connection.setup().roots[self.screen].black_pixel;
        let background = ChangeWindowAttributesAux::new().background_pixel(black);
        self.connection.change_window_attributes(self.id, &background).ok();
        self.connection.clear_area(false, self.id, 0, 0, 0, 0).ok();
        self.connection.flush().ok();
    }
}

impl HasWindowHandle for ForeignWindow {
    #[expect(unsafe_code, reason = "a window handle has no safe constructor")]
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        let window = NonZero::new(self.id).ok_or(HandleError::Unavailable)?;
        // SAFETY: the handle is only a number, which the X server checks.
        Ok(unsafe { WindowHandle::borrow_raw(XcbWindowHandle::new(window).into()) })
    }
}

impl HasDisplayHandle for ForeignWindow {
    #[expect(unsafe_code, reason = "nor has a display handle")]
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        let connection = NonNull::new(self.connection.get_raw_xcb_connection());
        // SAFETY: the connection lives as long as `self`, which the handle borrows.
        Ok(unsafe {
            DisplayHandle::borrow_raw(XcbDisplayHandle::new(connection, self.screen as i32).into())
        })
    }
}
