//! Makes the page's canvas Bevy's primary window.

use bevy::{
    prelude::*,
    window::{PrimaryWindow, WindowResized},
};
use wasm_bindgen::prelude::wasm_bindgen;
use wgpu::rwh::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WebWindowHandle, WindowHandle,
};

use super::Yonder;
use crate::ui::IsFullscreen;

/// The canvas whose `data-raw-handle` attribute is 1.
pub(super) struct Canvas;

impl HasWindowHandle for Canvas {
    #[expect(unsafe_code, reason = "a window handle has no safe constructor")]
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: the handle is only a number, which wgpu looks up in the document.
        Ok(unsafe { WindowHandle::borrow_raw(WebWindowHandle::new(1).into()) })
    }
}

impl HasDisplayHandle for Canvas {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        Ok(DisplayHandle::web())
    }
}

pub(super) fn window(app: &mut App) -> Entity {
    let world = app.world_mut();
    world
        .query_filtered::<Entity, With<PrimaryWindow>>()
        .single(world)
        .expect("there is one window")
}

#[wasm_bindgen]
impl Yonder {
    /// Sets the canvas's size in device pixels, and how many of those make a CSS pixel.
    pub fn resize(&mut self, width: u32, height: u32, scale: f32) {
        let mut window = self.window_mut();
        window.resolution.set_scale_factor(scale);
        window.resolution.set_physical_resolution(width, height);
        let (width, height) = (window.width(), window.height());
        self.app.world_mut().write_message(WindowResized { window: self.window, width, height });
    }

    /// Tells the app whether the page is fullscreen.
    #[wasm_bindgen(js_name = setFullscreen)]
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.app.world_mut().resource_mut::<IsFullscreen>().0 = is_fullscreen;
    }

    fn window_mut(&mut self) -> Mut<'_, Window> {
        self.app.world_mut().get_mut(self.window).expect("the window is never closed")
    }
}
