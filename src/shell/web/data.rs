//! The zoom's data and its sound, which the page fetches and plays.

use bevy::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;

use super::{Yonder, page::Page};
use crate::{
    moment::FrameSystems,
    sound::{Play, SAMPLE_RATE},
    zoom::{Delivery, Library},
};

#[wasm_bindgen]
impl Yonder {
    /// The names of the files that are wanted and have not been asked for before.
    #[wasm_bindgen(js_name = takeRequests)]
    pub fn take_requests(&mut self) -> Vec<String> {
        self.library().take_requests().into_iter().map(String::from).collect()
    }

    /// Hands over a file, or nothing if it failed. A picture comes as RGBA bytes, with its width.
    pub fn deliver(&mut self, name: &str, bytes: Option<Vec<u8>>, width: Option<u32>) {
        let delivery = match (bytes, width) {
            (Some(bytes), Some(width)) => {
                Delivery::Picture(UVec2::new(width, bytes.len() as u32 / 4 / width), bytes)
            }
            (Some(bytes), None) => Delivery::Bytes(bytes),
            (None, _) => Delivery::Failure,
        };
        self.library().deliver(name, delivery);
    }

    fn library(&mut self) -> Mut<'_, Library> {
        self.app.world_mut().resource_mut()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, play.after(FrameSystems::Obey));
}

fn play(page: NonSend<Page>, mut requests: MessageReader<Play>) {
    match requests.read().last() {
        Some(Play::Samples(samples)) => page.play(samples, SAMPLE_RATE),
        Some(Play::Silence) => page.silence(),
        None => {}
    }
}
