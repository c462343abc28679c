//! The arguments of `emulate`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;
use dungeon_boards::boards::{Board, Kind};

use crate::board_parser;

/// A full case takes about half a second under QEMU, and up to two seconds in the other emulators.
/// The deadlines leave room for a machine that is many times slower, or busy.
const QEMU_DEADLINE: Duration = Duration::from_secs(12);
const OTHER_DEADLINE: Duration = Duration::from_secs(35);

/// This is a day, and the longest time that `dungeon board` takes.
const MOST_SECONDS: f64 = 86_400.0;

/// Boot a firmware in its emulator, and check its answers. The first wrong answer, reset, lock-up
/// or silence gives the exit code 1
#[derive(Parser)]
#[command(override_usage = "emulate <BOARD> [OPTIONS] [FILE]...", args_override_self = true)]
pub struct Options {
    /// The board to emulate
    #[arg(value_parser = board_parser())]
    pub board: &'static Board,
    /// Judge input; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Boot this image of your own, in place of the example's
    #[arg(long, value_name = "FILE")]
    pub elf: Option<PathBuf>,
    /// Show the whole defmt log on standard error
    #[arg(long)]
    pub log: bool,
    /// How long to wait for `Ready`, and for each reply [default: 12 under QEMU, or else 35]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Also check and print the moves of each escape
    #[arg(long)]
    pub route: bool,
    /// Print one JSON object for each case
    #[arg(long)]
    pub json: bool,
    /// Type at the board yourself
    #[arg(long, conflicts_with_all = ["files", "route", "json"])]
    pub terminal: bool,
    /// Wait for a debugger, with no deadlines; only for the boards that QEMU runs
    #[arg(long, conflicts_with = "log")]
    pub gdb: bool,
    /// A script may give the same options as to `dungeon board`. An emulated port has no speed.
    #[arg(long = "baud", hide = true)]
    _baud: Option<u32>,
}

impl Options {
    pub fn uses_qemu(&self) -> bool {
        matches!(self.board.emulator, Some(Kind::Qemu { .. }))
    }

    /// How long the firmware may take for a reply.
    pub fn time_for_reply(&self) -> Duration {
        match self.timeout {
            Some(timeout) => timeout,
            None if self.gdb => Duration::from_secs_f64(MOST_SECONDS),
            None if self.uses_qemu() => QEMU_DEADLINE,
            None => OTHER_DEADLINE,
        }
    }

    /// How long it may take for its first `Ready`. The core stands until a debugger has come.
    pub fn time_for_boot(&self) -> Duration {
        if self.gdb { Duration::MAX } else { self.time_for_reply() }
    }
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds @ 0.001..=MOST_SECONDS) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(format!("expected a number from 0.001 to {MOST_SECONDS}")),
    }
}
