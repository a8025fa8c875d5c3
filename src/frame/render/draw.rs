//! The list of a frame's draw calls.

use bevy::{
    math::FloatOrd,
    prelude::*,
    render::{render_phase::TrackedRenderPass, render_resource::*},
};

use super::{Layer, RenderPhase};

/// One draw call.
#[derive(Clone)]
pub struct Draw {
    pub phase: RenderPhase,
    pub layer: Layer,
    pub distance: f32,
    pub pipeline: RenderPipeline,
    /// What shows a small picture of it instead, if it is soft.
    pub enlarging: Option<RenderPipeline>,
    pub bind_group: BindGroup,
    /// The number of vertices, or of indices if there are any.
    pub count: u32,
    pub instances: u32,
    pub vertex_buffers: Vec<Buffer>,
    pub indices: Option<Buffer>,
    /// Bind group 2, for a material that has quads or is being enlarged.
    pub extra: Option<BindGroup>,
}

impl Draw {
    pub fn record<'a>(&'a self, render_pass: &mut TrackedRenderPass<'a>) {
        render_pass.set_render_pipeline(&self.pipeline);
        render_pass.set_bind_group(1, &self.bind_group, &[]);
        if let Some(extra) = &self.extra {
            render_pass.set_bind_group(2, extra, &[]);
        }
        for (slot, buffer) in self.vertex_buffers.iter().enumerate() {
            render_pass.set_vertex_buffer(slot, buffer.slice(..));
        }
        if let Some(indices) = &self.indices {
            render_pass.set_index_buffer(indices.slice(..), IndexFormat::Uint32);
            render_pass.draw_indexed(0..self.count, 0, 0..self.instances);
        } else {
            render_pass.draw(0..self.count, 0..self.instances);
        }
    }

    fn order(&self) -> impl Ord + use<> {
        let is_body = (Layer::Halo..=Layer::Ring).contains(&self.layer);
        (
            self.phase,
            if is_body { Layer::Body } else { self.layer },
            FloatOrd(-self.distance),
            self.layer,
        )
    }
}

/// Every draw call of this frame.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Draws {
    #[deref]
    list: Vec<Draw>,
    revisions: [u64; 5],
}

impl Draws {
    /// Says that something in `phase` differs from the last frame.
    pub fn revise(&mut self, phase: RenderPhase) {
        self.revisions[phase as usize] += 1;
    }

    /// A number that stays the same while `phase` does.
    pub fn revision(&self, phase: RenderPhase) -> u64 {
        self.revisions[phase as usize]
    }

    pub fn put_in_order(&mut self) {
        self.sort_by_key(Draw::order);
    }

    /// The draws of one phase, once they are in order.
    pub fn of(&self, phase: RenderPhase) -> &[Draw] {
        self.chunk_by(|a, b| a.phase == b.phase)
            .find(|run| run[0].phase == phase)
            .unwrap_or_default()
    }
}
