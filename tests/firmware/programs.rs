//! Builds the programs of `tests/chip`, and runs them under QEMU.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use dungeon_boards::image::flash_contents;
use dungeon_tests::program::{cargo, project, run};

/// `input` in `tests/chip/src/program.rs` reads at this address.
const INPUT_ADDRESS: u32 = 0x1_4000;

pub fn build(program: &str, features: &str) -> PathBuf {
    let (target, folder) = ("thumbv6m-none-eabi", format!("target/with-{features}"));
    let mut build = cargo("tests/chip");
    build.args(["build", "--release", "--locked", "--bin", program, "--features", "programs"]);
    build.args(["--features", features]);
    run(build.args(["--target", target, "--target-dir", &folder]), "").success();
    project(&format!("tests/chip/{folder}/{target}/release/{program}"))
}

pub fn flash_bytes(program: &Path) -> u32 {
    flash_contents(&fs::read(program).unwrap()).unwrap().1.len() as u32
}

/// The lines that the program prints.
pub fn emulate(program: &Path, input: impl AsRef<[u8]>) -> Vec<String> {
    assert!(flash_bytes(program) <= INPUT_ADDRESS, "the input would overwrite the program");
    let (folder, input) = (tempfile::tempdir().unwrap(), input.as_ref());
    let length = (input.len() as u32).to_le_bytes();
    fs::write(folder.path().join("input"), [&length[..], input].concat()).unwrap();
    let mut qemu = Command::new("qemu-system-arm");
    qemu.args("-machine microbit -display none -monitor none -serial null -semihosting".split(' '));
    qemu.args(["-icount", "shift=6"]);
    qemu.arg("-device").arg(format!("loader,file=input,addr={INPUT_ADDRESS:#x},force-raw=on"));
    qemu.args(["-global", "nrf51-soc.sram-size=131072"]);
    let ran = run(qemu.arg("-kernel").arg(program).current_dir(&folder), "");
    assert_eq!(ran.code, Some(0), "{ran:?}");
    ran.stderr.lines().map(str::to_owned).collect()
}

pub fn number(line: &str) -> u32 {
    u32::from_str_radix(line, 16).unwrap()
}

pub fn numbers(lines: &[String]) -> Vec<u32> {
    lines.iter().map(|line| number(line)).collect()
}
