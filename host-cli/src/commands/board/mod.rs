//! `dungeon board`: a microcontroller solves the cases, and the host checks its answers.

mod emulated;
mod real;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use dungeon_core::{Dungeon, Size};
use dungeon_host::board::ports::{self, Place};
use dungeon_host::board::{Exchange, Link};
use dungeon_host::dungeon::map::{from_sides, sides};
use dungeon_host::dungeon::read::Cases;
use dungeon_host::dungeon::solve::AnyDungeon;
use dungeon_host::dungeon::storage::MAX_SIDE;
use dungeon_host::error::Error;
use dungeon_host::terminal::escape::printable;
use dungeon_host::terminal::tell;

use super::answer::Format;
use super::files::{for_each_batch, open};
use super::options::parse_seconds;

#[derive(Args)]
pub struct Options {
    /// The board's serial port, such as /dev/ttyACM0 or COM3. Without it, the only known board that is plugged in
    #[arg(long, value_name = "PATH")]
    port: Option<String>,
    /// The port's speed
    #[arg(long, value_name = "N", default_value_t = 115_200)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    baud: u32,
    /// How long to wait for a reply, in addition to the time on the wire
    #[arg(long, value_name = "SECONDS", default_value = "4", value_parser = parse_seconds)]
    #[arg(overrides_with = "timeout")]
    timeout: Duration,
    /// List the serial ports
    #[arg(long, exclusive = true)]
    list: bool,
    /// Only for `firmware-example/emulate`: the port is an emulator's, and this file gets the notes
    #[arg(long, hide = true, requires = "port")]
    emulator_notes: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
    /// Judge input; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<ExitCode, Error> {
    if options.list {
        return list_ports();
    }
    let place = match &options.port {
        Some(path) => Place::Named(path.clone()),
        None => find_board()?,
    };
    let port = place.path().to_owned();
    let link = Link::open(place, options.baud, options.timeout)
        .map_err(|problem| Error::Board { port: port.clone(), problem })?;
    match &options.emulator_notes {
        Some(notes) => emulated::run(link, notes, options),
        None => solve_all(&mut real::RealBoard { link, port }, options),
    }
}

/// A real board or an emulated one.
trait Board {
    /// Brings the board to the start of a batch, and gives its capacity.
    fn greet(&mut self) -> Result<Size, Error>;

    /// Fails unless the board gives the right replies to the case with this `number` in `file`.
    fn check(&mut self, number: u64, file: &str, exchanges: &[Exchange]) -> Result<(), Error>;
}

/// An answer is printed only after the board has given the same one as the host.
fn solve_all(board: &mut impl Board, options: &Options) -> Result<ExitCode, Error> {
    let capacity = board.greet()?;
    // This is the largest size that both the board and the host can solve.
    let limit = from_sides(sides(capacity).map(|side| side.min(MAX_SIDE)));
    let out = &mut BufWriter::new(io::stdout().lock());
    for_each_batch(&options.files, |path| {
        let mut cases = Cases::<Dungeon>::with_limit(open(path)?, limit);
        let file = cases.name().to_owned();
        while let Some((number, dungeon)) = cases.next_dungeon(out)? {
            board.check(number, &file, &exchanges_for(dungeon, options.format))?;
            options.format.print(out, number, dungeon).map_err(Error::output)?;
            out.flush().map_err(Error::output)?;
        }
        Ok(())
    })
}

fn exchanges_for(dungeon: &mut dyn AnyDungeon, format: Format) -> Vec<Exchange> {
    let outcome = dungeon.outcome();
    let route = if format.route { dungeon.route_text() } else { None };
    let moves = route.as_ref().map(|(_, moves)| moves.as_str());
    Exchange::all_of_case(&dungeon.map(), outcome, moves)
}

fn find_board() -> Result<Place, Error> {
    let advise = |problem: &str| {
        Error::Usage(format!("{problem}; name the board's serial port with --port PATH"))
    };
    let ports = ports::list().map_err(|error| advise(&error.to_string()))?;
    match ports::only_board(&ports) {
        Ok(port) => {
            tell(&format!("using the {} on {}", port.board().unwrap_or_default(), port.path()));
            Ok(Place::Found(port.path().to_owned()))
        }
        Err(problem) => {
            for port in &ports {
                tell(&format!("found {}", port.description()));
            }
            Err(advise(problem))
        }
    }
}

fn list_ports() -> Result<ExitCode, Error> {
    let ports = ports::list()?;
    if ports.is_empty() {
        tell("no serial ports found; is the board plugged in?");
    }
    for port in ports {
        writeln!(io::stdout(), "{}", printable(port.description())).map_err(Error::output)?;
    }
    Ok(ExitCode::SUCCESS)
}
