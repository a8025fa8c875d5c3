//! Yonder is a space-travel screensaver: a ship flies itself past seeded sights for ever. Scroll
//! out, and the voyage is on a monitor at Stanford, on Earth, in the Milky Way.
//!
//! A screensaver runs for weeks, and anything that accumulates drifts. So nothing does: the picture
//! is a pure function of a [`Moment`](moment::Moment) and the window's shape, and input and the
//! clock only move the moment. Links, skipping, stills without a window and tests that jump
//! straight to what they check all follow from that.
//!
//! Imports point down this table, never up:
//!
//! | Layer | Modules |
//! |---|---|
//! | Shells | [`shell`] |
//! | Interface | [`ui`] |
//! | Scenes | [`voyage`], [`zoom`] |
//! | Bodies | [`bodies`] |
//! | Engine | [`idle`], [`bake`], [`frame`], [`moment`], [`sound`] |
//! | Model: no systems, no GPU | [`options`], [`flight`], [`universe`], [`rig`], [`astro`] |

pub mod astro;
pub mod bake;
pub mod bodies;
#[cfg(test)]
mod checks;
pub mod flight;
pub mod frame;
pub mod idle;
pub mod moment;
pub mod options;
pub mod rig;
pub mod shell;
pub mod sound;
pub mod ui;
pub mod universe;
pub mod voyage;
pub mod zoom;

use bevy::prelude::*;

/// Everything that draws the picture. A shell adds Bevy's own plugins and somewhere to draw.
pub struct YonderPlugin(pub options::Options);

impl Plugin for YonderPlugin {
    fn build(&self, app: &mut App) {
        if self.0.renews {
            app.init_resource::<voyage::Renewal>();
        }
        app.insert_resource(self.0.clone())
            .insert_resource(moment::Moment::from(&self.0))
            .insert_resource(moment::Playback::from(&self.0))
            .insert_resource(moment::SkyClock::new(self.0.utc.is_none()))
            .insert_resource(frame::Tier::from(self.0.quality))
            .insert_resource(zoom::Zoom::from(&self.0))
            .add_plugins((
                moment::plugin,
                frame::plugin,
                bake::plugin,
                idle::plugin,
                bodies::plugin,
                sound::plugin,
                voyage::plugin,
                zoom::plugin,
            ));
    }
}
