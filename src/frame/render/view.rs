//! Bind group 0 of every material: the lens that it is seen through.

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    render::{
        render_resource::{binding_types::uniform_buffer, *},
        renderer::{RenderDevice, RenderQueue},
    },
};

use super::Pinhole;
use crate::flight::Lens;

/// `View` in `view.wgsl`.
#[derive(ShaderType, Clone, Copy, Default, PartialEq)]
pub(super) struct ViewUniform {
    view_from_world: Mat3,
    half_size: Vec2,
    pixel: f32,
    curvature: f32,
    near: f32,
}

impl ViewUniform {
    /// The ship's `lens`, turned by `rotation` and drawn `lines` high.
    pub fn voyage(rotation: Quat, lens: Lens, lines: u32) -> Self {
        let view_from_world = Mat3::from_quat(rotation.inverse());
        Self { view_from_world, curvature: 1.0, ..Self::flat(lens, lines) }
    }

    /// As much of what `pinhole` sees as fills a window of `size`, drawn `lines` high.
    pub fn zoom(pinhole: Pinhole, size: UVec2, lines: u32) -> Self {
        let lens = Lens { half: pinhole.half_tans / 2.0 }.cropped_to(size);
        Self { near: pinhole.near_m, ..Self::flat(lens, lines) }
    }

    fn flat(lens: Lens, lines: u32) -> Self {
        Self {
            view_from_world: Mat3::IDENTITY,
            half_size: lens.half.as_vec2(),
            pixel: 2.0 * lens.half.y as f32 / lines as f32,
            ..default()
        }
    }
}

pub fn view_layout() -> BindGroupLayoutDescriptor {
    let entry = uniform_buffer::<ViewUniform>(false);
    BindGroupLayoutDescriptor::new(
        "view",
        &BindGroupLayoutEntries::single(ShaderStages::VERTEX_FRAGMENT, entry),
    )
}

/// Makes the bind groups that last for one frame.
#[derive(SystemParam)]
pub(super) struct Binder<'w> {
    device: Res<'w, RenderDevice>,
    queue: Res<'w, RenderQueue>,
    pub cache: Res<'w, PipelineCache>,
}

impl Binder<'_> {
    /// Binds `uniform` at 0, and `others` after it.
    pub fn bind(
        &self,
        layout: &BindGroupLayoutDescriptor,
        uniform: impl ShaderType + encase::internal::WriteInto,
        others: &[BindingResource],
    ) -> BindGroup {
        let mut buffer = UniformBuffer::from(uniform);
        buffer.write_buffer(&self.device, &self.queue);
        self.bind_all(layout, [buffer.into_binding()].into_iter().chain(others.iter().cloned()))
    }

    /// Binds `resources` in order.
    pub fn bind_all<'a>(
        &self,
        layout: &BindGroupLayoutDescriptor,
        resources: impl IntoIterator<Item = BindingResource<'a>>,
    ) -> BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(
            &*layout.label,
            &self.cache.get_bind_group_layout(layout),
            &entries,
        )
    }
}
