//! Renode. The serial port is a pseudo-terminal, and the probe is its monitor, which is on
//! standard input and output so that it opens no network port.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt as _;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use dungeon_project::project;
use nix::fcntl::OFlag;

use super::{Guard, Probe, Started, THUMB_BIT, TIMEOUT, from_hex, lines_of};
use crate::image::Image;

pub fn start(image: &Image, platform: &str, folder: &Path) -> Result<Started> {
    // The files are copied, because the monitor cannot quote every character of a path.
    let scripts = project("firmware-example/tool/renode");
    fs::copy(scripts.join(platform), folder.join("platform.repl"))?;
    fs::copy(scripts.join("board.resc"), folder.join("board.resc"))?;
    fs::copy(&image.paths[0], folder.join("image.hex"))?;
    let mut command = Command::new(scripts.join("run"));
    command.args(["--disable-gui", "--console", "--plain"]).current_dir(folder);
    // Renode leaves files in both of these when it is killed.
    command.env("TMPDIR", folder).env("XDG_CONFIG_HOME", folder);
    let mut process = Guard::emulator(&mut command, folder)?;
    let (input, output) = process.pipes();
    let mut monitor = Monitor { input, output: lines_of(output), breakpoint: 0 };
    monitor.command(&format!("include @{}", folder.join("board.resc").display()))?;
    let mut options = File::options();
    options.read(true).write(true).custom_flags(OFlag::O_NOCTTY.bits());
    let port = options.open(folder.join("serial"))?;
    monitor.command("start")?;
    let to_board = Box::new(port.try_clone()?);
    let from_board = Box::new(port);
    Ok(Started { process, to_board, from_board, probe: Some(Box::new(monitor)) })
}

struct Monitor {
    input: Box<dyn Write + Send>,
    output: Receiver<String>,
    breakpoint: u32,
}

impl Probe for Monitor {
    fn read(&mut self, address: u32, length: u32) -> Result<Vec<u8>> {
        let reply = self.command(&format!("sysbus ReadBytes {address} {length}"))?;
        let bytes =
            reply.split_whitespace().filter_map(|word| word.strip_prefix("0x")?.strip_suffix(','));
        from_hex(&bytes.collect::<String>())
    }

    fn write(&mut self, address: u32, word: u32) -> Result<()> {
        self.command(&format!("sysbus WriteDoubleWord {address} {word}")).map(drop)
    }

    fn jump(&mut self, address: u32, argument: u32, until: u32) -> Result<()> {
        // A chip turns a usage fault into a hard fault. Renode does not, so copy that vector.
        self.command("sysbus WriteDoubleWord 0x18 `sysbus ReadDoubleWord 0xC`")?;
        self.breakpoint = until & !THUMB_BIT;
        let registers: String =
            (0..4).map(|number| format!("cpu SetRegister {number} {argument}; ")).collect();
        let hook = format!("cpu AddHook {} \"self.IsHalted = True\"", self.breakpoint);
        let address = address | THUMB_BIT;
        self.command(&format!("pause; {registers}cpu PC {address}; {hook}; start")).map(drop)
    }

    fn wait_for_halt(&mut self) -> Result<()> {
        let deadline = Instant::now() + TIMEOUT / 4;
        while !self.command("cpu IsHalted")?.contains("True") {
            ensure!(Instant::now() < deadline, "the core did not halt");
            std::thread::sleep(Duration::from_millis(20));
        }
        Ok(())
    }

    fn resume(&mut self) -> Result<()> {
        self.command(&format!("cpu RemoveHooksAt {}; cpu IsHalted false", self.breakpoint))
            .map(drop)
    }

    fn command(&mut self, command: &str) -> Result<String> {
        // The monitor has no `echo`, but it repeats the name of an unknown command.
        self.input.write_all(format!("{command}\nend-of-reply\n").as_bytes())?;
        let mut reply = String::new();
        while let Ok(line) = self.output.recv_timeout(TIMEOUT) {
            if line.contains(": end-of-reply") {
                ensure!(!reply.contains("There was an error"), "Renode failed: {reply}");
                return Ok(reply);
            }
            reply += &line;
        }
        bail!("Renode has stopped answering: {reply}")
    }
}
