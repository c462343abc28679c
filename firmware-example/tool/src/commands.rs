//! Runs other programs.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context as _, Result, ensure};
use dungeon_project::project;

/// Runs a step of preparation. Standard input and output are kept for the board.
pub fn prepare(command: &mut Command) -> Result<()> {
    let name = command.get_program().display().to_string();
    command.stdin(Stdio::null()).stdout(io::stderr());
    let status = command.status().with_context(|| format!("cannot run {name}"))?;
    ensure!(status.success(), "{name} failed");
    Ok(())
}

/// Installs these programs if they are missing.
pub fn install(programs: &[&str]) -> Result<()> {
    prepare(Command::new(project("firmware-example/tool/install")).args(programs))
}

pub fn install_target(target: &str) -> Result<()> {
    let folder =
        Command::new("rustc").args(["--print", "target-libdir", "--target", target]).output()?;
    if Path::new(String::from_utf8_lossy(&folder.stdout).trim()).is_dir() {
        return Ok(());
    }
    prepare(Command::new("rustup").args(["target", "add", target]))
}
