//! The files in `assets/zoom`, which a shell supplies when they are wanted and not before.

use std::collections::BTreeMap;

use bevy::{
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::TextureFormat,
};

use crate::frame::render_target;

/// What a shell hands over. It decodes pictures itself, since a browser can do that off the main
/// thread and at no cost to the download.
pub enum Delivery {
    /// The bytes of a `.bin` file.
    Bytes(Vec<u8>),
    /// A `.jpg` file, in a [`Library::blank_picture`].
    Picture(Handle<Image>),
    /// The file could not be fetched or read.
    Failure,
}

/// The files that are wanted now. One that no longer is, is forgotten.
#[derive(Resource, Default)]
pub struct Library {
    files: BTreeMap<&'static str, Option<Delivery>>,
    requests: Vec<&'static str>,
}

impl Library {
    /// An RGBA texture for a shell to fill. It repeats from side to side.
    pub fn blank_picture(size: UVec2) -> Image {
        let sampler = ImageSamplerDescriptor {
            address_mode_u: ImageAddressMode::Repeat,
            ..ImageSamplerDescriptor::linear()
        };
        Image {
            sampler: ImageSampler::Descriptor(sampler),
            ..render_target(size, TextureFormat::Rgba8Unorm)
        }
    }

    /// The names of the files that the shell has yet to start on.
    pub fn take_requests(&mut self) -> Vec<&'static str> {
        std::mem::take(&mut self.requests)
    }

    /// Takes a file that was asked for.
    pub fn deliver(&mut self, name: &str, delivery: Delivery) {
        if let Some(slot) = self.files.get_mut(name) {
            *slot = Some(delivery);
        }
    }

    pub(super) fn want_only(&mut self, names: &[&'static str]) {
        self.files.retain(|name, _| names.contains(name));
        for name in names {
            self.files.entry(name).or_insert_with(|| {
                self.requests.push(name);
                None
            });
        }
    }

    /// Marks a file as bad.
    pub(super) fn mark_failed(&mut self, name: &'static str) {
        self.files.insert(name, Some(Delivery::Failure));
    }

    /// Has what failed asked for again.
    pub(super) fn retry(&mut self) {
        self.files.retain(|_, file| !matches!(file, Some(Delivery::Failure)));
    }

    pub(super) fn has(&self, name: &str) -> bool {
        matches!(self.files.get(name), Some(Some(Delivery::Bytes(_) | Delivery::Picture(..))))
    }

    pub(super) fn has_failed(&self, name: &str) -> bool {
        matches!(self.files.get(name), Some(Some(Delivery::Failure)))
    }

    pub(super) fn bytes(world: &mut World, name: &str) -> Option<Vec<u8>> {
        match world.resource_mut::<Self>().files.remove(name)?? {
            Delivery::Bytes(bytes) => Some(bytes),
            _ => None,
        }
    }

    pub(super) fn picture(world: &mut World, name: &str) -> Option<Handle<Image>> {
        match world.resource_mut::<Self>().files.remove(name)?? {
            Delivery::Picture(picture) => Some(picture),
            _ => None,
        }
    }
}
