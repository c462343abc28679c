//! QEMU's probe is a client of the GDB remote protocol.
//!
//! A packet is `$`, its text, `#` and a checksum, and the other side confirms it with `+`. The first
//! letter says what it asks for:
//!
//! `?` the state, `c` to continue, `m` and `M` to read and write memory, `g` and `G` to read and
//! write the registers, `Z0` and `z0` to set and remove a breakpoint.

use std::io::{BufRead as _, BufReader, Read as _, Write as _};
use std::os::unix::net::UnixStream;

use anyhow::{Context as _, Result, ensure};

use super::events::Events;
use super::{Probe, Stop, THUMB_BIT, from_hex};

pub struct Gdb {
    socket: BufReader<UnixStream>,
    events: Events,
    is_running: bool,
    breakpoint: u32,
}

impl Gdb {
    /// Lets the core go, which QEMU has held until now.
    pub fn start(socket: BufReader<UnixStream>, events: Events) -> Result<Self> {
        let mut gdb = Self { socket, events, is_running: false, breakpoint: 0 };
        gdb.ask("?")?;
        gdb.run("c")?;
        Ok(gdb)
    }

    fn send(&mut self, packet: &str) -> Result<()> {
        let sum = packet.bytes().fold(0, u8::wrapping_add);
        self.socket.get_mut().write_all(format!("${packet}#{sum:02x}").as_bytes())?;
        self.socket.skip_until(b'+')?;
        Ok(())
    }

    fn receive(&mut self) -> Result<String> {
        let mut packet = Vec::new();
        self.socket.skip_until(b'$')?;
        self.socket.read_until(b'#', &mut packet)?;
        self.socket.read_exact(&mut [0; 2])?;
        self.socket.get_mut().write_all(b"+")?;
        packet.pop();
        Ok(String::from_utf8(packet)?)
    }

    fn ask(&mut self, packet: &str) -> Result<String> {
        self.send(packet)?;
        self.receive()
    }

    fn tell(&mut self, packet: &str) -> Result<()> {
        let reply = self.ask(packet)?;
        ensure!(reply == "OK", "QEMU replied {reply:?} to {packet}");
        Ok(())
    }

    fn run(&mut self, packet: &str) -> Result<()> {
        self.is_running = true;
        self.send(packet)
    }

    fn halt(&mut self) -> Result<()> {
        if self.is_running {
            self.socket.get_mut().write_all(b"\x03")?;
            self.wait_for_halt()?;
        }
        Ok(())
    }

    /// The server listens only while the core is halted.
    fn halted<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let was_running = self.is_running;
        self.halt()?;
        // The core goes on even if the work has failed, or else it would seem to hang.
        let result = work(self);
        if was_running && !self.events.has_reset()? {
            self.run("c")?;
        }
        result
    }
}

/// The lowest byte comes first.
fn as_digits(word: u32) -> String {
    format!("{:08x}", word.swap_bytes())
}

impl Probe for Gdb {
    fn stop(&mut self) -> Result<Option<Stop>> {
        Ok(self.events.has_reset()?.then_some(Stop::Reset))
    }

    fn program_counter(&mut self) -> Result<u32> {
        let registers = from_hex(&self.halted(|gdb| gdb.ask("g"))?)?;
        let (words, _) = registers.as_chunks();
        let r15 = words.get(15).context("QEMU gave too few registers")?;
        Ok(u32::from_le_bytes(*r15))
    }

    fn read(&mut self, address: u32, length: u32) -> Result<Vec<u8>> {
        const MOST: u32 = 1024;
        self.halted(|gdb| {
            let mut bytes = Vec::new();
            for offset in (0..length).step_by(MOST as usize) {
                let count = MOST.min(length - offset);
                let reply = gdb.ask(&format!("m{:x},{count:x}", address + offset))?;
                // An error, such as `E14`, would pass for digits.
                ensure!(reply.len() == 2 * count as usize, "QEMU cannot read at {address:#x}");
                bytes.extend(from_hex(&reply)?);
            }
            Ok(bytes)
        })
    }

    fn write(&mut self, address: u32, word: u32) -> Result<()> {
        self.halted(|gdb| gdb.tell(&format!("M{address:x},4:{}", as_digits(word))))
    }

    fn jump(&mut self, address: u32, argument: u32, until: u32) -> Result<()> {
        self.halt()?;
        let mut registers = self.ask("g")?;
        let r0_to_r3 = as_digits(argument).repeat(4);
        registers.replace_range(..r0_to_r3.len(), &r0_to_r3);
        self.tell(&format!("G{registers}"))?;
        self.breakpoint = until & !THUMB_BIT;
        self.tell(&format!("Z0,{:x},2", self.breakpoint))?;
        self.run(&format!("c{:x}", address | THUMB_BIT))
    }

    fn wait_for_halt(&mut self) -> Result<()> {
        self.is_running = false;
        self.receive().map(drop)
    }

    fn resume(&mut self) -> Result<()> {
        self.tell(&format!("z0,{:x},2", self.breakpoint))?;
        self.run("c")
    }

    fn command(&mut self, command: &str) -> Result<String> {
        let digits: String = command.bytes().map(|byte| format!("{byte:02x}")).collect();
        self.halted(|gdb| {
            let mut output = Vec::new();
            let mut reply = gdb.ask(&format!("qRcmd,{digits}"))?;
            while reply != "OK" {
                output.extend(from_hex(reply.trim_start_matches('O'))?);
                reply = gdb.receive()?;
            }
            Ok(String::from_utf8(output)?)
        })
    }
}
