//! Counts of what an app holds, for finding leaks.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use bevy::{
    prelude::*,
    render::{
        RenderApp, render_resource::PipelineCache, renderer::RenderInstance, storage::ShaderBuffer,
    },
};

/// The name and number of each sort of thing. They depend on the moment alone.
pub fn census(app: &App) -> [(&'static str, usize); 8] {
    let (main, render) = (app.world(), app.sub_app(RenderApp).world());
    let gpu = render
        .resource::<RenderInstance>()
        .generate_report()
        .expect("wgpu's own core is in use")
        .hub;
    [
        ("entities", main.entities().count_spawned() as usize),
        ("render entities", render.entities().count_spawned() as usize),
        ("image assets", main.resource::<Assets<Image>>().len()),
        ("buffer assets", main.resource::<Assets<ShaderBuffer>>().len()),
        ("textures", gpu.textures.num_kept_from_user),
        ("buffers", gpu.buffers.num_kept_from_user),
        ("bind groups", gpu.bind_groups.num_kept_from_user),
        ("pipelines", render.resource::<PipelineCache>().pipelines().count()),
    ]
}

/// The system's allocator, with a count of the bytes in use. A soak makes it the global one.
pub struct CountingAllocator(AtomicUsize);

impl CountingAllocator {
    /// An allocator that has handed out nothing yet.
    #[expect(clippy::new_without_default, reason = "it is only ever a static")]
    pub const fn new() -> Self {
        Self(AtomicUsize::new(0))
    }

    /// What has been allocated and not freed.
    pub fn live_bytes(&self) -> usize {
        self.0.load(Relaxed)
    }
}

// SAFETY: it hands every request to the system's allocator unchanged.
#[expect(unsafe_code, reason = "an allocator has no safe interface")]
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.0.fetch_add(layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        self.0.fetch_add(new_size.wrapping_sub(layout.size()), Relaxed);
        unsafe { System.realloc(pointer, layout, new_size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        self.0.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}
