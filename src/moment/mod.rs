//! The moment on screen, what moves it, and the order of a frame.

mod activity;
mod blackout;
mod caption;
mod intent;
mod labels;
mod playback;
mod sky_clock;

use bevy::prelude::*;

pub use activity::Activity;
pub use blackout::Blackout;
pub use caption::{Caption, Sight};
pub use intent::{Intent, Notice};
pub use labels::{Label, Labels};
pub use playback::{Playback, Step};
pub use sky_clock::SkyClock;

use crate::{
    astro::Utc,
    flight::At,
    options::{Options, link_to, zoom_part},
    rig::Scene,
    universe::{Kinds, Seed},
};

/// The stages of a frame in `Update`, in order. Drawing follows in the render world.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FrameSystems {
    /// Keys and clicks become [`Intent`]s.
    Input,
    /// Intents are carried out.
    Intents,
    /// The clock moves the [`Moment`].
    Advance,
    /// What the moment needs is spawned, and what it no longer needs is despawned.
    Mount,
    /// Everything mounted is placed and lit for the moment.
    Pose,
    /// The frame's share of the baking is chosen.
    Bake,
}

/// All that the picture depends on, apart from the window.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// Which trip.
    pub seed: Seed,
    /// How far along it.
    pub at: At,
    /// How far in, from the Milky Way at 0 to the voyage at 5.
    pub depth: f64,
    /// The date of the real sky.
    pub utc: Utc,
    /// The kinds that the trip goes on to. The picture does not depend on this, but a link does.
    pub only: Kinds,
}

impl Moment {
    /// The query that reopens this moment.
    pub fn link(&self) -> String {
        let utc = Some(self.utc).filter(|_| self.depth < Scene::VOYAGE);
        link_to(self.seed, self.at, self.only) + &zoom_part(self.depth, utc)
    }
}

impl From<&Options> for Moment {
    fn from(options: &Options) -> Self {
        let (seed, only) = (options.seed.unwrap_or_else(Seed::random), options.only);
        Self {
            seed,
            at: options.at.unwrap_or(At { leg: only.first_from(seed, 0), progress: 0.0 }),
            depth: options.depth,
            utc: options.utc.unwrap_or_else(Utc::now),
            only,
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    use FrameSystems::*;
    app.configure_sets(Update, (Input, Intents, Advance, Mount, Pose, Bake).chain())
        .init_resource::<Blackout>()
        .init_resource::<Sight>()
        .init_resource::<Caption>()
        .init_resource::<Labels>()
        .add_message::<Intent>()
        .add_message::<Notice>()
        .add_plugins((activity::plugin, playback::plugin, sky_clock::plugin));
}
