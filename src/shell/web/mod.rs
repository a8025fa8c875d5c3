//! The browser shell: the class that the page in `web/` drives.
//!
//! The page owns the canvas, the input and the frame loop, and `winit` is left out. That is what
//! lets it draw on every nth refresh whatever the mouse does, cap the pixel ratio, and replace the
//! whole app after a lost GPU without a reload.

mod canvas;
mod data;
#[cfg(feature = "e2e")]
mod e2e;
mod input;
mod keep;
mod page;

use std::time::Duration;

use bevy::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;

use super::{Builder, Player, engine};
use crate::{
    frame::{Fade, FrameInterval, GpuTimer},
    moment::Playback,
    options::{Backend, Options},
    ui::{IsFullscreen, UiPlugin},
};

/// The one that this bundle was built for.
const BACKEND: Backend = if cfg!(feature = "webgpu") { Backend::WebGpu } else { Backend::WebGl2 };

/// A [`Player`] on the page's canvas, with what else the page asks of it.
#[wasm_bindgen]
pub struct Yonder {
    player: Player,
    arrivals: Vec<data::Arrival>,
}

#[wasm_bindgen]
impl Yonder {
    /// Starts on the page's canvas with the options in `query`, and over them those in `snapshot`.
    /// That is all of an earlier app's state, or a few choices that the viewer made in this tab.
    #[wasm_bindgen(constructor)]
    pub fn new(page: page::Page, query: &str, snapshot: &str) -> Self {
        engine::start_logging();
        // Where storage is switched off, nothing has been saved.
        let (mut options, mut notices) =
            Options::from_store(|name| page.load_setting(name).ok()?);
        notices.extend(options.apply_link(query).unwrap_or_default());
        let mut builder = Builder::new(options);
        builder.ui =
            UiPlugin { can_fullscreen: page.can_fullscreen(), has_date_dialog: true, notices };
        builder.resume(snapshot);
        if let Some(wanted) = builder.options.backend.filter(|wanted| *wanted != BACKEND) {
            let [wanted, used] = [wanted, BACKEND].map(|it| format!("{it:?}").to_lowercase());
            let notice = format!("This browser cannot draw with {wanted}, so Yonder uses {used}");
            builder.ui.notices.push(notice);
        }

        let mut player = Player::new(builder, canvas::Canvas);
        player.app.add_plugins((data::plugin, keep::plugin));
        page::connect(&mut player.app, page, query);
        #[cfg(feature = "e2e")]
        e2e::connect(&mut player.app, query);
        Self { player, arrivals: Vec::new() }
    }

    /// Whether it takes input.
    #[wasm_bindgen(getter, js_name = hasControls)]
    pub fn has_controls(&self) -> bool {
        self.player.app.world().resource::<Options>().controls
    }

    /// Sets the canvas's size in device pixels, and how many of those make a CSS pixel.
    pub fn resize(&mut self, width: u32, height: u32, scale: f32) {
        self.player.resize(UVec2::new(width, height), scale);
    }

    /// Tells the app whether the page is fullscreen.
    #[wasm_bindgen(js_name = setFullscreen)]
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.player.app.world_mut().resource_mut::<IsFullscreen>().0 = is_fullscreen;
    }

    /// Tells the app how many seconds apart the page draws its frames.
    #[wasm_bindgen(js_name = setFrameInterval)]
    pub fn set_frame_interval(&mut self, seconds: f64) {
        self.player.app.world_mut().resource_mut::<FrameInterval>().seconds = seconds;
    }

    /// The most frames to draw in a second.
    #[wasm_bindgen(getter)]
    pub fn fps(&self) -> u32 {
        self.player.app.world().resource::<Options>().fps
    }

    /// Draws a frame that comes `step_s` after the last. Returns false once drawing has failed.
    pub fn frame(&mut self, step_s: f64) -> bool {
        let outcome = self.player.frame(Duration::try_from_secs_f64(step_s).unwrap_or_default());
        if self.player.has_gpu() {
            self.upload_arrivals();
            #[cfg(feature = "e2e")]
            e2e::publish_counts(&mut self.player.app);
        }
        outcome.is_ok()
    }

    /// Whether the last frame had stars in it, and was not just the black that they fade in from.
    #[wasm_bindgen(js_name = isReady)]
    pub fn is_ready(&self) -> bool {
        self.player.app.world().resource::<Fade>().shows_stars()
    }

    /// Whether another frame would be the same as the last.
    #[wasm_bindgen(js_name = isIdle)]
    pub fn is_idle(&self) -> bool {
        self.player.is_idle()
    }

    /// Whether the next frame is to be timed on the GPU.
    #[wasm_bindgen(js_name = wantsGpuTime)]
    pub fn wants_gpu_time(&self) -> bool {
        self.player.app.world().resource::<GpuTimer>().is_requested()
    }

    /// Says that the page will time it, so that the app need not estimate.
    #[wasm_bindgen(js_name = takeOverGpuTime)]
    pub fn take_over_gpu_time(&self) {
        self.player.app.world().resource::<GpuTimer>().take_request();
    }

    /// Hands over a time that the page measured.
    #[wasm_bindgen(js_name = reportGpuTime)]
    pub fn report_gpu_time(&self, milliseconds: f64) {
        self.player.app.world().resource::<GpuTimer>().report(milliseconds, false);
    }

    /// The moment and the viewer's settings, for resuming.
    pub fn snapshot(&self) -> String {
        self.player.snapshot()
    }

    /// Tells the app whether the system asks for reduced motion.
    #[wasm_bindgen(js_name = setSystemReducesMotion)]
    pub fn set_system_reduces_motion(&mut self, reduces: bool) {
        self.player.app.world_mut().resource_mut::<Playback>().system_reduces_motion = reduces;
    }
}
