//! The program behind `firmware-example/build`, `firmware-example/emulate`, `cargo flash-BOARD`
//! and `tests/chip/runner`.

#[cfg(unix)]
mod chip_test;
#[cfg(unix)]
mod emulate;

use std::ffi::OsString;
use std::process::{Command, ExitCode, ExitStatus};

use anyhow::{Context as _, Result};
use dungeon_boards::boards::{self, BOARDS, Board};
use dungeon_boards::image::Image;

const USAGE: &str = "\
usage: build [BOARD]
       emulate BOARD [--log | --gdb] [--terminal | ARGUMENTS FOR dungeon board]
       cargo flash-BOARD [ARGUMENTS FOR probe-rs run]";

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let word = |index: usize| arguments.get(index).map(|word| word.to_str().unwrap_or_default());
    let rest = arguments.get(2..).unwrap_or_default();
    let result = match (word(0), word(1).map(boards::find)) {
        (Some("list"), None) => {
            BOARDS.iter().for_each(|board| println!("{} {}", board.name, board.target));
            Ok(ExitCode::SUCCESS)
        }
        (Some("build"), None) => build(BOARDS),
        (Some("build"), Some(Some(board))) if rest.is_empty() => build(std::slice::from_ref(board)),
        (Some("flash"), Some(Some(board))) => flash(board, rest),
        #[cfg(unix)]
        (Some("emulate"), Some(Some(board))) => emulate::run(board, rest),
        #[cfg(unix)]
        (Some("test"), _) => chip_test::run(&arguments[1..]),
        _ => Ok(wrong_usage("")),
    };
    result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

/// `problem` is empty, or a line with its end.
fn wrong_usage(problem: &str) -> ExitCode {
    let names: Vec<_> = BOARDS.iter().map(|board| board.name).collect();
    eprintln!("{problem}{USAGE}\nBOARD is one of: {}", names.join(" "));
    ExitCode::from(2)
}

fn build(boards: &'static [Board]) -> Result<ExitCode> {
    for board in boards {
        for path in Image::build(board)?.paths {
            eprintln!("{}: {}", board.name, path.display());
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn flash(board: &'static Board, arguments: &[OsString]) -> Result<ExitCode> {
    let image = Image::build(board)?;
    let mut probe = Command::new("probe-rs");
    probe.args(["run", "--chip", board.chip]).arg(&image.elf_path);
    let status = probe.args(arguments.iter().skip_while(|word| *word == "--")).status();
    status.map(exit_code).context("cannot run probe-rs; install it from https://probe.rs")
}

fn exit_code(status: ExitStatus) -> ExitCode {
    status.code().map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8))
}
