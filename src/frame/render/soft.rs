//! Draws a soft material at half the resolution, in a frame that has far more pixels than the
//! material has texels. Its own proxy then enlarges that into its place in the order.

use std::borrow::Cow;

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    render::render_resource::{
        binding_types::{sampler, texture_2d},
        *,
    },
};

use super::{
    Draw,
    painter::{Attachments, Painter},
    view::ViewUniform,
};
use crate::frame::{gpu::HDR_FORMAT, quality::Tier};

/// Half of this many lines is about as many as a nebula has texels across the frame.
const FROM_LINES: u32 = 1800;

/// Bind group 2 of `enlarge.wgsl`.
pub fn enlarging_layout() -> BindGroupLayoutDescriptor {
    let picture = texture_2d(TextureSampleType::Float { filterable: true });
    let entries = (picture, sampler(SamplerBindingType::Filtering));
    BindGroupLayoutDescriptor::new(
        "enlarge",
        &BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, entries),
    )
}

#[derive(SystemParam)]
pub(super) struct Enlarger<'w> {
    bilinear: Res<'w, DefaultImageSampler>,
    tier: Res<'w, Tier>,
}

impl Enlarger<'_> {
    /// Paints the soft ones of `draws` small, and returns the list with their enlargements instead.
    pub fn prepare<'a>(
        &self,
        draws: &'a [Draw],
        view: ViewUniform,
        size: UVec2,
        painter: &mut Painter,
    ) -> Cow<'a, [Draw]> {
        if size.min_element() < FROM_LINES * self.tier.fineness {
            return draws.into();
        }
        let enlarged = |draw: &Draw| {
            let Some(pipeline) = draw.enlarging.clone() else { return draw.clone() };
            let small = painter.scratch("soft", size / 2, HDR_FORMAT, 1);
            painter.paint(Attachments::new(&small, size / 2), view, std::slice::from_ref(draw));
            let entries = [small.into_binding(), self.bilinear.into_binding()];
            let extra = Some(painter.binder.bind_all(&enlarging_layout(), entries));
            Draw { pipeline, extra, ..draw.clone() }
        };
        draws.iter().map(enlarged).collect()
    }
}
