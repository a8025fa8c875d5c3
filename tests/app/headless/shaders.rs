//! No WGSL file goes uncompiled.

use std::{collections::BTreeSet, fs, path::Path};

use bevy::{
    prelude::*,
    render::{
        RenderApp,
        render_resource::{CachedPipelineState, PipelineCache, PipelineDescriptor},
    },
};
use yonder::frame::Pipelines;

use super::harness::*;

/// The source of every shader in a compiled pipeline, and of all that those import.
fn compiled_sources(mut harness: Harness) -> String {
    harness.tick_until(1.0, |harness| harness.get::<Pipelines>().prepare_zoom());
    let assets = harness.app.world().resource::<Assets<Shader>>();
    let cache = harness.app.sub_app(RenderApp).world().resource::<PipelineCache>();
    let compiled =
        cache.pipelines().filter(|pipeline| matches!(pipeline.state, CachedPipelineState::Ok(_)));
    let entries = compiled.filter_map(|pipeline| match &pipeline.descriptor {
        PipelineDescriptor::ComputePipelineDescriptor(compute) => assets.get(&compute.shader),
        PipelineDescriptor::RenderPipelineDescriptor(render) => {
            assets.get(&render.fragment.as_ref()?.shader)
        }
    });
    let (mut pending, mut sources) = (entries.collect::<Vec<_>>(), BTreeSet::new());
    while let Some(shader) = pending.pop() {
        if sources.insert(shader.source.as_str()) {
            let libraries = assets.iter().map(|(_, library)| library);
            pending
                .extend(libraries.filter(|library| shader.imports.contains(&library.import_path)));
        }
    }
    sources.into_iter().collect()
}

#[test]
fn every_wgsl_file_is_part_of_a_pipeline_that_compiles() {
    let compiled = [Harness::new, Harness::without_compute]
        .map(|harness| compiled_sources(harness("?paused", SMALL)))
        .concat();
    let list = |folder: &Path| {
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>()
    };
    let files: Vec<_> = list("shaders".as_ref()).iter().flat_map(|folder| list(folder)).collect();
    assert!(files.len() > 15);
    for file in files {
        assert!(compiled.contains(&fs::read_to_string(&file).unwrap()), "{file:?}");
    }
}
