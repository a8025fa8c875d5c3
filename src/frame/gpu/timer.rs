//! The GPU's time for a whole frame, measured only when someone asks.
//!
//! Bevy's render diagnostics record every frame whether or not they are read, and have nothing to
//! say on a GPU without timestamps.

use std::{
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use bevy::{
    platform::time::Instant,
    prelude::*,
    render::{
        RenderApp,
        render_resource::*,
        renderer::{RenderAdapterInfo, RenderDevice, RenderGraph, RenderGraphSystems, RenderQueue},
    },
};
use wgpu::{ComputePassTimestampWrites, QuerySet, QuerySetDescriptor, QueryType};

const SAMPLE_PERIOD: Duration = Duration::from_millis(250);
const TWO_TIMESTAMPS_BYTES: u64 = 16;

/// One frame's time on the GPU.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GpuTime {
    /// How long it took.
    pub milliseconds: f64,
    /// Whether this is the wait for the frame as the CPU saw it, for want of timestamps.
    pub is_estimate: bool,
}

#[derive(Default)]
struct Shared {
    is_requested: bool,
    requested_at: Option<Instant>,
    latest: Option<GpuTime>,
    /// Some drivers offer timestamps, and then leave an empty pass unstamped.
    has_blank_stamps: bool,
}

/// Times single frames on request. Both worlds share it.
#[derive(Resource, Clone, Default)]
pub struct GpuTimer(Arc<Mutex<Shared>>);

impl GpuTimer {
    /// Asks for a frame to be timed, unless one was a moment ago.
    pub fn request(&self) {
        let mut shared = self.shared();
        if shared.requested_at.is_none_or(|then| then.elapsed() > SAMPLE_PERIOD) {
            (shared.is_requested, shared.requested_at) = (true, Some(Instant::now()));
        }
    }

    /// Whether the next frame is to be timed.
    pub fn is_requested(&self) -> bool {
        self.shared().is_requested
    }

    /// Takes the request, for whoever will time the frame.
    pub fn take_request(&self) -> bool {
        std::mem::take(&mut self.shared().is_requested)
    }

    /// Records a frame's time, whoever measured it.
    pub fn report(&self, milliseconds: f64, is_estimate: bool) {
        self.shared().latest = Some(GpuTime { milliseconds, is_estimate });
    }

    /// The last time measured.
    pub fn latest(&self) -> Option<GpuTime> {
        self.shared().latest
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().expect("no holder panics")
    }
}

/// The frame being timed.
#[derive(Resource, Default)]
struct Timing(Option<Start>);

enum Start {
    Timestamp(QuerySet),
    Clock(Instant),
}

pub(super) fn plugin(app: &mut App) {
    let timer = GpuTimer::default();
    app.insert_resource(timer.clone())
        .sub_app_mut(RenderApp)
        .insert_resource(timer)
        .init_resource::<Timing>()
        .add_systems(
            RenderGraph,
            (
                start_gpu_timer.in_set(RenderGraphSystems::Begin),
                stop_gpu_timer.in_set(RenderGraphSystems::Finish),
            ),
        );
}

/// WebGPU writes timestamps only at the edges of a pass, so there an empty one is run.
fn stamp(device: &RenderDevice, encoder: &mut CommandEncoder, query_set: &QuerySet, index: u32) {
    if device.features().contains(WgpuFeatures::TIMESTAMP_QUERY_INSIDE_ENCODERS) {
        encoder.write_timestamp(query_set, index);
    } else {
        let writes = ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(index),
        };
        encoder.begin_compute_pass(&ComputePassDescriptor {
            label: Some("timestamp"),
            timestamp_writes: Some(writes),
        });
    }
}

fn start_gpu_timer(
    mut was_requested: Local<bool>,
    timer: Res<GpuTimer>,
    mut timing: ResMut<Timing>,
    (adapter, device): (Res<RenderAdapterInfo>, Res<RenderDevice>),
    queue: Res<RenderQueue>,
) {
    // A request waits for the next frame, so that a page has the chance to take it.
    if !(std::mem::replace(&mut *was_requested, timer.is_requested()) && timer.take_request()) {
        return;
    }
    // On Metal a timestamp outside a pass can hang the GPU (wgpu-native#624).
    let has_stamps = device.features().contains(WgpuFeatures::TIMESTAMP_QUERY)
        && adapter.backend != wgpu::Backend::Metal
        && !timer.shared().has_blank_stamps;
    timing.0 = Some(if has_stamps {
        let descriptor =
            QuerySetDescriptor { label: Some("frame time"), ty: QueryType::Timestamp, count: 2 };
        let queries = device.wgpu_device().create_query_set(&descriptor);
        let mut encoder = device.create_command_encoder(&default());
        stamp(&device, &mut encoder, &queries, 0);
        queue.submit([encoder.finish()]);
        Start::Timestamp(queries)
    } else {
        Start::Clock(Instant::now())
    });
}

fn stop_gpu_timer(
    timer: Res<GpuTimer>,
    mut timing: ResMut<Timing>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let timer = timer.clone();
    match timing.0.take() {
        Some(Start::Timestamp(queries)) => {
            let buffer = |usage| {
                let descriptor = BufferDescriptor {
                    label: None,
                    size: TWO_TIMESTAMPS_BYTES,
                    usage,
                    mapped_at_creation: false,
                };
                device.create_buffer(&descriptor)
            };
            let resolved = buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
            let readable = buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST);
            let mut encoder = device.create_command_encoder(&default());
            stamp(&device, &mut encoder, &queries, 1);
            encoder.resolve_query_set(&queries, 0..2, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, None);
            queue.submit([encoder.finish()]);
            let tick_ms = f64::from(queue.get_timestamp_period()) / 1e6;
            readable.clone().map_async(MapMode::Read, .., move |mapped| {
                if mapped.is_ok() {
                    let [from, to]: [u64; 2] =
                        bytemuck::pod_read_unaligned(&readable.get_mapped_range(..));
                    if from == 0 || to == 0 {
                        timer.shared().has_blank_stamps = true;
                    } else if to > from {
                        timer.report((to - from) as f64 * tick_ms, false);
                    }
                }
            });
        }
        Some(Start::Clock(since)) => {
            queue.on_submitted_work_done(move || {
                timer.report(since.elapsed().as_secs_f64() * 1e3, true)
            });
            // Left alone, the callback would wait for the next frame and count the pacer's sleep.
            device.poll(PollType::wait_indefinitely()).ok();
        }
        None => {}
    }
}
