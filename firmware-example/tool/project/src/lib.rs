//! Runs Cargo in this project.
//!
//! This is a crate of its own, so that a test can use it and need not build the whole tool.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A path from the top of the project.
pub fn project(path: &str) -> PathBuf {
    let mut above = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let top = above.find(|folder| folder.join("host-cli").is_dir());
    top.expect("this crate is in the project").join(path)
}

/// Removes the variables that Cargo sets for a program that it runs. Build scripts watch some of
/// them, and would run again after every change of caller.
pub fn as_a_user_would(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    let is_from_cargo = |name: &str| {
        ["CARGO_PKG_", "CARGO_MANIFEST_", "DEFMT_"].iter().any(|prefix| name.starts_with(prefix))
    };
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_from_cargo)) {
        command.env_remove(name);
    }
    command
}

/// Cargo, in a folder of the project.
pub fn cargo(folder: &str) -> Command {
    let mut cargo = as_a_user_would(env!("CARGO"));
    cargo.current_dir(project(folder));
    cargo
}
