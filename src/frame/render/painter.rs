//! Records a phase, or leaves it out when its texture already holds the same picture.

use std::collections::HashMap;

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    render::{render_resource::*, renderer::RenderContext, texture::TextureCache},
};

use super::{
    Draw, Draws, RenderPhase,
    view::{Binder, ViewUniform},
    view_layout,
};

/// Where a phase draws.
pub(super) struct Attachments<'a> {
    pub colour: &'a TextureView,
    pub resolve: Option<&'a TextureView>,
    pub depth: Option<TextureView>,
    /// The part that is used, from the top left.
    pub size: UVec2,
    pub is_fresh: bool,
}

impl<'a> Attachments<'a> {
    pub fn new(colour: &'a TextureView, size: UVec2) -> Self {
        Self { colour, resolve: None, depth: None, size, is_fresh: true }
    }

    fn id(&self) -> TextureViewId {
        self.resolve.unwrap_or(self.colour).id()
    }
}

/// All that decides what a phase paints.
#[derive(PartialEq)]
struct Contents {
    phase: RenderPhase,
    revision: u64,
    /// A draw is missing until its pipeline and its textures are ready.
    draws: usize,
    view: ViewUniform,
}

/// What was left in each texture by the last frame, and by this one so far.
#[derive(Resource, Default)]
pub(super) struct Kept {
    last: HashMap<TextureViewId, Contents>,
    now: HashMap<TextureViewId, Contents>,
}

impl Kept {
    pub fn end_frame(&mut self) {
        self.last = std::mem::take(&mut self.now);
    }
}

#[derive(SystemParam)]
pub(super) struct Painter<'w, 's> {
    pub binder: Binder<'w>,
    context: RenderContext<'w, 's>,
    textures: ResMut<'w, TextureCache>,
    kept: ResMut<'w, Kept>,
}

impl Painter<'_, '_> {
    /// A texture that lasts, with what is in it, while it is asked for in every frame.
    pub fn scratch(
        &mut self,
        label: &'static str,
        size: UVec2,
        format: TextureFormat,
        sample_count: u32,
    ) -> TextureView {
        let is_sampled = sample_count == 1 && format.has_color_aspect();
        let descriptor = TextureDescriptor {
            label: Some(label),
            size: Extent3d { width: size.x, height: size.y, ..default() },
            mip_level_count: 1,
            sample_count,
            dimension: TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT
                | if is_sampled { TextureUsages::TEXTURE_BINDING } else { TextureUsages::empty() },
            view_formats: &[],
        };
        self.textures.get(self.context.render_device(), descriptor).default_view
    }

    /// Paints all of `phase`, unless the last frame left just that on `attachments`.
    pub fn paint_if_changed(
        &mut self,
        attachments: Attachments,
        view: ViewUniform,
        draws: &Draws,
        phase: RenderPhase,
    ) {
        let contents =
            Contents { phase, revision: draws.revision(phase), draws: draws.of(phase).len(), view };
        let id = attachments.id();
        if self.kept.last.get(&id) != Some(&contents) {
            self.paint(attachments, view, draws.of(phase));
        }
        self.kept.now.insert(id, contents);
    }

    pub fn paint(&mut self, attachments: Attachments, view: ViewUniform, draws: &[Draw]) {
        let view = self.binder.bind(&view_layout(), view, &[]);
        let ops = Operations {
            load: if attachments.is_fresh { default() } else { LoadOp::Load },
            store: if attachments.resolve.is_some() { StoreOp::Discard } else { StoreOp::Store },
        };
        let depth_ops = Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Discard });
        let mut render_pass = self.context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some(draws.first().map_or("clear", |draw| draw.phase.name())),
            color_attachments: &[Some(RenderPassColorAttachment {
                view: attachments.colour,
                depth_slice: None,
                resolve_target: attachments.resolve.map(|view| &**view),
                ops,
            })],
            depth_stencil_attachment: attachments.depth.as_ref().map(|view| {
                RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
            }),
            ..default()
        });
        render_pass.set_viewport(
            0.0,
            0.0,
            attachments.size.x as f32,
            attachments.size.y as f32,
            0.0,
            1.0,
        );
        render_pass.set_bind_group(0, &view, &[]);
        draws.iter().for_each(|draw| draw.record(&mut render_pass));
    }
}
