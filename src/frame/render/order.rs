//! The order of drawing: phases, and the layers within them.

use crate::frame::gpu::Half;

/// The draws that share a render pass. The phases run in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RenderPhase {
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

impl RenderPhase {
    pub fn name(self) -> &'static str {
        ["far", "near", "space", "shadows", "solids"][self as usize]
    }
}

/// The order of drawing, back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// The galactic band.
    Backdrop,
    /// Stars at infinity.
    Sky,
    /// Dust. It goes behind every body, since a speck on a night side reads as a star shining through.
    Dust,
    /// The glow past a body's edge.
    Halo,
    /// A solid body.
    Body,
    /// A ring, which works out for itself where its body hides it.
    Ring,
    /// Light that the lens spreads over everything.
    Glare,
    /// Not seen, but drawn into the zoom's shadow map, where the greatest value is kept.
    Shadow,
    /// The room, which comes first of the zoom's meshes because it hides the most.
    Interior,
    /// The land round the campus.
    Ground,
    /// What stands on it.
    Solid,
    /// What is see-through among those.
    Foliage,
}

impl Layer {
    pub(in crate::frame) fn phase(self, half: Half) -> RenderPhase {
        match (self, half) {
            (Self::Shadow, _) => RenderPhase::Shadows,
            (Self::Interior | Self::Ground | Self::Solid | Self::Foliage, _) => RenderPhase::Solids,
            (_, Half::Zoom) => RenderPhase::Space,
            (Self::Backdrop | Self::Sky, Half::Voyage) => RenderPhase::Far,
            (_, Half::Voyage) => RenderPhase::Near,
        }
    }
}
