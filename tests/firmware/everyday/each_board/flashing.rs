//! `cargo run` and `cargo flash-BOARD`, with a stand-in for probe-rs.

use std::fs;

use dungeon_boards::boards::{self, Board};
use dungeon_tests::program::{cargo, folder_of, make_executable, path_with, project, run};

use crate::rig::IMAGES;

/// Like the real one, it takes the chip from `--chip`, or else from `PROBE_RS_CHIP`.
const PROBE_RS: &str = r#"#!/bin/sh
[ "$1" = run ] && shift || exit 1
[ "$1" = --chip ] && PROBE_RS_CHIP=$2 && shift 2
cp "$1" "$0.flashed" && shift && echo "$PROBE_RS_CHIP" "$@"
"#;

/// Scripts rely on these. A new board needs no line here.
const RELEASED_CHIPS: [(&str, &str); 5] = [
    ("microbit", "nRF51822_xxAA"),
    ("nucleo-f401re", "STM32F401RETx"),
    ("microbit-v2", "nRF52833_xxAA"),
    ("pico", "RP2040"),
    ("pico2", "RP235x"),
];

#[test]
fn a_released_board_keeps_its_chip() {
    for (name, chip) in RELEASED_CHIPS {
        assert_eq!(boards::find(name).map(|board| board.chip), Some(chip));
    }
}

#[test]
fn each_board_gets_its_own_image_and_its_own_chip() {
    let folder = folder_of(&[("probe-rs", PROBE_RS)]);
    let stand_in = folder.path().join("probe-rs");
    make_executable(&stand_in);
    let path = path_with(folder.path());
    for image in &*IMAGES {
        let Board { name, target, chip, .. } = image.board;
        // In the folder where the image is built already.
        let built = project(&format!("firmware-example/target/{name}"));
        let mut cargo_run = cargo("firmware-example");
        cargo_run.args(["run", "--release", "--target", target, "--features", name]);
        cargo_run.arg("--target-dir").arg(built).arg("--");
        let mut alias = cargo("firmware-example");
        alias.arg(format!("flash-{name}"));
        for mut command in [cargo_run, alias] {
            let printed = run(command.args(["--speed", "9"]).env("PATH", &path), "").success();
            assert_eq!(printed, format!("{chip} --speed 9\n"));
            let flashed = stand_in.with_extension("flashed");
            assert!(fs::read(&flashed).unwrap() == image.elf, "{command:?}");
            fs::remove_file(flashed).unwrap();
        }
    }
}
