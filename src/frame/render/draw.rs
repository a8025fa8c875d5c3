//! The list of a frame's draw calls.

use bevy::{
    math::FloatOrd,
    prelude::*,
    render::{render_phase::TrackedRenderPass, render_resource::*},
};

use crate::frame::Layer;

/// The pass that a draw belongs to, in the order that they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    /// The voyage's far stars and band.
    Far,
    /// The rest of the voyage.
    Near,
    /// The zoom's sky and the bodies in it.
    Space,
    /// The campus, from the sun.
    Shadows,
    /// The campus and the room, which are meshes and so are multisampled.
    Solids,
}

impl Pass {
    pub fn name(self) -> &'static str {
        ["far", "near", "space", "shadows", "solids"][self as usize]
    }
}

/// One draw call.
#[derive(Clone)]
pub struct Draw {
    pub pass: Pass,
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
    /// Bind group 2.
    pub extra: Option<BindGroup>,
}

impl Draw {
    pub fn record<'a>(&'a self, pass: &mut TrackedRenderPass<'a>) {
        pass.set_render_pipeline(&self.pipeline);
        pass.set_bind_group(1, &self.bind_group, &[]);
        if let Some(extra) = &self.extra {
            pass.set_bind_group(2, extra, &[]);
        }
        for (slot, buffer) in self.vertex_buffers.iter().enumerate() {
            pass.set_vertex_buffer(slot, buffer.slice(..));
        }
        if let Some(indices) = &self.indices {
            pass.set_index_buffer(indices.slice(..), IndexFormat::Uint32);
            pass.draw_indexed(0..self.count, 0, 0..self.instances);
        } else {
            pass.draw(0..self.count, 0..self.instances);
        }
    }

    fn order(&self) -> impl Ord + use<> {
        let is_body = (Layer::Halo..=Layer::Ring).contains(&self.layer);
        (
            self.pass,
            if is_body { Layer::Body } else { self.layer },
            FloatOrd(-self.distance),
            self.layer,
        )
    }
}

/// This frame's draws.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Draws {
    #[deref]
    list: Vec<Draw>,
    revisions: [u64; 5],
}

impl Draws {
    /// Says that something in `pass` differs from the last frame.
    pub fn revise(&mut self, pass: Pass) {
        self.revisions[pass as usize] += 1;
    }

    /// A number that stays the same while `pass` does.
    pub fn revision(&self, pass: Pass) -> u64 {
        self.revisions[pass as usize]
    }

    pub fn put_in_order(&mut self) {
        self.sort_by_key(Draw::order);
    }

    /// The draws of one pass, once they are in order.
    pub fn of(&self, pass: Pass) -> &[Draw] {
        self.chunk_by(|a, b| a.pass == b.pass).find(|run| run[0].pass == pass).unwrap_or_default()
    }
}
