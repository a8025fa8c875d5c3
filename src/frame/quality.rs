//! The tiers of quality, and the system that moves between them.

use bevy::{
    prelude::*,
    render::extract_resource::{ExtractResource, ExtractResourcePlugin},
};

use super::{GpuTimer, Pipelines, Staging, governor::Governor};
use crate::{
    moment::{FrameSystems, Moment, Step},
    options::{Options, Quality},
};

/// The render scale of each tier. The last also drops effects and the finest level of the bakes.
const SCALES: [f32; 6] = [1.0, 0.84, 0.7, 0.6, 0.5, 0.5];
const MEDIUM: usize = 2;
const LOW: usize = SCALES.len() - 1;
/// A faster cap is a wish, and no reason to give up any of the picture.
const MOST_FRAMES_NEEDED: u32 = 60;
const EFFECTS_FADE_S: f64 = 1.5;

/// How well the scene is drawn. The controls are always drawn at the window's own resolution.
#[derive(Resource, ExtractResource, Clone, Copy, Debug, PartialEq)]
pub struct Tier {
    /// From 0, the best, to 5.
    pub number: usize,
    /// How far the galactic band and the faintest stars show, from 0 to 1.
    pub effects: f32,
}

impl Tier {
    /// The size at which a scene is drawn for a window of `size`.
    pub fn scaled(&self, size: UVec2) -> UVec2 {
        (size.as_vec2() * self.scale()).ceil().as_uvec2()
    }

    /// That size's share of the window's.
    pub fn scale(&self) -> f32 {
        SCALES[self.number]
    }

    /// The finest mip level that is worth baking.
    pub fn finest_level(&self) -> u32 {
        (self.number == LOW).into()
    }
}

impl From<Quality> for Tier {
    fn from(quality: Quality) -> Self {
        match quality {
            Quality::Auto | Quality::High => Self { number: 0, effects: 1.0 },
            Quality::Medium => Self { number: MEDIUM, effects: 1.0 },
            Quality::Low => Self { number: LOW, effects: 0.0 },
        }
    }
}

/// A governor for each stop of the zoom, since they differ in cost.
#[derive(Resource)]
struct Governors([Governor; 6]);

/// Lets the tier follow the frame rate, if `options` ask for that. It is for shells with a window.
pub fn adaptive_quality(options: &Options) -> impl Plugin + use<> {
    let governor = Governor::new(1.0 / f64::from(options.fps.min(MOST_FRAMES_NEEDED)), LOW);
    let is_adaptive = options.quality == Quality::Auto;
    move |app: &mut App| {
        if is_adaptive {
            app.insert_resource(Governors(std::array::from_fn(|_| governor.clone())))
                .add_systems(Update, govern.in_set(FrameSystems::Advance).run_if(Pipelines::ready));
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(ExtractResourcePlugin::<Tier>::default());
}

fn govern(
    (step, moment, staging, timer): (Res<Step>, Res<Moment>, Res<Staging>, Res<GpuTimer>),
    mut governors: ResMut<Governors>,
    mut tier: ResMut<Tier>,
) {
    let governor = &mut governors.0[moment.depth.round() as usize];
    if staging.veil == 0.0 {
        if governor.is_overrunning() {
            timer.request();
        }
        let measured = timer.latest().filter(|time| !time.is_estimate);
        governor.record(**step, measured.map(|time| time.milliseconds / 1e3));
    }
    let change = (**step / EFFECTS_FADE_S) as f32;
    let effects =
        (tier.effects + if governor.tier == LOW { -change } else { change }).clamp(0.0, 1.0);
    tier.set_if_neq(Tier { number: governor.tier, effects });
}
