//! The GPU's time for a whole frame, measured only when someone asks.
//!
//! Bevy's render diagnostics record every frame whether or not they are read, and have nothing to
//! say on a GPU without timestamps.

use std::sync::{Arc, Mutex, MutexGuard};

use bevy::{
    platform::time::Instant,
    prelude::*,
    render::{
        RenderApp,
        render_resource::*,
        renderer::{RenderDevice, RenderGraph, RenderGraphSystems, RenderQueue},
    },
};
use wgpu::{QuerySet, QuerySetDescriptor, QueryType};

const TIMESTAMPS: WgpuFeatures =
    WgpuFeatures::TIMESTAMP_QUERY.union(WgpuFeatures::TIMESTAMP_QUERY_INSIDE_ENCODERS);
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
    latest: Option<GpuTime>,
}

/// Times single frames on request. Both worlds share it.
#[derive(Resource, Clone, Default)]
pub struct GpuTimer(Arc<Mutex<Shared>>);

impl GpuTimer {
    /// Asks for the next frame to be timed.
    pub fn request(&self) {
        self.shared().is_requested = true;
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
            (start.in_set(RenderGraphSystems::Begin), stop.in_set(RenderGraphSystems::Finish)),
        );
}

fn start(
    timer: Res<GpuTimer>,
    mut timing: ResMut<Timing>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    if !std::mem::take(&mut timer.shared().is_requested) {
        return;
    }
    timing.0 = Some(if device.features().contains(TIMESTAMPS) {
        let descriptor =
            QuerySetDescriptor { label: Some("frame time"), ty: QueryType::Timestamp, count: 2 };
        let queries = device.wgpu_device().create_query_set(&descriptor);
        let mut encoder = device.create_command_encoder(&default());
        encoder.write_timestamp(&queries, 0);
        queue.submit([encoder.finish()]);
        Start::Timestamp(queries)
    } else {
        Start::Clock(Instant::now())
    });
}

fn stop(
    timer: Res<GpuTimer>,
    mut timing: ResMut<Timing>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let timer = timer.clone();
    let report = move |milliseconds, is_estimate| {
        timer.shared().latest = Some(GpuTime { milliseconds, is_estimate });
    };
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
            encoder.write_timestamp(&queries, 1);
            encoder.resolve_query_set(&queries, 0..2, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, None);
            queue.submit([encoder.finish()]);
            let tick_ms = f64::from(queue.get_timestamp_period()) / 1e6;
            readable.clone().map_async(MapMode::Read, .., move |mapped| {
                if mapped.is_ok() {
                    let [from, to]: [u64; 2] =
                        bytemuck::pod_read_unaligned(&readable.get_mapped_range(..));
                    report(to.saturating_sub(from) as f64 * tick_ms, false);
                }
            });
        }
        Some(Start::Clock(since)) => {
            queue.on_submitted_work_done(move || report(since.elapsed().as_secs_f64() * 1e3, true));
            // Left alone, the callback would wait for the next frame and count the pacer's sleep.
            device.poll(PollType::wait_indefinitely()).ok();
        }
        None => {}
    }
}
