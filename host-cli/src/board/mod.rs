//! `dungeon board`: a microcontroller solves the cases, and the host checks its answers.

mod link;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use dungeon_cli::engine::{Engine, MAX_SIDE};
use dungeon_cli::map::{from_sides, sides};
use dungeon_core::Dungeon;
use link::Link;
use serialport::SerialPortType;

use crate::answer::{Answer, Format};
use crate::failure::Failure;
use crate::input::{Cases, Source, paths};
use crate::progress::Progress;
use crate::quote::printable;

#[derive(Args)]
pub struct Options {
    /// The board's serial port, such as /dev/ttyACM0 or COM3
    #[arg(long, value_name = "PATH", required_unless_present = "list")]
    port: Option<String>,
    /// The port's speed
    #[arg(long, value_name = "N", default_value_t = 115_200)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    baud: u32,
    /// List the serial ports
    #[arg(long, exclusive = true)]
    list: bool,
    #[command(flatten)]
    format: Format,
    /// Judge input; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let Some(port) = &options.port else { return list_ports() };
    let mut link = Link::open(port, options.baud).map_err(|problem| Failure::of(port, problem))?;
    let capacity = link.sync().map_err(|problem| Failure::of(port, problem))?;
    let limit = from_sides(sides(capacity).map(|side| side.min(MAX_SIDE)));
    let mut out = BufWriter::new(io::stdout().lock());
    for path in paths(&options.files) {
        let mut cases = Cases::<Dungeon>::new(Source::open(path)?, limit);
        let name = cases.name().to_owned();
        while let Some((number, engine)) = cases.next_engine(&mut out)? {
            let answer = ask(&mut link, number, engine, options.format).map_err(|problem| {
                Failure::of(port, format_args!("case {number} of {name}: {problem}"))
            })?;
            answer.write(&mut out).and_then(|()| out.flush()).map_err(Failure::output)?;
        }
    }
    Ok(())
}

/// Has the board solve a case, and gives the answer if the host agrees with it.
fn ask(
    link: &mut Link,
    number: u64,
    engine: &mut dyn Engine,
    format: Format,
) -> Result<Answer, String> {
    let answer = Answer::find(number, engine, format);
    let mut progress = Progress::new(&format!("case {number}"));
    // Nothing follows the last row: a board that is busy solving should get no bytes.
    let text = engine.map().text();
    link.send(&text.as_bytes()[..text.len() - 1], |percent| {
        progress.show(&format!("case {number}: {percent}% sent"));
    })?;
    link.expect(&["Escaped in ", "Trapped!"], &answer.outcome.to_string())?;
    if let Some(way_out) = &answer.way_out {
        link.send(&[link::CTRL_R], |_| {})?;
        link.expect(&["Route: "], &format!("Route: {}", way_out.text))?;
    }
    Ok(answer)
}

fn list_ports() -> Result<(), Failure> {
    let mut ports = serialport::available_ports()
        .map_err(|error| Failure::of("cannot list the serial ports", error))?;
    if ports.is_empty() {
        let _ = writeln!(io::stderr(), "no serial ports found; is the board plugged in?");
    }
    ports.sort_by(|one, other| one.port_name.cmp(&other.port_name));
    for port in ports {
        let line = match port.port_type {
            SerialPortType::UsbPort(usb) => {
                let product = usb.product.unwrap_or_default();
                format!("{}  USB {:04x}:{:04x} {product}", port.port_name, usb.vid, usb.pid)
            }
            _ => port.port_name,
        };
        writeln!(io::stdout(), "{}", printable(line)).map_err(Failure::output)?;
    }
    Ok(())
}
