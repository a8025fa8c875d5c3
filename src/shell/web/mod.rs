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

use bevy::{
    app::{PanicHandlerPlugin, PluginsState},
    prelude::*,
    render::RenderPlugin,
    time::TimeUpdateStrategy,
};
use wasm_bindgen::prelude::wasm_bindgen;

use super::{
    engine,
    snapshot::{restore_sky_clock, snapshot},
};
use crate::{
    YonderPlugin,
    frame::{FrameInterval, GpuTimer, PipelineState, Pipelines, SceneCamera, adaptive_quality},
    moment::{Activity, Playback},
    options::{Backend, Options},
    ui::UiPlugin,
};

/// The one that this bundle was built for.
const BACKEND: Backend = if cfg!(feature = "webgpu") { Backend::WebGpu } else { Backend::WebGl2 };

/// A running voyage.
#[wasm_bindgen]
pub struct Yonder {
    app: App,
    window: Entity,
    arrivals: Vec<data::Arrival>,
    /// Whether it takes input.
    #[wasm_bindgen(readonly, js_name = hasControls)]
    pub has_controls: bool,
}

#[wasm_bindgen]
impl Yonder {
    /// Starts on the page's canvas with the options in `query`, and over them those in `snapshot`.
    /// That is all of an earlier app's state, or a few choices that the viewer made in this tab.
    #[wasm_bindgen(constructor)]
    pub fn new(page: page::Page, query: &str, snapshot: &str) -> Self {
        engine::start_logging();
        let (mut options, mut notices) =
            Options::from_store(|name| page.load_setting(name).ok()?);
        notices.extend(options.apply_link(query).unwrap_or_default());
        options.restore(snapshot);
        // They were shown when this trip was opened.
        notices.retain(|_| !snapshot.contains("seed="));
        if let Some(wanted) = options.backend.filter(|wanted| *wanted != BACKEND) {
            let (wanted, used) =
                [wanted, BACKEND].map(|backend| format!("{backend:?}").to_lowercase()).into();
            notices.push(format!("This browser cannot draw with {wanted}, so Yonder uses {used}"));
        }
        let has_controls = options.controls;
        // The page's own listeners leave the browser's shortcuts alone.
        let window = Window { prevent_default_event_handling: false, ..default() };
        let windows = WindowPlugin { primary_window: Some(window), ..default() };
        let render = RenderPlugin { render_creation: engine::gpu_settings().into(), ..default() };
        let ui = UiPlugin { can_fullscreen: page.can_fullscreen(), has_date_dialog: true, notices };

        let mut app = App::new();
        app.add_plugins((
            PanicHandlerPlugin,
            engine::renderer(windows, engine::adopt(canvas::Canvas), render),
        ))
        .add_plugins((
            engine::interface,
            adaptive_quality,
            YonderPlugin(options),
            ui,
            data::plugin,
            keep::plugin,
        ));
        restore_sky_clock(app.world_mut(), snapshot);
        page::connect(&mut app, page, query, has_controls);
        #[cfg(feature = "e2e")]
        e2e::connect(&mut app, query);
        app.world_mut().spawn(SceneCamera::default());
        Self { window: canvas::window(&mut app), app, arrivals: Vec::new(), has_controls }
    }

    /// Tells the app how many seconds apart the page draws its frames.
    #[wasm_bindgen(js_name = setFrameInterval)]
    pub fn set_frame_interval(&mut self, seconds: f64) {
        self.app.world_mut().resource_mut::<FrameInterval>().seconds = seconds;
    }

    /// The most frames to draw in a second.
    #[wasm_bindgen(getter)]
    pub fn fps(&self) -> u32 {
        self.app.world().resource::<Options>().fps
    }

    /// Draws a frame that comes `step_s` after the last. Returns false once drawing has failed.
    pub fn frame(&mut self, step_s: f64) -> bool {
        match self.app.plugins_state() {
            // The browser has yet to hand over a GPU.
            PluginsState::Adding => return true,
            PluginsState::Cleaned => {}
            _ => {
                self.app.finish();
                self.app.cleanup();
            }
        }
        let step = Duration::try_from_secs_f64(step_s).unwrap_or_default();
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(step)).update();
        self.upload_arrivals();
        #[cfg(feature = "e2e")]
        e2e::publish_counts(&mut self.app);
        self.app.should_exit().is_none() && !matches!(self.pipelines(), PipelineState::Failed(_))
    }

    /// Whether the picture has started to show.
    #[wasm_bindgen(js_name = isReady)]
    pub fn is_ready(&self) -> bool {
        self.pipelines() == PipelineState::Ready
    }

    /// Whether another frame would be the same as the last.
    #[wasm_bindgen(js_name = isIdle)]
    pub fn is_idle(&self) -> bool {
        self.app.world().resource::<Activity>().is_idle()
    }

    /// Whether the next frame is to be timed on the GPU.
    #[wasm_bindgen(js_name = wantsGpuTime)]
    pub fn wants_gpu_time(&self) -> bool {
        self.app.world().resource::<GpuTimer>().is_requested()
    }

    /// Says that the page will time it, so that the app need not estimate.
    #[wasm_bindgen(js_name = takeOverGpuTime)]
    pub fn take_over_gpu_time(&self) {
        self.app.world().resource::<GpuTimer>().take_request();
    }

    /// Hands over a time that the page measured.
    #[wasm_bindgen(js_name = reportGpuTime)]
    pub fn report_gpu_time(&self, milliseconds: f64) {
        self.app.world().resource::<GpuTimer>().report(milliseconds, false);
    }

    /// The moment and the viewer's settings, for resuming.
    pub fn snapshot(&self) -> String {
        snapshot(self.app.world())
    }

    /// Tells the app whether the system asks for reduced motion.
    #[wasm_bindgen(js_name = setSystemReducesMotion)]
    pub fn set_system_reduces_motion(&mut self, reduces: bool) {
        self.app.world_mut().resource_mut::<Playback>().system_reduces_motion = reduces;
    }

    fn pipelines(&self) -> PipelineState {
        self.app.world().resource::<Pipelines>().state()
    }
}
