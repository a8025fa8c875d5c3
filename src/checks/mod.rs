//! Tests that read the source itself. They need no GPU.

mod constants;
mod imports;
mod uniforms;
mod wgsl;

use std::fs;

pub(crate) use constants::{assert_constant, same_in_wgsl};

/// The path and the text of each file that matches `pattern`.
fn files(pattern: &str) -> Vec<(String, String)> {
    let read = |path: std::path::PathBuf| {
        (path.to_string_lossy().replace('\\', "/"), fs::read_to_string(path).unwrap())
    };
    let found = Vec::from_iter(glob::glob(pattern).unwrap().map(Result::unwrap).map(read));
    assert!(!found.is_empty(), "nothing matches {pattern}");
    found
}
