//! Every WGSL file in `shaders/`. A new one needs no listing.

use std::collections::HashMap;

use bevy::{prelude::*, render::RenderApp};

/// Every shader, by its path in `shaders/`. Holding the handles keeps the import libraries alive.
#[derive(Resource, Clone)]
pub struct Shaders(HashMap<String, Handle<Shader>>);

impl Shaders {
    /// The shader at `path`, which must exist.
    pub fn get(&self, path: &str) -> Handle<Shader> {
        self.0[path].clone()
    }
}

pub(super) fn plugin(app: &mut App) {
    let mut assets = app.world_mut().resource_mut::<Assets<Shader>>();
    let handles =
        sources().map(|(path, text)| (path.clone(), assets.add(Shader::from_wgsl(text, path))));
    let shaders = Shaders(handles.collect());
    app.insert_resource(shaders.clone()).sub_app_mut(RenderApp).insert_resource(shaders);
}

/// The path and the text of each, as `build.rs` found them.
#[cfg(not(feature = "live-shaders"))]
fn sources() -> impl Iterator<Item = (String, &'static str)> {
    let embedded = include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
    embedded.into_iter().map(|(path, text)| (path.into(), text))
}

/// The path and the text of each, as the checkout has them now.
#[cfg(feature = "live-shaders")]
fn sources() -> impl Iterator<Item = (String, String)> {
    const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/");
    let pattern = glob::Pattern::escape(FOLDER) + "**/*.wgsl";
    glob::glob(&pattern).expect("it is escaped").flatten().map(|file| {
        let path = file.strip_prefix(FOLDER).expect("it was found there").to_string_lossy();
        (path.replace('\\', "/"), std::fs::read_to_string(&file).expect("a shader is UTF-8"))
    })
}
