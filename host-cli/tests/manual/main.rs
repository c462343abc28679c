//! The README and the docs say what is true. Their examples need a C and a C++ compiler.

#![cfg(unix)]

mod examples;
mod links;

use std::fs;
use std::path::PathBuf;

use dungeon_tests::program::project;

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.chain([project("README.md")]).collect()
}
