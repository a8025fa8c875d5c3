//! Hooks for the browser tests. No production bundle has them.
//!
//! - `e2e-kind=WORDS` skips legs until one has those words in its kind or description: `comet`,
//!   `ringed`.
//! - `e2e-coarse` bakes only the coarse levels, since a software GPU takes minutes over the rest.
//! - `e2e-cruise=SECONDS` cuts each cruise to that length.
//! - `sessionStorage["e2e-counts"]` holds the counts of resources, as JSON.

use bevy::{diagnostic::FrameCount, prelude::*, render::storage::ShaderBuffer};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{
    bake::{COARSE_LEVEL, Detail, FinestLevel},
    flight::{At, WARP_SPEED},
    moment::{FrameSystems, Moment},
    universe::Encounter,
    voyage::{Autopilot, Ship, Stage},
};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = sessionStorage, js_name = setItem)]
    fn store(key: &str, value: &str);
}

pub(super) fn connect(app: &mut App, query: &str) {
    for (name, value) in form_urlencoded::parse(query.trim_start_matches('?').as_bytes()) {
        match (&*name, value.parse()) {
            ("e2e-kind", _) => app.add_systems(First, force_kind(value.into())),
            ("e2e-cruise", Ok(seconds)) => {
                app.add_systems(Update, cut_cruise(seconds).in_set(FrameSystems::Bake))
            }
            ("e2e-coarse", _) => app.insert_resource(FinestLevel(COARSE_LEVEL)),
            _ => continue,
        };
    }
    app.add_systems(Last, publish_counts);
}

fn force_kind(word: String) -> impl FnMut(ResMut<Moment>) {
    move |mut moment| {
        let Moment { seed, at, .. } = *moment;
        let matches = |leg: &u64| {
            let encounter = Encounter::new(seed, *leg);
            encounter.kind().name() == word || encounter.description().contains(&word)
        };
        let leg = (at.leg..at.leg + 1000).find(matches).expect("e2e-kind names a kind");
        moment.at = At { leg, ..at };
    }
}

fn cut_cruise(seconds: f64) -> impl FnMut(Single<(&Ship, &Autopilot)>, ResMut<Moment>) {
    move |ship, mut moment| {
        let start = ship.1.leg().distance_when_across(3.0) - seconds * WARP_SPEED;
        if ship.0.distance < start - 0.01 {
            moment.at = ship.1.leg().at(start);
        }
    }
}

fn publish_counts(
    entities: Query<()>,
    (images, buffers): (Res<Assets<Image>>, Res<Assets<ShaderBuffer>>),
    frames: Res<FrameCount>,
    detail: Single<&Detail, With<Stage>>,
) {
    let (entities, images, buffers) = (entities.count(), images.len(), buffers.len());
    let (frames, presence) = (frames.0, detail.presence);
    store(
        "e2e-counts",
        &format!(
            r#"{{"entities":{entities},"images":{images},"buffers":{buffers},"frames":{frames},"presence":{presence}}}"#
        ),
    );
}
