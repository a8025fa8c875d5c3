//! Imports point down the layers, and none goes round in a circle.
//!
//! The files and folders that stand side by side in one folder must have an order, so that each can
//! be read without those after it. A folder's own `mod.rs` is outside that order.

use std::collections::{BTreeMap, BTreeSet};

use quote::ToTokens;
use syn::{Item, UseTree, visit::Visit};

use super::files;

/// The top-level modules, from the highest layer down. Those of one layer share a string.
const LAYERS: [&str; 6] = [
    "shell",
    "ui",
    "voyage zoom",
    "bodies",
    "idle sound bake frame moment",
    "options flight rig universe astro",
];

/// The names of a module or an item, from the root of the crate.
type Path = Vec<String>;

/// The paths that one file names, as it writes them. Its tests are left out.
#[derive(Default)]
struct Paths(Vec<Path>);

impl Paths {
    fn add_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            UseTree::Group(group) => group.items.iter().for_each(|it| self.add_tree(prefix, it)),
            UseTree::Name(name) => self.0.push(with(&name.ident)),
            UseTree::Rename(rename) => self.0.push(with(&rename.ident)),
            UseTree::Glob(_) => self.0.push(prefix.into()),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item(&mut self, item: &Item) {
        match item {
            _ if item.to_token_stream().to_string().starts_with("# [cfg (test)]") => {}
            Item::Use(import) => self.add_tree(&[], &import.tree),
            _ => syn::visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }
}

/// What each module names within the crate.
struct Crate(BTreeMap<Path, Vec<Path>>);

impl Crate {
    fn read(sources: Vec<(String, String)>) -> Self {
        let modules = sources.iter().map(|(file, text)| {
            let names = file.trim_end_matches(".rs").split('/').skip(1);
            let module =
                Path::from_iter(names.filter(|it| !["mod", "lib"].contains(it)).map(String::from));
            let mut paths = Paths::default();
            paths.visit_file(&syn::parse_file(text).unwrap());
            let whole = Vec::from_iter(paths.0.iter().map(|path| from_root(&module, path)));
            (module, whole)
        });
        Self(modules.collect())
    }

    /// The module that defines what `path` names, through any that only pass it on.
    fn definer(&self, path: &[String]) -> Path {
        let length = (0..=path.len()).rfind(|length| self.0.contains_key(&path[..*length]));
        let (module, rest) = path.split_at(length.unwrap_or(0));
        let is_passed_on = |inner: &&Path| {
            inner.len() > module.len() + 1
                && inner.last() == rest.first()
                && inner.starts_with(module)
                && self.0.contains_key(&inner[..=module.len()])
        };
        let inner = self.0.get(module).into_iter().flatten().find(is_passed_on);
        inner.map_or(module.into(), |inner| self.definer(inner))
    }

    /// Each module that imports one of its neighbours, with that neighbour.
    fn imports(&self) -> BTreeSet<(String, String)> {
        let mut imports = BTreeSet::new();
        for (from, paths) in &self.0 {
            for to in paths.iter().map(|path| self.definer(path)) {
                if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
                    imports.insert((from[..=fork].join("::"), to[..=fork].join("::")));
                }
            }
        }
        imports
    }

    /// The imports that are part of a circle.
    fn circles(&self) -> BTreeSet<(String, String)> {
        let mut imports = self.imports();
        // An import from a module that nothing imports, or of one that imports nothing, is in none.
        loop {
            let all = imports.clone();
            imports.retain(|(from, to)| {
                all.iter().any(|it| it.1 == *from) && all.iter().any(|it| it.0 == *to)
            });
            if imports == all {
                return imports;
            }
        }
    }
}

/// A path that names something of another crate comes out as something in `module` itself.
fn from_root(module: &[String], path: &[String]) -> Path {
    match path.first().map(String::as_str) {
        Some("crate") => path[1..].into(),
        Some("self") => from_root(module, &path[1..]),
        Some("super") => from_root(&module[..module.len() - 1], &path[1..]),
        _ => [module, path].concat(),
    }
}

fn yonder() -> Crate {
    let mut sources = files("src/**/*.rs");
    let is_test = |path: &str| {
        ["tests.rs", "every_option.rs", "src/checks"].iter().any(|it| path.contains(it))
    };
    sources.retain(|(path, _)| !is_test(path));
    Crate::read(sources)
}

#[test]
fn no_import_points_up_the_layers() {
    let layer = |module: &str| {
        LAYERS.iter().position(|layer| layer.split(' ').any(|it| it == module)).expect(module)
    };
    for (from, to) in yonder().imports().iter().filter(|(from, _)| !from.contains("::")) {
        assert!(layer(from) <= layer(to), "{from} imports {to}");
    }
}

#[test]
fn no_import_goes_round_in_a_circle() {
    let circles = yonder().circles();
    let lines =
        String::from_iter(circles.iter().map(|(from, to)| format!("\n{from} imports {to}")));
    assert!(circles.is_empty(), "there is a circle among these:{lines}");
}

#[test]
fn a_circle_is_found_even_through_a_folders_exports() {
    let circles = |second: &str| {
        let sources = [
            ("src/a/mod.rs", "pub use one::One; pub use two::Two;"),
            ("src/a/one.rs", "use super::Two;"),
            ("src/a/two.rs", second),
        ];
        Crate::read(sources.map(|(path, text)| (path.into(), text.into())).into()).circles().len()
    };
    assert_eq!(["use std::fmt;", "fn f(_: crate::a::One) {}"].map(circles), [0, 2]);
}
