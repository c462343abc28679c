//! Runs a test program under QEMU, and prints the `defmt` log that it sends by semihosting.
//!
//! The crate qemu-run does much the same. But it has no time limit, and it exits with 0 if a
//! signal ends QEMU, which happens when the emulated core locks up.

use std::ffi::OsString;
use std::io::{BufRead as _, BufReader, Read};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context as _, Result, ensure};
use defmt_decoder::{DecodeError, Table};
use dungeon_boards::commands::install;
use dungeon_boards::emulator::{Guard, place_of_error, tells_of_lock_up};
use object::{Architecture, Object as _};

use crate::emulate::LOCK_UP;

const USUAL_TIME_LIMIT: Duration = Duration::from_secs(60);

/// `arguments` are QEMU's, and end with `-kernel FILE`. What Cargo adds after them is not used.
pub fn run(arguments: &[OsString]) -> Result<ExitCode> {
    let kernel = arguments.iter().position(|word| word == "-kernel");
    let arguments = kernel.and_then(|at| arguments.get(..at + 2)).context("give -kernel FILE")?;
    let elf = fs::read(&arguments[arguments.len() - 1])?;
    let limit = time_limit()?;
    let emulator = match object::File::parse(&*elf)?.architecture() {
        Architecture::Riscv32 => "qemu-system-riscv32",
        _ => "qemu-system-arm",
    };
    install(&[emulator])?;

    let mut qemu = Command::new(emulator);
    qemu.args("-display none -monitor none -serial null -semihosting".split(' ')).args(arguments);
    qemu.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut qemu = Guard::alone(qemu.spawn()?);
    let errors = qemu.child.stderr.take().expect("it is piped");
    let watcher = thread::spawn(move || watch_for_lock_up(errors));
    let log = qemu.child.stdout.take().expect("it is piped");
    let began = Instant::now();
    let printer = thread::spawn(move || print_log(&elf, log));
    while !printer.is_finished() {
        ensure!(began.elapsed() < limit, "the tests have not ended after {limit:?}");
        thread::sleep(Duration::from_millis(10));
    }
    printer.join().expect("printing does not panic")?;
    let status = qemu.child.wait()?;
    let has_locked_up = watcher.join().expect("printing does not panic");
    ensure!(!has_locked_up, "the tests have failed: {LOCK_UP}");
    ensure!(status.success(), "the tests have failed: QEMU ended with {status}");
    Ok(ExitCode::SUCCESS)
}

fn time_limit() -> Result<Duration> {
    let Ok(text) = env::var("TIME_LIMIT") else { return Ok(USUAL_TIME_LIMIT) };
    let seconds = text.parse().context("TIME_LIMIT is not a number of seconds")?;
    Ok(Duration::from_secs(seconds))
}

/// Passes QEMU's own messages on until it has ended. Says whether its core has locked up.
fn watch_for_lock_up(errors: impl Read) -> bool {
    let mut has_locked_up = false;
    for line in BufReader::new(errors).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        eprintln!("{line}");
        has_locked_up |= tells_of_lock_up(&line);
    }
    has_locked_up
}

/// Returns when QEMU has ended.
fn print_log(elf: &[u8], mut log: impl Read) -> Result<()> {
    let table = Table::parse(elf)?.context("the program has no defmt table")?;
    let places = table.get_locations(elf)?;
    let mut decoder = table.new_stream_decoder();
    let mut bytes = [0; 256];
    while let count @ 1.. = log.read(&mut bytes)? {
        decoder.received(&bytes[..count]);
        loop {
            let frame = match decoder.decode() {
                Err(DecodeError::UnexpectedEof) => break,
                frame => frame?,
            };
            println!("{}", frame.display(false));
            if let Some(place) = place_of_error(&frame, &places) {
                println!("  at {place}");
            }
        }
    }
    Ok(())
}
