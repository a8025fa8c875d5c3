//! What the app asks of the page.

use bevy::{prelude::*, window::CursorOptions};
use wasm_bindgen::{JsValue, prelude::wasm_bindgen};

use super::Yonder;
use crate::{
    frame::Pipelines,
    moment::{FrameSystems, Intent, Moment, Notice, Sight},
    options::{Options, address_for},
    rig::Scene,
    shell::snapshot::options_now,
    ui::IsFullscreen,
    universe::Seed,
};

#[wasm_bindgen]
extern "C" {
    /// `Page` in `web/src/page.js`.
    pub type Page;

    #[wasm_bindgen(method, getter, js_name = canFullscreen)]
    pub(super) fn can_fullscreen(page: &Page) -> bool;
    #[wasm_bindgen(method, js_name = setFullscreen)]
    fn set_fullscreen(page: &Page, is_wanted: bool);
    #[wasm_bindgen(method, js_name = copyLink)]
    fn copy_link(page: &Page, query: &str);
    #[wasm_bindgen(method, js_name = askForDate)]
    fn ask_for_date(page: &Page, shown: &str);
    #[wasm_bindgen(method, js_name = setAddress)]
    fn set_address(page: &Page, query: &str);
    #[wasm_bindgen(method, js_name = setFlying)]
    fn set_flying(page: &Page, is_flying: bool);
    #[wasm_bindgen(method, js_name = setCursor)]
    fn set_cursor(page: &Page, is_visible: bool);
    #[wasm_bindgen(method)]
    fn announce(page: &Page, text: &str);
    #[wasm_bindgen(method)]
    pub(super) fn play(page: &Page, samples: &[f32], rate: u32);
    #[wasm_bindgen(method)]
    pub(super) fn silence(page: &Page);
    #[wasm_bindgen(method, catch)]
    pub(super) fn setting(page: &Page, name: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = loadSetting)]
    pub(super) fn load_setting(page: &Page, name: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = saveSetting)]
    pub(super) fn save_setting(page: &Page, name: &str, value: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, js_name = wholeLink)]
    pub(super) fn whole_link(page: &Page, query: &str) -> String;
    #[wasm_bindgen(method)]
    pub(super) fn download(page: &Page, name: &str, png: &[u8]);
}

#[wasm_bindgen]
impl Yonder {
    /// Sets the sky's date from what was typed, or returns why it cannot.
    #[wasm_bindgen(js_name = setDate)]
    pub fn set_date(&mut self, text: &str) -> Option<String> {
        Intent::for_date(text).map(|intent| self.player.app.world_mut().write_message(intent)).err()
    }

    /// Shows a brief notice.
    pub fn notify(&mut self, text: String) {
        self.player.app.world_mut().write_message(Notice::Brief(text));
    }
}

/// The query in the address bar.
struct Address {
    query: String,
    seed: Option<Seed>,
}

pub(super) fn connect(app: &mut App, page: Page, query: &str) {
    let now = options_now(app.world());
    let address = Address { query: address_for(query, &now, &[]), seed: now.seed };
    page.set_address(&address.query);
    let systems = (
        follow_pause,
        follow_cursor.run_if(|options: Res<Options>| options.controls),
        (announce_sight_and_notices, announce_stop).run_if(Pipelines::ready),
    );
    app.insert_non_send(page)
        .add_systems(Update, systems.after(FrameSystems::Pose))
        // By then a click has become an intent, and the browser is still in that click's handler.
        .add_systems(Last, pass_intents_to_page)
        .add_systems(Update, follow_choices(address).after(FrameSystems::Pose));
}

fn pass_intents_to_page(
    page: NonSend<Page>,
    mut intents: MessageReader<Intent>,
    (moment, options): (Res<Moment>, Res<Options>),
    is_fullscreen: Res<IsFullscreen>,
) {
    for intent in intents.read() {
        match intent {
            Intent::ToggleFullscreen => page.set_fullscreen(!is_fullscreen.0),
            Intent::LeaveFullscreen => page.set_fullscreen(false),
            Intent::CopyLink => page.copy_link(&moment.link(&options)),
            Intent::EditDate => page.ask_for_date(&moment.utc.plain()),
            _ => {}
        }
    }
}

/// Takes out of the address whatever the viewer chooses otherwise.
fn follow_choices(mut address: Address) -> impl FnMut(&World, Res<Options>, MessageReader<Intent>) {
    move |world, options, mut intents| {
        let is_new_trip = address.seed != Some(world.resource::<Moment>().seed);
        if intents.is_empty() && !options.is_changed() && !is_new_trip {
            return;
        }
        let overruled = intents.read().filter_map(|intent| match intent {
            Intent::Zoom(_) | Intent::StepDepth(_) | Intent::GoTo(_) => Some("depth"),
            Intent::SetDate(_) | Intent::TimeNow => Some("utc"),
            _ => None,
        });
        let overruled = Vec::from_iter(overruled.chain(is_new_trip.then_some("at")));
        let now = options_now(world);
        let query = address_for(&address.query, &now, &overruled);
        if query != address.query {
            world.non_send::<Page>().set_address(&query);
        }
        address = Address { query, seed: now.seed };
    }
}

fn follow_pause(page: NonSend<Page>, options: Res<Options>, mut was_paused: Local<Option<bool>>) {
    if was_paused.replace(options.paused) != Some(options.paused) {
        page.set_flying(!options.paused);
    }
}

fn follow_cursor(page: NonSend<Page>, cursor: Single<&CursorOptions, Changed<CursorOptions>>) {
    page.set_cursor(cursor.visible);
}

fn announce_sight_and_notices(
    page: NonSend<Page>,
    sight: Res<Sight>,
    mut named: Local<String>,
    mut notices: MessageReader<Notice>,
) {
    if *named != sight.name {
        named.clone_from(&sight.name);
        page.announce(&format!("Ahead: {}, {}.", sight.name, sight.description));
    }
    for notice in notices.read() {
        if let Notice::Brief(text) = notice {
            page.announce(text);
        }
    }
}

fn announce_stop(page: NonSend<Page>, moment: Res<Moment>, mut named: Local<Option<Scene>>) {
    let stop = Scene::ALL.into_iter().find(|scene| scene.depth() == moment.depth);
    if let Some(stop) = stop.filter(|stop| named.replace(*stop).unwrap_or(Scene::Screen) != *stop) {
        page.announce(&format!("Zoom: {}.", stop.title()));
    }
}
