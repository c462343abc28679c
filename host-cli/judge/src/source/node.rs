//! The script that Node loads before a solution.

use std::path::{Path, PathBuf};

use dungeon_host::error::Error;

use super::write::write_file;
use crate::process::Program;

pub(super) fn script_in(folder: &Path) -> PathBuf {
    folder.join("dungeon-like-linux.cjs")
}

pub(super) fn write_script(folder: &Path) -> Result<(), Error> {
    write_file(&script_in(folder), include_bytes!("like-linux.cjs"))
}

/// A user's command that starts Node gets the script too, so that it loses none of its output.
/// The script is kept in `folder`.
pub fn with_script(program: &Program, folder: &Path) -> Result<Program, Error> {
    let mut program = program.clone();
    let name = program.path.file_stem().unwrap_or_default();
    if name == "node" || name == "nodejs" {
        write_script(folder)?;
        program.command.splice(1..1, ["--require".into(), script_in(folder).into()]);
    }
    Ok(program)
}
