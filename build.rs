//! Lists the files in `shaders/`, for `src/frame/gpu/shaders.rs` to embed.

use std::{env, error::Error, fmt::Write, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    // That build reads the folder when it starts, so an edit there must not compile it again.
    let is_live = env::var_os("CARGO_FEATURE_LIVE_SHADERS").is_some();
    println!("cargo::rerun-if-changed={}", if is_live { "build.rs" } else { "shaders" });

    let mut list = String::new();
    for file in glob::glob("shaders/**/*.wgsl")? {
        let path = file?.strip_prefix("shaders")?.to_string_lossy().replace('\\', "/");
        let whole_path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/{path}")"#);
        writeln!(list, "({path:?}, include_str!({whole_path})),")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("shaders.rs"), format!("[{list}]"))?)
}
