//! The GPUs to try in turn, for when the quiet one cannot draw or cannot reach the display.

use bevy::{prelude::*, render::settings::WgpuSettings, tasks::block_on};
use wgpu::{DeviceType, Instance, InstanceDescriptor};

use crate::shell::engine::gpu_settings;

/// The order in which wgpu itself prefers them when asked for low power.
const QUIETEST_FIRST: [DeviceType; 5] = [
    DeviceType::IntegratedGpu,
    DeviceType::DiscreteGpu,
    DeviceType::Other,
    DeviceType::VirtualGpu,
    DeviceType::Cpu,
];

/// The settings for each try. The first leaves the choice to wgpu, and costs no search. The others
/// each name one GPU under one backend.
pub fn choices(may_use_cpu: bool) -> impl Iterator<Item = WgpuSettings> {
    let others = std::iter::once_with(move || {
        let backends = gpu_settings().backends.unwrap_or_default();
        let descriptor = InstanceDescriptor::new_without_display_handle_from_env();
        let adapters = block_on(Instance::new(descriptor).enumerate_adapters(backends));
        let mut found = Vec::from_iter(adapters.iter().map(wgpu::Adapter::get_info));
        found.sort_by_key(|gpu| QUIETEST_FIRST.iter().position(|sort| *sort == gpu.device_type));
        // wgpu's own choice has been tried, unless `WGPU_POWER_PREF` turned its order round.
        let tried = usize::from(wgpu::PowerPreference::from_env().is_none());
        let rest = found.into_iter().skip(tried);
        rest.filter(move |gpu| may_use_cpu || gpu.device_type != DeviceType::Cpu)
    });
    let named = others.flatten().map(|gpu| WgpuSettings {
        adapter_name: Some(gpu.name),
        backends: Some(gpu.backend.into()),
        ..gpu_settings()
    });
    std::iter::once(gpu_settings()).chain(named)
}

/// For the tests: in a debug build, a GPU with `YONDER_BROKEN_GPU` in its name is lost at the start.
pub fn break_for_tests(app: &mut App) {
    use bevy::render::renderer::{RenderAdapterInfo, RenderDevice};
    if let Some(name) = std::env::var("YONDER_BROKEN_GPU").ok().filter(|_| cfg!(debug_assertions)) {
        app.add_systems(Startup, move |gpu: Res<RenderAdapterInfo>, device: Res<RenderDevice>| {
            if gpu.name.contains(&name) {
                device.wgpu_device().destroy();
            }
        });
    }
}
