//! `firmware-example/runner`. Cargo has one runner for both `cargo run` and `cargo test`, so this
//! looks into the image to learn which of the two has called it.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Parser as _;
use dungeon_boards::boards::{Board, Kind};
use dungeon_boards::image::Image;

use crate::{chip_test, emulate};

/// `defmt-test` puts this symbol into each image that has its tests.
const SIGN_OF_TESTS: &str = "DEFMT_TEST_COUNT";

pub fn run(board: &'static Board, elf: &Path, arguments: &[OsString]) -> Result<ExitCode> {
    let image = Image::read(board, elf)?;
    if image.find_symbol(|name| name == SIGN_OF_TESTS).is_ok() {
        return run_tests(board, elf, arguments);
    }
    let mut words: Vec<OsString> = vec!["emulate".into(), board.name.into(), "--elf".into()];
    words.push(elf.into());
    words.extend_from_slice(arguments);
    emulate::run(&emulate::Options::parse_from(words))
}

fn run_tests(board: &Board, elf: &Path, arguments: &[OsString]) -> Result<ExitCode> {
    let Some(Kind::Qemu { machine, .. }) = board.emulator else {
        bail!("tests run only on the boards that QEMU emulates, and not on {}", board.name)
    };
    if !arguments.is_empty() {
        eprintln!("note: tests on the chip take no names or options, so all of them run");
    }
    chip_test::run(&["-machine".into(), machine.into(), "-kernel".into(), elf.into()])
}
