//! Materials: components that are drawn with a shader of their own.
//!
//! As with `bevy_pbr`'s trait of the same name, a material derives [`AsBindGroup`] and names a
//! shader. Unlike that one it is a component, since each is posed anew every frame; it usually
//! makes its own vertices, since most shapes are flat proxies; and it may be instanced.

mod buffers;
mod plugin;
mod quads;
mod specialize;

use bevy::{prelude::*, render::render_resource::AsBindGroup};

pub use buffers::{Geometry, Instances};
pub use plugin::MaterialPlugin;
pub use quads::Quads;

use super::{gpu::Half, render::Layer};

/// What a material's vertex shader is run on. `view.wgsl` has helpers for the flat shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proxy {
    /// A strip of four vertices, which make one quad.
    Quad,
    /// A ribbon of 48 quads, such as the band between two circles.
    Ribbon,
    /// A ribbon of 256 quads, for a fine curve.
    Thread,
    /// The entity's [`Quads`], instanced.
    Quads,
    /// The entity's [`Geometry`] for each of its [`Instances`], with a depth buffer. The position and
    /// normal are at locations 0 and 1, and the instance, this many `vec4`s long, follows.
    InstancedMesh(usize),
    /// The entity's [`Geometry`], whose vertices are this many `vec4`s long.
    Mesh(usize),
}

/// A component that is drawn while its entity is visible.
///
/// Bind group 0 is the view, and group 1 is the material's. Output has premultiplied alpha, so a
/// fragment with no alpha adds its light. A phase whose materials all equal the last frame's is not
/// drawn again, so whatever changes a texture must change a field too.
pub trait Material: Component + AsBindGroup + Clone + PartialEq {
    /// The file in `shaders/` that holds its entry points.
    const SHADER: &str;
    /// Its fragment entry points. Software drivers run both sides of every branch, so a costly term
    /// that is often absent is better left out of a variant. All are compiled ahead of need.
    const VARIANTS: &[&str] = &["fragment"];
    /// The material's place in the order of drawing.
    const LAYER: Layer;
    /// The geometry that its vertex shader is run on.
    const PROXY: Proxy;
    /// The half that it is compiled with, and drawn in unless its entity has a [`Half`] of its own.
    const HALF: Half = Half::Voyage;
    /// Whether it has so little detail that a large frame may draw it at half the resolution.
    const IS_SOFT: bool = false;

    /// Which of its [`Self::VARIANTS`] draws it.
    fn variant(&self) -> usize {
        0
    }
}

/// How far a body is from the camera. Bodies are drawn from far to near, each with all its layers.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Distance(pub f32);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(quads::plugin);
}
