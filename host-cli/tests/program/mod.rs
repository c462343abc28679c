//! The `dungeon` program that Cargo builds for these tests.

use std::path::Path;
use std::process::Command;

pub fn binary() -> &'static Path {
    Path::new(env!("CARGO_BIN_EXE_dungeon"))
}

/// `dungeon` with these arguments, which are split at spaces.
pub fn dungeon(arguments: &str) -> Command {
    let mut command = Command::new(binary());
    command.args(arguments.split_whitespace()).env("COLUMNS", "80").env_remove("CLICOLOR_FORCE");
    command
}
