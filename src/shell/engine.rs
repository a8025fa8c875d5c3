//! Starting Bevy, and turning its failures into one line.

use std::panic::{self, AssertUnwindSafe};

use bevy::{
    app::PluginGroupBuilder,
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        settings::{PowerPreference, WgpuSettings},
    },
};

use super::Failure;

/// The GPU to ask for: the quiet one, unless `WGPU_POWER_PREF` says otherwise.
pub fn gpu_settings() -> WgpuSettings {
    WgpuSettings { power_preference: PowerPreference::from_env().unwrap_or(PowerPreference::LowPower), ..default() }
}

/// Bevy's plugins as every shell uses them.
pub(super) fn plugins(render: RenderPlugin) -> PluginGroupBuilder {
    // A driver's complaints while adapters are probed are not the viewer's concern.
    let filter = "wgpu=error,wgpu_hal=off,bevy_render::renderer=error,bevy_render::batching=error".into();
    DefaultPlugins
        .set(LogPlugin { level: Level::WARN, filter, ..default() })
        .set(render)
        // The main world has too little to do to be worth a thread and a frame of delay.
        .disable::<PipelinedRenderingPlugin>()
}

/// Runs `build`. Bevy has no way but a panic to say that there is no display or no GPU.
pub(super) fn start<T>(build: impl FnOnce() -> T) -> Result<T, Failure> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(build));
    panic::set_hook(usual_hook);
    outcome.map_err(|payload| {
        let reason = payload.downcast_ref::<String>().map_or("", |text| text.lines().next().unwrap_or(""));
        Failure(if reason.contains("event loop") {
            "cannot open a window: there is no display (`yonder shot` needs none)".into()
        } else if reason.contains("Unable to find a GPU") {
            "no usable GPU: Yonder needs a Vulkan, Metal or DirectX 12 driver".into()
        } else {
            format!("cannot start the renderer: {reason}")
        })
    })
}
