//! Composes the shaders as Bevy does, with their imports.

use std::{collections::BTreeMap, sync::LazyLock};

use naga_oil::compose::{
    ComposableModuleDescriptor, Composer, NagaModuleDescriptor, get_preprocessor_data,
};

use super::files;

const MOST_COLUMNS: usize = 120;
/// Stands for the function that the bake plugin imports into the files in `bake/`.
const RECIPE: &str = "fn recipe(towards: vec3<f32>, width: f32) -> vec4<f32> { return vec4(0.0); }";

/// Every shader, by its path in `shaders/`.
pub static MODULES: LazyLock<BTreeMap<String, naga::Module>> = LazyLock::new(|| {
    let sources = BTreeMap::from_iter(files("shaders/**/*.wgsl"));
    let mut composer = Composer::default();
    for path in sources.keys() {
        add_library(&mut composer, &sources, path);
    }
    let compose = |(path, text): (&String, &String)| {
        let slice = &sources["shaders/bake/slice.wgsl"];
        let source = &match path.strip_prefix("shaders/bake/") {
            Some("slice.wgsl") => [slice, RECIPE].concat(),
            Some(_) => [slice, text, RECIPE].concat(),
            None => text.clone(),
        };
        let descriptor = NagaModuleDescriptor { source, file_path: path, ..Default::default() };
        let module = composer.make_naga_module(descriptor);
        let module = module.unwrap_or_else(|error| panic!("{}", error.emit_to_string(&composer)));
        (path.replace("shaders/", ""), module)
    };
    sources.iter().map(compose).collect()
});

/// Adds the file at `path` if it is a library, after the libraries that it imports.
fn add_library(composer: &mut Composer, sources: &BTreeMap<String, String>, path: &str) {
    let source = &sources[path];
    let (Some(name), imports, _) = get_preprocessor_data(source) else { return };
    if composer.contains_module(&name) {
        return;
    }
    for import in imports {
        let definition = format!("#define_import_path {}", import.import);
        let found = sources.iter().find(|(_, text)| text.lines().any(|line| line == definition));
        add_library(composer, sources, found.expect(&import.import).0);
    }
    let descriptor = ComposableModuleDescriptor { source, file_path: path, ..Default::default() };
    if let Err(error) = composer.add_composable_module(descriptor) {
        panic!("{}", error.emit_to_string(composer));
    }
}

#[test]
fn no_line_of_wgsl_is_over_120_columns() {
    for (path, text) in files("shaders/**/*.wgsl") {
        let long = text.lines().position(|line| line.chars().count() > MOST_COLUMNS);
        assert_eq!(long.map(|index| index + 1), None, "a line of {path} is too long");
    }
}
