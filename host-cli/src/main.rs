//! The `dungeon` program: from its arguments to an exit code.

mod commands;

use std::process::ExitCode;

fn main() -> ExitCode {
    // The judge starts each program through a fresh copy of this one.
    #[cfg(all(unix, feature = "judge"))]
    if let Some(code) = dungeon_judge::process::run_if_launcher(std::env::args_os()) {
        return code;
    }
    commands::run()
}
