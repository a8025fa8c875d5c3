//! The three materials of a planet, and the uniforms behind them. The shaders explain each field.

use bevy::{
    math::DVec3,
    prelude::*,
    render::render_resource::{AsBindGroup, ShaderType},
};

use super::{
    Placement,
    look::{Air, Shading},
};
use crate::{
    flight::Lens,
    frame::{Cover, Half, Layer, Material, Proxy},
};

/// The air is drawn out to this many scale heights.
pub(super) const SHELL_SCALE_HEIGHTS: f32 = 9.0;

/// `Globe` in `globe.wgsl`.
#[derive(ShaderType, Clone, Copy, Default, PartialEq)]
pub(super) struct GlobeUniform {
    pub centre: Vec3,
    pub fade: f32,
    pub outline: Vec3,
    pub scale_height: f32,
    pub sun: Vec3,
    pub haze: f32,
    pub sunlight: Vec3,
    pub ring_inner: f32,
    pub air: Vec3,
    pub ring_width: f32,
    pub pole: Vec3,
}

impl GlobeUniform {
    pub fn in_air(air: Air) -> Self {
        Self { scale_height: air.scale_height, haze: air.haze, air: air.depth, ..default() }
    }

    pub fn placed(self, place: &Placement) -> Self {
        Self {
            centre: place.centre.as_vec3(),
            fade: place.fade as f32,
            outline: Lens::outline(place.centre, 1.0).into(),
            sun: place.sun.as_vec3(),
            pole: (place.orientation * DVec3::Y).as_vec3(),
            ..self
        }
    }
}

/// `Surface` in `surface.wgsl`.
#[derive(ShaderType, Clone, Copy, Default, PartialEq)]
pub(super) struct SurfaceUniform {
    pub ground_from_view: Mat3,
    pub clouds_from_view: Mat3,
    pub shading: Shading,
    pub eclipser: Vec4,
    pub finest_level: f32,
}

#[derive(Component, AsBindGroup, Clone, Default, PartialEq)]
pub(super) struct SurfaceMaterial {
    #[uniform(0)]
    pub globe: GlobeUniform,
    #[uniform(1)]
    pub surface: SurfaceUniform,
    #[texture(2, dimension = "cube")]
    #[sampler(3)]
    pub albedo: Handle<Image>,
    #[texture(4, dimension = "cube")]
    pub relief: Handle<Image>,
    #[texture(5)]
    #[sampler(6)]
    pub ring_profile: Handle<Image>,
}

impl Material for SurfaceMaterial {
    const SHADER: &str = "bodies/surface.wgsl";
    const VARIANTS: &[&str] = &["gaseous", "cloudless", "ringless", "whole"];
    const LAYER: Layer = Layer::Body;
    const PROXY: Proxy = Proxy::Ribbon;
    const HALVES: &[Half] = &[Half::Voyage, Half::Zoom];

    fn cover(&self) -> Cover {
        Cover::body(self.globe.outline, self.globe.fade)
    }

    fn variant(&self) -> usize {
        let Shading { relief, cloudiness, .. } = self.surface.shading;
        match (cloudiness > 0.0, self.globe.ring_width > 0.0) {
            (false, _) if relief == 0.0 => 0,
            (false, _) => 1,
            (true, false) => 2,
            (true, true) => 3,
        }
    }
}

/// `Shell` in `atmosphere.wgsl`.
#[derive(ShaderType, Clone, Copy, Default, PartialEq)]
pub(super) struct ShellUniform {
    pub outline: Vec3,
    pub height: f32,
}

/// Draws the air past a planet's edge.
#[derive(Component, AsBindGroup, Clone, Default, PartialEq)]
pub struct AtmosphereMaterial {
    #[uniform(0)]
    pub(super) globe: GlobeUniform,
    #[uniform(1)]
    pub(super) shell: ShellUniform,
    #[texture(2)]
    #[sampler(3)]
    pub(super) ring_profile: Handle<Image>,
}

impl AtmosphereMaterial {
    /// Puts it round `globe`, whose centre is `centre`.
    pub(super) fn surround(&mut self, globe: GlobeUniform, centre: DVec3) {
        let height = globe.scale_height * SHELL_SCALE_HEIGHTS;
        self.globe = globe;
        self.shell =
            ShellUniform { outline: Lens::outline(centre, f64::from(1.0 + height)).into(), height };
    }
}

impl Material for AtmosphereMaterial {
    const SHADER: &str = "bodies/atmosphere.wgsl";
    const LAYER: Layer = Layer::Halo;
    const PROXY: Proxy = Proxy::Ribbon;
    const HALVES: &[Half] = &[Half::Voyage, Half::Zoom];

    fn cover(&self) -> Cover {
        Cover::circle(self.shell.outline)
    }
}

#[derive(Component, AsBindGroup, Clone, Default, PartialEq)]
pub(super) struct RingMaterial {
    #[uniform(0)]
    pub globe: GlobeUniform,
    /// The lower left and upper right corners of its picture.
    #[uniform(1)]
    pub bounds: Vec4,
    #[texture(2)]
    #[sampler(3)]
    pub profile: Handle<Image>,
    /// The clumps and wakes that show from just above it, if the ship comes so near.
    #[texture(4)]
    #[sampler(5)]
    pub wakes: Option<Handle<Image>>,
    /// In X, the finest mip level of those that is baked.
    #[uniform(6)]
    pub finest_level: Vec4,
}

impl Material for RingMaterial {
    const SHADER: &str = "bodies/ring.wgsl";
    const VARIANTS: &[&str] = &["distant", "near"];
    const LAYER: Layer = Layer::Ring;
    const PROXY: Proxy = Proxy::Quad;
    const HALVES: &[Half] = &[Half::Voyage, Half::Zoom];

    fn cover(&self) -> Cover {
        Cover::rectangle(self.bounds)
    }

    fn variant(&self) -> usize {
        self.wakes.is_some().into()
    }
}
