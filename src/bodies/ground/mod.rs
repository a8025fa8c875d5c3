//! The ground of a body that the ship passes near: strips that are baked with their light, on a mesh that
//! runs from below the ship to the horizon.
//!
//! Such a body is drawn this way from when it is a dot, so there is no change of method to hide.

mod material;
mod mesh;
mod pose;

use bevy::{
    math::{DMat3, DQuat, DVec3},
    prelude::*,
    render::render_resource::ShaderType,
};

pub use self::material::GroundMaterial;
pub(super) use self::pose::{aim_strips, pose_ground};
use self::{material::GroundUniform, mesh::Grid};
use super::{
    AtmosphereMaterial, Maps, Placement,
    look::{Air, Shading},
    materials::GlobeUniform,
};
use crate::{
    bake::{StripRecipe, Strips},
    flight::Track,
    frame::{Distance, Geometry},
    universe::Companion,
};

/// Everything about a ground's picture that does not change during its leg.
pub struct GroundLook {
    pub(super) recipe: StripRecipe,
    pub(super) shading: Shading,
    pub(super) air: Air,
    pub(super) light: Vec3,
}

impl GroundLook {
    /// Airless ground under `light`.
    pub fn bare(recipe: StripRecipe, light: Vec3) -> Self {
        Self { recipe, shading: Shading { dustiness: 0.35, ..default() }, air: Air::NONE, light }
    }

    /// The same, darker towards the limb by `limb_darkening`, from 0 to 1.
    pub fn darkened(self, limb_darkening: f32) -> Self {
        Self { shading: Shading { limb_darkening, ..self.shading }, ..self }
    }
}

/// How a ground stands during its pass.
#[derive(Clone, Copy)]
pub struct Site {
    /// The ship's way over it.
    pub track: Track,
    /// The turn from the axes of its recipe to the view's.
    pub orientation: DQuat,
    /// The unit vector towards its sun, or zero if it shines by itself.
    pub sun: DVec3,
    /// A body that may come between it and its sun, in its own radii.
    pub eclipser: Option<Companion>,
}

/// `Setting` in `ground/setting.wgsl`.
#[derive(ShaderType)]
struct Setting {
    world_from_track: Mat3,
    sun: Vec3,
    relief: f32,
    air: Vec3,
    scale_height: f32,
    shading: Shading,
    eclipser: Vec4,
    lumps: Vec4,
}

/// A body that is drawn as ground. Its scene keeps its [`Placement`] up to date.
#[derive(Component)]
#[require(Placement, Distance)]
pub struct Ground {
    /// The ship's way over it.
    pub track: Track,
    light: Vec3,
    /// A mesh for smooth ground, and one for relief if it has any.
    meshes: [Option<Geometry>; 2],
}

/// Makes an entity the ground of `site`.
pub fn insert_ground(look: GroundLook, site: Site) -> impl EntityCommand<Out = ()> {
    move |mut entity: EntityWorldMut| {
        let (GroundLook { recipe, shading, air, light }, track) = (look, site.track);
        let from_view = site.orientation.inverse();
        // The sun differs from leg to leg, and so serves as a place in the noise.
        let lumps = (from_view * site.sun * 9.0).extend(track.lumps).as_vec4();
        let setting = Setting {
            world_from_track: (DMat3::from_quat(from_view) * track.axes).as_mat3(),
            sun: (from_view * site.sun).as_vec3(),
            relief: track.relief as f32,
            air: air.depth + air.haze,
            scale_height: air.scale_height,
            shading,
            eclipser: site
                .eclipser
                .map_or(Vec4::ZERO, |it| (from_view * it.centre).extend(it.radius).as_vec4()),
            lumps,
        };
        let (strips, meshes, ring_profile) = entity.world_scope(|world| {
            let meshes = [Some(Grid::SMOOTH), Some(Grid::RUGGED).filter(|_| track.relief > 0.0)];
            let meshes = meshes.map(|grid| Some(grid?.geometry(&mut world.resource_mut())));
            (
                Strips::new(Maps::strips(world), recipe, &setting),
                meshes,
                world.resource::<Maps>().ring_profile.clone(),
            )
        });
        let material = GroundMaterial {
            globe: GlobeUniform::in_air(air),
            ground: GroundUniform {
                view_from_track: track.axes.as_mat3(),
                lumps,
                limb_darkening: shading.limb_darkening,
                ..default()
            },
            strips: strips.image.clone(),
            is_rugged: track.relief > 0.0,
        };
        entity.insert((Ground { track, light, meshes }, strips, material));
        if air.haze > 0.0 {
            entity.insert(AtmosphereMaterial { ring_profile, ..default() });
        }
    }
}
