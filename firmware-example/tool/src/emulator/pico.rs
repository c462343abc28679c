//! rp2040js and rp2350js, through the script in `pico/`. The probe is that script's commands.

use std::fs;
use std::io::{BufRead as _, BufReader, Write as _};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use dungeon_project::project;

use super::{Guard, Mode, Probe, Started, Stop, THUMB_BIT, from_hex, socket_in};
use crate::commands::{self, prepare};
use crate::image::Image;

const FOLDER: &str = "firmware-example/tool/pico";

pub fn install() -> Result<()> {
    commands::install(&["node", "npm"])?;
    // npm writes this file last.
    if project(FOLDER).join("node_modules/.package-lock.json").is_file() {
        return Ok(());
    }
    let mut npm = Command::new("npm");
    npm.args(["ci", "--silent", "--omit=dev", "--ignore-scripts"]);
    prepare(npm.current_dir(project(FOLDER)))
}

pub fn start(image: &Image, folder: &Path, mode: Mode) -> Result<Started> {
    let uf2 = folder.join("image.uf2");
    fs::write(&uf2, image.file_to_flash()?)?;
    let mut command = Command::new("node");
    command.arg(project(FOLDER).join("main.js")).arg(image.board.chip);
    command.arg(uf2).arg(socket_in(folder));
    if mode == Mode::StopAtReset {
        command.arg("--stop-at-reset");
    }
    let mut process = Guard::emulator(&mut command, folder)?;
    let (to_board, from_board) = process.pipes();
    let probe = Script(process.connect(&socket_in(folder))?);
    Ok(Started { process, to_board, from_board, probe: Some(Box::new(probe)) })
}

struct Script(BufReader<UnixStream>);

impl Probe for Script {
    fn stop(&mut self) -> Result<Option<Stop>> {
        Ok(match self.command("state")?.as_str() {
            "reset" => Some(Stop::Reset),
            "locked-up" => Some(Stop::LockUp),
            _ => None,
        })
    }

    fn program_counter(&mut self) -> Result<u32> {
        Ok(self.command("program-counter")?.parse()?)
    }

    fn read(&mut self, address: u32, length: u32) -> Result<Vec<u8>> {
        from_hex(&self.command(&format!("read {address} {length}"))?)
    }

    fn write(&mut self, address: u32, word: u32) -> Result<()> {
        self.command(&format!("write {address} {word}")).map(drop)
    }

    fn jump(&mut self, address: u32, argument: u32, until: u32) -> Result<()> {
        let address = address & !THUMB_BIT;
        let until = until & !THUMB_BIT;
        self.command(&format!("jump {address} {argument} {until}")).map(drop)
    }

    fn wait_for_halt(&mut self) -> Result<()> {
        self.command("wait").map(drop)
    }

    fn resume(&mut self) -> Result<()> {
        self.command("resume").map(drop)
    }

    fn command(&mut self, command: &str) -> Result<String> {
        let mut reply = String::new();
        self.0.get_mut().write_all(format!("{command}\n").as_bytes())?;
        ensure!(self.0.read_line(&mut reply)? > 0, "the emulator has stopped");
        Ok(reply.trim_end().to_owned())
    }
}
