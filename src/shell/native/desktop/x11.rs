//! What `winit` cannot ask of an X server, or tell it.

use std::{error::Error, thread};

use bevy::{prelude::*, window::RawHandleWrapper};
use wgpu::rwh::RawWindowHandle;
use x11rb::{
    connection::Connection,
    protocol::{
        Event,
        randr::ConnectionExt as _,
        xinput::{self, ConnectionExt as _, Device, DeviceClassData, DeviceType, XIEventMask},
        xproto::{AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, MapState},
    },
    rust_connection::RustConnection,
};

type Answer<T> = Result<T, Box<dyn Error>>;

/// From this version of XInput, raw events arrive even while another program has a grab.
const XINPUT_VERSION: (u16, u16) = (2, 2);
/// The keys that makers add to keyboards: volume, brightness, media and the like.
const VENDOR_KEYSYMS: std::ops::RangeInclusive<u32> = 0x1008_0000..=0x1008_ffff;
/// In a request to a window manager, this says that an application makes it.
const FROM_AN_APPLICATION: u32 = 1;
const EVERY_WORKSPACE: u32 = u32::MAX;

x11rb::atom_manager! {
    Atoms: AtomsCookie { _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN, _NET_WM_DESKTOP, }
}

/// A connection of Yonder's own. The resource exists once a window has opened on an X server.
#[derive(Resource)]
pub struct X11 {
    connection: RustConnection,
    root: u32,
    atoms: Atoms,
}

pub fn plugin(app: &mut App) {
    let connect = |mut commands: Commands,
                   new: Query<&RawHandleWrapper, Added<RawHandleWrapper>>| {
        if let Some(Ok(x11)) = new.iter().find_map(id_of).map(|_| X11::connect()) {
            commands.insert_resource(x11);
        }
    };
    app.add_systems(First, connect.run_if(not(resource_exists::<X11>)));
}

/// The X server's number for a window of `winit`'s, if it is on one.
pub fn id_of(handles: &RawHandleWrapper) -> Option<u32> {
    match handles.get_window_handle() {
        RawWindowHandle::Xlib(handle) => handle.window.try_into().ok(),
        _ => None,
    }
}

impl X11 {
    pub fn connect() -> Answer<Self> {
        let (connection, screen) = x11rb::connect(None)?;
        let (root, atoms) =
            (connection.setup().roots[screen].root, Atoms::new(&connection)?.reply()?);
        connection.xinput_xi_query_version(XINPUT_VERSION.0, XINPUT_VERSION.1)?.reply()?;
        Ok(Self { connection, root, atoms })
    }

    /// A window on another workspace is unmapped, and X11 does not call that covered.
    pub fn is_unmapped(&self, window: u32) -> Answer<bool> {
        Ok(self.connection.get_window_attributes(window)?.reply()?.map_state != MapState::VIEWABLE)
    }

    /// What the window manager says. `winit` knows only what it asked for itself.
    pub fn is_fullscreen(&self, window: u32) -> Answer<bool> {
        let Atoms { _NET_WM_STATE: name, _NET_WM_STATE_FULLSCREEN: fullscreen, .. } = self.atoms;
        let states = self.connection.get_property(false, window, name, AtomEnum::ATOM, 0, 64)?;
        Ok(states.reply()?.value32().into_iter().flatten().any(|state| state == fullscreen))
    }

    pub fn set_fullscreen(&self, window: u32, is_wanted: bool) -> Answer<()> {
        let Atoms { _NET_WM_STATE: name, _NET_WM_STATE_FULLSCREEN: fullscreen, .. } = self.atoms;
        self.ask_manager(window, name, [is_wanted.into(), fullscreen, 0, FROM_AN_APPLICATION, 0])
    }

    pub fn show_on_every_workspace(&self, window: u32) -> Answer<()> {
        let request = [EVERY_WORKSPACE, FROM_AN_APPLICATION, 0, 0, 0];
        self.ask_manager(window, self.atoms._NET_WM_DESKTOP, request)
    }

    fn ask_manager(&self, window: u32, name: u32, request: [u32; 5]) -> Answer<()> {
        let listeners = EventMask::SUBSTRUCTURE_NOTIFY | EventMask::SUBSTRUCTURE_REDIRECT;
        let message = ClientMessageEvent::new(32, window, name, request);
        Ok(self.connection.send_event(false, self.root, listeners, message)?.check()?)
    }

    /// Whether the pointer last used has a wheel that is two buttons, as under VNC or in a virtual
    /// machine. `winit` then counts the press and the release (winit#1606).
    pub fn is_wheel_counted_twice(&self) -> Answer<bool> {
        let devices = self.connection.xinput_xi_query_device(Device::ALL_MASTER)?.reply()?.infos;
        let pointers = devices.iter().filter(|device| device.type_ == DeviceType::MASTER_POINTER);
        let mut classes = pointers.flat_map(|pointer| &pointer.classes);
        Ok(!classes.any(|class| matches!(class.data, DeviceClassData::Scroll(_))))
    }

    /// The refresh rate of the monitor that the middle of `window` is on.
    pub fn refresh_hz(&self, window: u32) -> Answer<Option<f64>> {
        let x = &self.connection;
        let size = x.get_geometry(window)?.reply()?;
        let [across, down] = [size.width, size.height].map(|side| (side / 2) as i16);
        let middle = x.translate_coordinates(window, self.root, across, down)?.reply()?;
        let middle = IVec2::new(middle.dst_x.into(), middle.dst_y.into());
        let screen = x.randr_get_screen_resources_current(self.root)?.reply()?;
        for crtc in screen.crtcs {
            let monitor = x.randr_get_crtc_info(crtc, screen.config_timestamp)?.reply()?;
            let corner = IVec2::new(monitor.x.into(), monitor.y.into());
            let size = IVec2::new(monitor.width.into(), monitor.height.into());
            if let Some(mode) = screen.modes.iter().find(|mode| mode.id == monitor.mode)
                && IRect::from_corners(corner, corner + size).contains(middle)
            {
                let dots = f64::from(mode.htotal) * f64::from(mode.vtotal);
                return Ok(Some(f64::from(mode.dot_clock) / dots));
            }
        }
        Ok(None)
    }

    /// Calls `then`, from another thread, at the first key, button, touch or `jitter_px` of mouse
    /// travel. It hears them whichever program they go to, such as one with a menu open.
    pub fn on_any_input(self, jitter_px: f32, then: impl FnOnce() + Send + 'static) {
        thread::spawn(move || self.wait_for_input(jitter_px).ok().map(|()| then()));
    }

    fn wait_for_input(&self, jitter_px: f32) -> Answer<()> {
        let wanted = XIEventMask::RAW_KEY_PRESS
            | XIEventMask::RAW_BUTTON_PRESS
            | XIEventMask::RAW_TOUCH_BEGIN
            | XIEventMask::RAW_MOTION;
        let mask = xinput::EventMask { deviceid: Device::ALL_MASTER.into(), mask: vec![wanted] };
        self.connection.xinput_xi_select_events(self.root, &[mask])?.check()?;
        let anchor = self.pointer()?;
        loop {
            let is_someone = match self.connection.wait_for_event()? {
                Event::XinputRawKeyPress(key) => self.is_typing_key(key.detail.try_into()?)?,
                Event::XinputRawMotion(_) => self.pointer()?.distance(anchor) > jitter_px,
                Event::XinputRawButtonPress(_) | Event::XinputRawTouchBegin(_) => true,
                _ => false,
            };
            if is_someone {
                return Ok(());
            }
        }
    }

    fn pointer(&self) -> Answer<Vec2> {
        let pointer = self.connection.query_pointer(self.root)?.reply()?;
        Ok(Vec2::new(pointer.root_x.into(), pointer.root_y.into()))
    }

    fn is_typing_key(&self, code: u8) -> Answer<bool> {
        let keysyms = self.connection.get_keyboard_mapping(code, 1)?.reply()?.keysyms;
        let first = keysyms.into_iter().find(|keysym| *keysym != x11rb::NO_SYMBOL);
        Ok(first.is_some_and(|keysym| !VENDOR_KEYSYMS.contains(&keysym)))
    }
}
