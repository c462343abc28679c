//! `dungeon board`: a microcontroller solves the cases, and the host checks its answers.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use dungeon_core::Dungeon;
use dungeon_host::board::ports::{self, Place};
use dungeon_host::board::{Link, Status};
use dungeon_host::dungeon::map::{from_sides, sides};
use dungeon_host::dungeon::read::Cases;
use dungeon_host::dungeon::storage::MAX_SIDE;
use dungeon_host::error::Error;
use dungeon_host::terminal::escape::printable;
use dungeon_host::terminal::progress::Progress;

use super::answer::{Answer, Format};
use super::files::{for_each_batch, open};
use super::options::parse_seconds;
use super::output::tell;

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
    #[command(flatten)]
    format: Format,
    /// Judge input; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<ExitCode, Error> {
    if options.list {
        return list_ports().map(|()| ExitCode::SUCCESS);
    }
    let place = options.port.clone().map(Place::Named).map_or_else(find_board, Ok)?;
    let port = &place.path().to_owned();
    let mut link = Link::open(place, options.baud, options.timeout)
        .map_err(|problem| Error::of(port, problem))?;
    let capacity = link.sync().map_err(|problem| Error::of(port, problem))?;
    let limit = from_sides(sides(capacity).map(|side| side.min(MAX_SIDE)));
    let mut out = BufWriter::new(io::stdout().lock());
    for_each_batch(&options.files, |path| {
        let mut cases = Cases::<Dungeon>::with_limit(open(path)?, limit);
        let name = cases.name().to_owned();
        while let Some((number, dungeon)) = cases.next_dungeon(&mut out)? {
            let answer = Answer::find(number, dungeon, options.format);
            let mut progress = Progress::new(&format!("case {number}"));
            let show = |event: Status<'_>| match event {
                Status::PercentSent(percent) => {
                    progress.show(&format!("case {number}: {percent}% sent"));
                }
                Status::Retrying(problem) => {
                    progress.show("");
                    tell(&format!("{port}: case {number} of {name}: {problem}; sending it again"));
                }
            };
            let route = options.format.route.then(|| dungeon.route_text()).flatten();
            let moves = route.as_ref().map(|(_, moves)| &**moves);
            link.check_case(&dungeon.map(), answer.outcome, moves, show).map_err(|problem| {
                Error::of(port, format_args!("case {number} of {name}: {problem}"))
            })?;
            drop(progress);
            answer.write(&mut out).and_then(|()| out.flush()).map_err(Error::output)?;
        }
        Ok(())
    })
}

fn find_board() -> Result<Place, Error> {
    let advise = |problem: &str| {
        Error::Usage(format!("{problem}; name the board's serial port with --port PATH"))
    };
    let ports = ports::list().map_err(|error| advise(error.message()))?;
    let port = ports::only_board(&ports).map_err(|problem| {
        ports.iter().for_each(|port| tell(&format!("found {}", port.description())));
        advise(problem)
    })?;
    tell(&format!("using the {} on {}", port.board().unwrap_or_default(), port.path()));
    Ok(Place::Found(port.path().to_owned()))
}

fn list_ports() -> Result<(), Error> {
    let ports = ports::list()?;
    if ports.is_empty() {
        tell("no serial ports found; is the board plugged in?");
    }
    let print = |port: &ports::Port| writeln!(io::stdout(), "{}", printable(port.description()));
    ports.iter().try_for_each(print).map_err(Error::output)
}
