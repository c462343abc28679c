//! Runs other programs.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use anyhow::{Context as _, Result, ensure};

/// A path from the top of the project.
pub fn project(path: &str) -> PathBuf {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    top.expect("this crate is two folders down").join(path)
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

/// Runs a step of preparation. Standard input and output are kept for the board.
pub fn prepare(command: &mut Command) -> Result<()> {
    let name = command.get_program().display().to_string();
    let status = command.stdin(Stdio::null()).stdout(io::stderr()).status();
    ensure!(status.with_context(|| format!("cannot run {name}"))?.success(), "{name} failed");
    Ok(())
}

/// Installs these programs if they are missing.
pub fn install(programs: &[&str]) -> Result<()> {
    prepare(Command::new(project("tests/install")).args(programs))
}

pub fn install_target(target: &str) -> Result<()> {
    let folder =
        Command::new("rustc").args(["--print", "target-libdir", "--target", target]).output()?;
    if Path::new(String::from_utf8_lossy(&folder.stdout).trim()).is_dir() {
        return Ok(());
    }
    prepare(Command::new("rustup").args(["target", "add", target]))
}
