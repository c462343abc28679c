//! What the user reads after a fault: what has happened and where, and then the end of the log.

use dungeon_boards::emulator::{Emulator, Stop};
use dungeon_boards::image::Image;

use super::functions::functions_at;
use super::session::{Fault, Session, printable};

pub const LOCK_UP: &str = "the core has locked up; a full stack is the usual cause";

const MOST_MESSAGES: usize = 10;

pub fn describe(fault: &Fault, session: &mut Session<'_>, image: &Image) -> String {
    let seconds = session.options.time_for_reply().as_secs_f64();
    let what = match fault {
        Fault::Wrong(text) => text,
        Fault::Stop(Stop::Reset) => "the firmware has reset the chip",
        Fault::Stop(Stop::LockUp) => LOCK_UP,
        Fault::Silence => &format!(
            "the firmware seems to hang: no reply has come in {seconds} s (--timeout changes that time)"
        ),
    };
    let mut lines = vec![format!("{}: {what}", session.place)];
    if let Fault::Silence = fault {
        lines.extend(about_silence(session, image));
    }
    // The firmware may have logged its last words since the last reading.
    session.read_log();
    lines.extend(end_of_log(&session.emulator));
    printable(&lines.join("\n"))
}

fn about_silence(session: &mut Session<'_>, image: &Image) -> Vec<String> {
    let mut lines = Vec::new();
    // With a debugger there is no probe, and the user can look for themselves.
    if let Ok(address) = session.emulator.probe().and_then(|probe| probe.program_counter()) {
        let functions = functions_at(&image.elf, address).unwrap_or_default();
        lines.push(format!("The core stands at {address:#010x}"));
        lines.extend(functions.iter().map(|function| format!("  in {function}")));
    }
    // The reply may have come in a form that the host does not know.
    if let Some(line) = &session.last_line {
        lines.push(format!("The last line from the firmware was \"{}\"", line.trim()));
    }
    lines
}

fn end_of_log(emulator: &Emulator) -> Vec<String> {
    let messages = match emulator.end_of_log() {
        Ok(messages) => messages,
        Err(reason) => return vec![format!("There is no log to show: {reason}")],
    };
    let heading = match (emulator.has_ended_in_lock_up(), messages.is_empty()) {
        (true, true) => "QEMU has ended before the log could be read",
        (true, false) => "The end of the log, as far as it was read before QEMU ended:",
        (false, true) => "The log is empty",
        (false, false) => "The end of the log:",
    };
    let mut lines = vec![heading.to_owned()];
    for message in &messages[messages.len().saturating_sub(MOST_MESSAGES)..] {
        lines.push(format!("  {message}").replace('\n', "\n    "));
        lines.extend(message.place.iter().map(|place| format!("    logged at {place}")));
    }
    lines
}
