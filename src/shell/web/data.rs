//! The zoom's data and its sound, which the page fetches and plays.

use bevy::{
    prelude::*,
    render::{RenderApp, render_asset::RenderAssets, renderer::RenderQueue, texture::GpuImage},
};
use wasm_bindgen::{JsCast, JsValue, prelude::wasm_bindgen};
use wgpu::{CopyExternalImageSourceInfo, ExternalImageSource, Origin2d, PredefinedColorSpace};

use super::{Yonder, page::Page};
use crate::{
    moment::FrameSystems,
    sound::{Play, SAMPLE_RATE},
    zoom::{Delivery, Library, Zoom},
};

/// A picture that is waiting for its texture.
pub(super) struct Arrival {
    name: String,
    bitmap: JsValue,
    image: Handle<Image>,
}

#[wasm_bindgen]
impl Yonder {
    /// The names of the files that are wanted and have not been asked for before.
    #[wasm_bindgen(js_name = takeRequests)]
    pub fn take_requests(&mut self) -> Vec<String> {
        self.library().take_requests().into_iter().map(String::from).collect()
    }

    /// Says that files which could not be fetched may be there now.
    #[wasm_bindgen(js_name = retryData)]
    pub fn retry_data(&mut self) {
        self.player.app.world_mut().resource_mut::<Zoom>().retry_now();
    }

    /// Hands over a `.bin` file, or nothing if any file failed.
    pub fn deliver(&mut self, name: &str, bytes: Option<Vec<u8>>) {
        self.library().deliver(name, bytes.map_or(Delivery::Failure, Delivery::Bytes));
    }

    /// Hands over an `ImageBitmap`. It goes straight to the GPU, since wasm's memory never shrinks.
    #[wasm_bindgen(js_name = deliverPicture)]
    pub fn deliver_picture(&mut self, name: String, bitmap: JsValue, width: u32, height: u32) {
        let mut images = self.player.app.world_mut().resource_mut::<Assets<Image>>();
        let image = images.add(Library::blank_picture(UVec2::new(width, height)));
        self.arrivals.push(Arrival { name, bitmap, image });
    }

    /// Fills the textures that the last frame made for pictures.
    pub(super) fn upload_arrivals(&mut self) {
        for Arrival { name, bitmap, image } in std::mem::take(&mut self.arrivals) {
            let render = self.player.app.sub_app(RenderApp).world();
            let texture = &render
                .resource::<RenderAssets<GpuImage>>()
                .get(&image)
                .expect("a frame has made it")
                .texture;
            let source = ExternalImageSource::ImageBitmap(bitmap.unchecked_into());
            render.resource::<RenderQueue>().copy_external_image_to_texture(
                &CopyExternalImageSourceInfo { source, origin: Origin2d::ZERO, flip_y: false },
                texture.as_image_copy().to_tagged(PredefinedColorSpace::Srgb, false),
                texture.size(),
            );
            self.library().deliver(&name, Delivery::Picture(image));
        }
    }

    fn library(&mut self) -> Mut<'_, Library> {
        self.player.app.world_mut().resource_mut()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, play_on_page.after(FrameSystems::Intents));
}

fn play_on_page(page: NonSend<Page>, mut requests: MessageReader<Play>) {
    match requests.read().last() {
        Some(Play::Samples(samples)) => page.play(samples, SAMPLE_RATE),
        Some(Play::Silence) => page.silence(),
        None => {}
    }
}
