//! Bakes textures on the GPU, a slice each frame.
//!
//! An entity with a [`Bake`] has a list of [`Job`]s done in order. A job fills one mip level of a
//! [`Map`] by calling a [`Recipe`], a WGSL function, for each texel. Despawning the entity cancels
//! what is left. This module knows nothing of planets. [`Strips`] are the other thing that is baked: they
//! are never finished, but follow a place that moves.
//!
//! The recipe is called from a compute shader, or from a fragment shader where there are none
//! (WebGL2). Jobs never read their target: each level is baked from the recipe itself, which WebGL2
//! allows and which lets the coarse levels come first.

mod detail;
mod gpu;
mod job;
mod map;
mod reveal;
mod strips;
mod table;

use bevy::{
    math::FloatOrd,
    prelude::*,
    render::{render_resource::TextureFormat, renderer::RenderDevice},
};

pub use detail::{COARSE_LEVEL, Detail, FinestLevel};
pub use gpu::add_recipe;
pub use job::{Bake, BakeBudget, Job, Recipe, Slice};
pub use map::Map;
pub use reveal::Withheld;
pub use strips::{StripRecipe, StripTexture, StripWindow, Strips};
pub use table::table;

use crate::{
    frame::{Half, Pipelines, Tier},
    moment::{FrameSystems, Step},
};

/// The one 8-bit format that is both a storage texture and a render target everywhere.
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// Which entry point calls the recipes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BakePath {
    /// A compute shader that writes a storage texture.
    Compute,
    /// A fragment shader that draws into the face.
    Fragment,
}

impl BakePath {
    /// The path that `device` takes.
    pub fn of(device: &RenderDevice) -> Self {
        match device.limits().max_storage_textures_per_shader_stage {
            0 => Self::Fragment,
            _ => Self::Compute,
        }
    }
}

/// The slices chosen for this frame, on their way to the render world.
#[derive(Resource, Default, Deref, DerefMut)]
struct Slices(Vec<Slice>);

/// The system that chooses a frame's slices. After it, [`Strips`] know what may be shown.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CutSlices;

pub(crate) fn plugin(app: &mut App) {
    // Nothing shows until it is baked, so this also keeps an encounter from meeting a compiler.
    let can_bake = |pipelines: Res<Pipelines>| pipelines.prepare(Half::Voyage);
    app.init_resource::<BakeBudget>()
        .init_resource::<FinestLevel>()
        .init_resource::<Slices>()
        .add_systems(
            Update,
            cut_slices.in_set(CutSlices).in_set(FrameSystems::Bake).run_if(can_bake),
        )
        .add_systems(
            Update,
            reveal::reveal_bakes.after(FrameSystems::Mount).before(FrameSystems::Pose),
        )
        .add_plugins(gpu::plugin);
}

/// Spends the frame's budget on the bake that shows the least so far, and then on the most urgent. Strips that
/// have fallen behind come before any bake that already shows something.
fn cut_slices(
    mut bakes: Query<&mut Bake>,
    strips: Option<Single<(&mut Strips, &mut Detail)>>,
    (budget, step): (Res<BakeBudget>, Res<Step>),
    (finest, tier): (Res<FinestLevel>, Res<Tier>),
    mut slices: ResMut<Slices>,
) {
    let skipped = finest.at(&tier);
    let unfinished = bakes
        .iter_mut()
        .filter(|bake| bake.pending().first().is_some_and(|job| job.level >= skipped));
    let need = |bake: &Mut<Bake>| {
        (bake.pending()[0].level.min(COARSE_LEVEL), FloatOrd(-bake.deadline_s as f32))
    };
    let are_behind = strips.as_ref().is_some_and(|strips| strips.0.is_behind(skipped));
    let bake =
        unfinished.max_by_key(need).filter(|bake| !are_behind || need(bake).0 == COARSE_LEVEL);
    if let Some((mut strips, mut detail)) = strips.map(Single::into_inner) {
        let (allowance, spare) = match bake {
            Some(_) => (budget.beside_a_bake(), 0),
            None => (budget.allowance(u32::MAX, **step), budget.ahead_of_need()),
        };
        slices.extend(strips.cut(skipped, allowance, spare));
        strips.reveal(skipped, **step, &mut detail);
    }
    if let Some(mut bake) = bake {
        slices.extend(bake.cut(*budget, **step));
    }
}
