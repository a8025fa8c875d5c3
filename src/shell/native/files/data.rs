//! The zoom's data, which natively is inside the binary. Pictures are decoded on another thread.

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use zune_jpeg::{
    JpegDecoder,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

use crate::{
    moment::FrameSystems,
    zoom::{Delivery, Library},
};

macro_rules! files {
    ($($name:literal,)*) => {
        &[$(($name, include_bytes!(concat!("../../../../assets/zoom/", $name))),)*]
    };
}

const FILES: &[(&str, &[u8])] = files![
    "band.jpg",
    "earth-clouds.jpg",
    "earth-day.jpg",
    "earth-lights.jpg",
    "ephemeris.bin",
    "neighbours.bin",
    "region-colour.jpg",
    "region-plan.jpg",
    "stars.bin",
];

/// The file called `name`.
pub fn read(name: &str) -> &'static [u8] {
    FILES.iter().find(|file| file.0 == name).expect("every file is embedded").1
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, supply_zoom_data.in_set(FrameSystems::Input));
}

fn decode(bytes: &[u8]) -> Image {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGBA);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    let texels = decoder.decode().expect("the embedded pictures are sound");
    let (width, height) = decoder.dimensions().expect("it has been decoded");
    Image { data: Some(texels), ..Library::blank_picture(UVec2::new(width as u32, height as u32)) }
}

fn supply_zoom_data(
    mut library: ResMut<Library>,
    mut images: ResMut<Assets<Image>>,
    mut tasks: Local<Vec<(&'static str, Task<Image>)>>,
) {
    for name in library.take_requests() {
        if name.ends_with(".jpg") {
            tasks
                .push((name, AsyncComputeTaskPool::get().spawn(async move { decode(read(name)) })));
        } else {
            library.deliver(name, Delivery::Bytes(read(name).into()));
        }
    }
    tasks.retain_mut(|(name, task)| {
        check_ready(task)
            .map(|image| library.deliver(name, Delivery::Picture(images.add(image))))
            .is_none()
    });
}
