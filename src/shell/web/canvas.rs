//! The page's canvas, as a surface to draw on.

use wgpu::rwh::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WebWindowHandle, WindowHandle,
};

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
