//! The moment on screen, what moves it, and the order of a frame.

mod activity;
mod intent;
mod playback;
mod sky_clock;

use bevy::prelude::*;

pub use activity::Activity;
pub use intent::{Intent, Notice};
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
    /// A moment so near that it looks the same, but with everything that can move moved. It is for
    /// the benchmarks.
    pub fn nudged(self) -> Self {
        let at = At { progress: self.at.progress + 1e-5, ..self.at };
        Self { at, depth: (self.depth + 0.004).min(Scene::VOYAGE), ..self }
    }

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

/// What the mounted scene tells the layers above and below it.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Sight {
    /// The name of what the ship is passing, or heading for.
    pub name: String,
    /// What sort of thing that is, in a few words.
    pub description: String,
    /// One figure about it.
    pub figure: String,
    /// Whether every bake is done and faded in, so that waiting would not change the picture.
    pub is_finished: bool,
}

/// How the [`Sight`]'s caption shows in this frame.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Caption {
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether the left of the frame is the side that the subject leaves free.
    pub is_on_left: bool,
}

/// The names that the zoom's scenes give to what is in this frame.
#[derive(Resource, Clone, Debug, Default, Deref, DerefMut)]
pub struct Labels(Vec<Label>);

/// A name at a place in the frame.
#[derive(Clone, Debug)]
pub struct Label {
    /// What it says.
    pub text: String,
    /// Where it points, from -1 to 1 across the frame's shorter side, with Y up.
    pub place: Vec2,
    /// From 0 to 1.
    pub opacity: f32,
    /// What choosing it does. Such a label is drawn as a marker.
    pub intent: Option<Intent>,
}

pub(crate) fn plugin(app: &mut App) {
    use FrameSystems::*;
    app.configure_sets(Update, (Input, Intents, Advance, Mount, Pose, Bake).chain())
        .init_resource::<Sight>()
        .init_resource::<Caption>()
        .init_resource::<Labels>()
        .add_message::<Intent>()
        .add_message::<Notice>()
        .add_plugins((activity::plugin, playback::plugin, sky_clock::plugin));
}
