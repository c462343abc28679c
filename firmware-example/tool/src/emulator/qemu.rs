//! QEMU. The serial port is its standard input and output, and the probe is its GDB server.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::events::Events;
use super::gdb::Gdb;
use super::{Guard, Mode, Probe, Started, socket_in};
use crate::image::Image;

pub fn start(
    image: &Image,
    machine: &str,
    serial: usize,
    folder: &Path,
    mode: Mode,
) -> Result<Started> {
    let server = |socket: &Path| format!("unix:{},server=on,wait=off", socket.display());
    let gdb_socket = socket_in(folder);
    let events_socket = folder.join("events");
    let mut command = Command::new("qemu-system-arm");
    command.args(["-machine", machine, "-display", "none", "-monitor", "none"]);
    command.args(["-chardev", "stdio,id=port,signal=off"]);
    // The ports before ours lead nowhere.
    command.args(["-serial", "null"].repeat(serial));
    command.args(["-serial", "chardev:port"]);
    // The core is halted until a debugger lets it go.
    command.args(["-S", "-gdb", &server(&gdb_socket)]);
    command.args(["-qmp", &server(&events_socket)]);
    if mode == Mode::StopAtReset {
        // The first makes a shutdown of a reset, and the second makes a pause of that.
        command.args(["-no-reboot", "-no-shutdown"]);
    }
    // One instruction takes one nanosecond, so the log's times count instructions.
    command.args(["-icount", "shift=0", "-kernel"]).arg(&image.elf_path);
    let mut process = Guard::emulator(&mut command, folder)?;
    let (to_board, from_board) = process.pipes();
    let mut probe: Option<Box<dyn Probe>> = None;
    if mode != Mode::ForDebugger {
        let events = Events::listen(process.connect(&events_socket)?)?;
        probe = Some(Box::new(Gdb::start(process.connect(&gdb_socket)?, events)?));
    }
    Ok(Started { process, to_board, from_board, probe })
}

/// Whether QEMU says in these `errors` that its core has locked up. It then ends at once.
pub fn tells_of_lock_up(errors: &str) -> bool {
    errors.contains("fatal: Lockup")
}
