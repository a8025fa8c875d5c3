//! What the page keeps: settings in `localStorage`, and pictures as downloads.

use bevy::prelude::*;

use super::page::Page;
use crate::{
    frame::Photograph,
    moment::{FrameSystems, Notice},
    options::Options,
    shell::keeping::Choices,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (save_settings, download_pictures).in_set(FrameSystems::Intents));
}

fn save_settings(page: NonSend<Page>, mut choices: Choices) {
    let saved = || Options::from_store(|name| page.setting(name).ok()?).0;
    choices.keep(saved, |name, value| {
        page.save_setting(name, value).or(Err("the browser will not store them".into()))
    });
}

fn download_pictures(
    page: NonSend<Page>,
    mut photographs: MessageReader<Photograph>,
    mut notices: MessageWriter<Notice>,
) {
    for photograph in photographs.read() {
        let name = format!("{}.png", photograph.stem());
        page.download(&name, &photograph.picture.png(&page.whole_link(&photograph.link)));
        // A page is never told whether a download was allowed.
        notices.write(Notice::Brief(format!("Asked the browser to download {name}")));
    }
}
