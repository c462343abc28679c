//! Rust that only Cargo can build.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

/// Whether the file at `path` is in a Cargo package that has a library or a dependency. The judge
/// calls `rustc` alone, so it is no fault of such a file if it does not build.
pub fn is_needed_for(path: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_default();
    let is_src = |folder: &&Path| folder.file_name() == Some(OsStr::new("src"));
    let Some(src) = path.ancestors().find(is_src) else { return false };
    let Ok(manifest) = fs::read_to_string(src.with_file_name("Cargo.toml")) else { return false };
    let is_rust = path.extension() == Some(OsStr::new("rs"));
    is_rust && (src.join("lib.rs").is_file() || has_a_dependency_or_a_library(&manifest))
}

/// `cargo new` writes the heading `[dependencies]`, with nothing under it.
fn has_a_dependency_or_a_library(manifest: &str) -> bool {
    let is_code = |line: &&str| !line.is_empty() && !line.starts_with('#');
    let lines: Vec<&str> = manifest.lines().map(str::trim).filter(is_code).collect();
    lines.windows(2).any(|pair| {
        let is_heading = pair[0].starts_with("[dependencies") || pair[0] == "[lib]";
        is_heading && !pair[1].starts_with('[')
    })
}
