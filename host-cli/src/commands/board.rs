//! `dungeon board`: a microcontroller solves the cases, and the host checks its answers.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use dungeon_cli::board::Link;
use dungeon_cli::dungeon::map::{from_sides, sides};
use dungeon_cli::dungeon::storage::MAX_SIDE;
use dungeon_core::Dungeon;
use serialport::SerialPortType;

use super::answer::{Answer, Format};
use super::files::{open, paths, warn_of_ignored_case};
use dungeon_cli::dungeon::read::Cases;
use dungeon_cli::error::Error;
use dungeon_cli::terminal::escape::printable;
use dungeon_cli::terminal::progress::Progress;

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

pub fn run(options: &Options) -> Result<(), Error> {
    let Some(port) = &options.port else { return list_ports() };
    let mut link = Link::open(port, options.baud).map_err(|problem| Error::of(port, problem))?;
    let capacity = link.sync().map_err(|problem| Error::of(port, problem))?;
    let limit = from_sides(sides(capacity).map(|side| side.min(MAX_SIDE)));
    let mut out = BufWriter::new(io::stdout().lock());
    for path in paths(&options.files) {
        let mut cases = Cases::<Dungeon>::with_limit(open(path)?, limit);
        let name = cases.name().to_owned();
        while let Some((number, dungeon)) = cases.next_dungeon(&mut out)? {
            let answer = Answer::find(number, dungeon, options.format);
            let mut progress = Progress::new(&format!("case {number}"));
            let show = |percent| progress.show(&format!("case {number}: {percent}% sent"));
            link.check_case(&dungeon.map(), answer.outcome, answer.route.as_ref(), show).map_err(
                |problem| Error::of(port, format_args!("case {number} of {name}: {problem}")),
            )?;
            drop(progress);
            answer.write(&mut out).and_then(|()| out.flush()).map_err(Error::output)?;
        }
        warn_of_ignored_case(&cases);
    }
    Ok(())
}

fn list_ports() -> Result<(), Error> {
    let mut ports = serialport::available_ports()
        .map_err(|error| Error::of("cannot list the serial ports", error))?;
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
        writeln!(io::stdout(), "{}", printable(line)).map_err(Error::output)?;
    }
    Ok(())
}
