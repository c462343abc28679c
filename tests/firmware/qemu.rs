//! The firmware's images, and a QEMU that runs one until it is dropped.

use std::fs;
use std::io::{BufRead as _, BufReader, Read as _, Write as _};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use defmt_decoder::{DecodeError, Table};
use dungeon_tests::port::READY;
use dungeon_tests::program::{as_a_user_would, project, run};
use object::{Object as _, ObjectSymbol as _};
use tempfile::TempDir;

/// Only so that a broken image fails a test and does not hang it.
const TIMEOUT: Duration = Duration::from_secs(60);

/// A line of `firmware-example/boards`, with its image.
pub struct Board {
    pub name: String,
    pub target: String,
    machine: String,
    port: usize,
    pub path: PathBuf,
    image: Vec<u8>,
}

pub static BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| {
    run(&mut as_a_user_would(project("firmware-example/build")), "").success();
    let table = fs::read_to_string(project("firmware-example/boards")).unwrap();
    let board = |line: &str| {
        let fields: Vec<String> = line.split_whitespace().map(str::to_owned).collect();
        let [name, target, machine, port] = fields.try_into().unwrap();
        let path = project(&format!("firmware-example/target/images/{name}.elf"));
        Board {
            name,
            target,
            machine,
            port: port.parse().unwrap(),
            image: fs::read(&path).unwrap(),
            path,
        }
    };
    let boards: Vec<Board> =
        table.lines().filter(|line| !line.starts_with('#')).map(board).collect();
    assert!(boards.len() >= 2);
    boards
});

impl Board {
    pub fn elf(&self) -> object::read::elf::ElfFile32<'_> {
        object::read::elf::ElfFile32::parse(self.image.as_slice()).unwrap()
    }

    pub fn address(&self, symbol: &str) -> u32 {
        self.elf().symbol_by_name(symbol).unwrap_or_else(|| panic!("no {symbol}")).address() as u32
    }
}

/// Kills its process, even if a test panics.
struct Guard(Child);

impl Drop for Guard {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Qemu {
    board: &'static Board,
    serial: BufReader<UnixStream>,
    /// QEMU's debugger port, which stands in for a probe.
    probe: BufReader<UnixStream>,
    /// How far the RTT buffer has been read.
    log_read: u32,
    _process: Guard,
    _sockets: TempDir,
}

impl Qemu {
    /// Boots the image and waits for its `Ready`. One instruction takes one nanosecond.
    pub fn boot(board: &'static Board) -> Self {
        let sockets = tempfile::tempdir().unwrap();
        let (serial, probe) = (sockets.path().join("serial"), sockets.path().join("probe"));
        let server = |path: &Path| format!("unix:{},server=on,wait=off", path.display());
        let mut command = Command::new("qemu-system-arm");
        command.args(["-machine", &board.machine, "-display", "none", "-monitor", "none"]);
        command.args(["-serial", "null"].repeat(board.port)).args(["-serial", &server(&serial)]);
        command.args(["-S", "-gdb", &server(&probe), "-icount", "shift=0", "-kernel"]);
        let process = command.arg(&board.path).stdin(Stdio::null()).spawn();
        let process = Guard(process.expect("QEMU is installed; tests/run sees to that"));
        let (serial, probe) = (connect(&serial), connect(&probe));
        let mut qemu =
            Self { board, serial, probe, log_read: 0, _process: process, _sockets: sockets };
        // The round trip gives QEMU's main loop the turn in which it accepts the serial socket.
        qemu.tell_probe("?");
        qemu.hear_probe();
        qemu.tell_probe("c");
        assert_eq!(qemu.line(), READY);
        qemu
    }

    pub fn send(&mut self, text: &str) {
        self.serial.get_mut().write_all(text.as_bytes()).unwrap();
    }

    pub fn line(&mut self) -> String {
        let mut line = String::new();
        self.serial
            .read_line(&mut line)
            .unwrap_or_else(|error| panic!("{}: {error}", self.board.name));
        line.strip_suffix("\r\n").unwrap_or_else(|| panic!("{line:?} lacks its CRLF")).to_owned()
    }

    pub fn ask(&mut self, text: &str) -> String {
        self.send(text);
        self.line()
    }

    pub fn read_memory(&mut self, address: u32, length: u32) -> Vec<u8> {
        self.halt();
        let bytes = self.read_halted(address, length);
        self.tell_probe("c");
        bytes
    }

    /// Jumps to `address`, runs until the function at `until` is entered, and gives the log.
    pub fn divert(&mut self, address: u32, until: u32) -> Vec<(u64, String)> {
        self.halt();
        let breakpoint = format!("0,{:x},2", until & !1);
        self.tell_probe(&format!("Z{breakpoint}"));
        self.hear_probe();
        self.tell_probe(&format!("c{address:x}"));
        self.send("\n"); // Wakes the core, which is most likely asleep.
        self.hear_probe();
        self.tell_probe(&format!("z{breakpoint}"));
        self.hear_probe();
        self.log_and_go_on()
    }

    /// The messages since the last call, with their timestamps. Fewer than fill the RTT buffer.
    pub fn log(&mut self) -> Vec<(u64, String)> {
        self.halt();
        self.log_and_go_on()
    }

    fn log_and_go_on(&mut self) -> Vec<(u64, String)> {
        // The first channel follows a 24-byte header: its name, buffer, size and write offset.
        let channel = self.read_halted(self.board.address("_SEGGER_RTT") + 24, 16);
        let [buffer, size, written] =
            [4, 8, 12].map(|at| u32::from_le_bytes(channel[at..][..4].try_into().unwrap()));
        let mut bytes = self.read_halted(buffer, size);
        self.tell_probe("c");
        bytes.rotate_left(self.log_read as usize);
        bytes.truncate(((written + size - self.log_read) % size) as usize);
        self.log_read = written;

        let table = Table::parse(&self.board.image).unwrap().expect("the image has a defmt table");
        let mut decoder = table.new_stream_decoder();
        decoder.received(&bytes);
        let mut messages = Vec::new();
        loop {
            match decoder.decode() {
                Ok(frame) => {
                    let stamp = frame.display_timestamp().unwrap().to_string().replace('.', "");
                    messages.push((stamp.parse().unwrap(), frame.display_message().to_string()));
                }
                Err(DecodeError::UnexpectedEof) => return messages,
                Err(error) => panic!("{error} after {messages:?}"),
            }
        }
    }

    fn halt(&mut self) {
        self.probe.get_mut().write_all(b"\x03").unwrap();
        self.hear_probe();
    }

    fn read_halted(&mut self, address: u32, length: u32) -> Vec<u8> {
        self.tell_probe(&format!("m{address:x},{length:x}"));
        let hex = self.hear_probe();
        (0..hex.len())
            .step_by(2)
            .map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap())
            .collect()
    }

    /// A packet of the GDB remote protocol.
    fn tell_probe(&mut self, packet: &str) {
        let sum = packet.bytes().fold(0, u8::wrapping_add);
        self.probe.get_mut().write_all(format!("${packet}#{sum:02x}").as_bytes()).unwrap();
        self.probe.skip_until(b'+').unwrap();
    }

    fn hear_probe(&mut self) -> String {
        let mut packet = Vec::new();
        self.probe.skip_until(b'$').unwrap();
        self.probe.read_until(b'#', &mut packet).unwrap();
        self.probe.read_exact(&mut [0; 2]).unwrap();
        self.probe.get_mut().write_all(b"+").unwrap();
        packet.pop();
        String::from_utf8(packet).unwrap()
    }
}

fn connect(path: &Path) -> BufReader<UnixStream> {
    let pause = Duration::from_millis(10);
    let mut tries =
        (0..TIMEOUT.div_duration_f32(pause) as u32).inspect(|_| std::thread::sleep(pause));
    let stream = tries.find_map(|_| UnixStream::connect(path).ok()).expect("QEMU has started");
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    stream.set_write_timeout(Some(TIMEOUT)).unwrap();
    BufReader::new(stream)
}
