//! What the page keeps: settings in `localStorage`, and pictures as downloads.

use bevy::prelude::*;
use wasm_bindgen::JsValue;

use super::page::Page;
use crate::{
    frame::Photograph,
    moment::{FrameSystems, Notice},
    options::{Options, Setting},
    shell::keeping::Choices,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (save_settings, download_pictures).in_set(FrameSystems::Intents));
}

/// The defaults with what is saved, and a notice for each value that cannot be used.
pub(super) fn saved_options(
    read: impl Fn(&str) -> Result<Option<String>, JsValue>,
) -> (Options, Vec<String>) {
    let mut options = Options::default();
    // Where storage is switched off, nothing has been saved.
    let apply = |name| options.apply_saved(name, &read(name).ok()??).err();
    let bad = Setting::NAMES.into_iter().filter_map(apply);
    let notices = bad.map(|bad| format!("In the saved settings, {}", bad.complaint())).collect();
    (options, notices)
}

fn save_settings(page: NonSend<Page>, mut choices: Choices) {
    let saved = || saved_options(|name| page.setting(name)).0;
    choices.keep(saved, |setting| {
        let (name, value) = setting.entry();
        page.save_setting(name, &value).or(Err("the browser will not store them".into()))
    });
}

fn download_pictures(
    page: NonSend<Page>,
    mut photographs: MessageReader<Photograph>,
    mut notices: MessageWriter<Notice>,
) {
    for photograph in photographs.read() {
        let name = format!("{}.png", photograph.stem());
        page.download(&name, &photograph.picture.png(&page.whole_link(&photograph.moment.link())));
        // A page is never told whether a download was allowed.
        notices.write(Notice::Brief(format!("Asked the browser to download {name}")));
    }
}
