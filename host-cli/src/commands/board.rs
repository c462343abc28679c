//! `dungeon board`: a microcontroller solves the cases, and the host checks its answers.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use dungeon_core::{Dungeon, Size};
use dungeon_host::board::ports::{self, Place};
use dungeon_host::board::{Link, Status};
use dungeon_host::dungeon::map::{from_sides, sides};
use dungeon_host::dungeon::read::Cases;
use dungeon_host::dungeon::solve::AnyDungeon;
use dungeon_host::dungeon::storage::MAX_SIDE;
use dungeon_host::error::Error;
use dungeon_host::terminal::escape::printable;
use dungeon_host::terminal::progress::Progress;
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
    let mut board = Board::connect(options)?;
    let mut out = BufWriter::new(io::stdout().lock());
    for_each_batch(&options.files, |path| board.solve(path, &mut out))
}

struct Board {
    link: Link,
    port: String,
    /// The largest size that both the board and the host can solve.
    limit: Size,
    format: Format,
}

impl Board {
    fn connect(options: &Options) -> Result<Self, Error> {
        let place = match &options.port {
            Some(path) => Place::Named(path.clone()),
            None => find_board()?,
        };
        let port = place.path().to_owned();
        let failed = |problem| Error::Board { port: port.clone(), problem };
        let mut link = Link::open(place, options.baud, options.timeout).map_err(failed)?;
        let capacity = link.sync().map_err(failed)?;
        let limit = from_sides(sides(capacity).map(|side| side.min(MAX_SIDE)));
        Ok(Self { link, port, limit, format: options.format })
    }

    /// An answer is printed only after the board has given the same one as the host.
    fn solve(&mut self, path: &Path, out: &mut impl Write) -> Result<(), Error> {
        let mut cases = Cases::<Dungeon>::with_limit(open(path)?, self.limit);
        let name = cases.name().to_owned();
        while let Some((number, dungeon)) = cases.next_dungeon(out)? {
            self.check(number, &name, dungeon)?;
            self.format.print(out, number, dungeon).map_err(Error::output)?;
            out.flush().map_err(Error::output)?;
        }
        Ok(())
    }

    fn check(
        &mut self,
        number: u64,
        file: &str,
        dungeon: &mut dyn AnyDungeon,
    ) -> Result<(), Error> {
        let outcome = dungeon.outcome();
        let route = if self.format.route { dungeon.route_text() } else { None };
        let moves = route.as_ref().map(|(_, moves)| moves.as_str());

        let port = &self.port;
        let case = format!("case {number} of {file}");
        let mut progress = Progress::new(&format!("case {number}"));
        let show = |status: Status<'_>| match status {
            Status::PercentSent(percent) => {
                progress.show(&format!("case {number}: {percent}% sent"));
            }
            Status::Retrying(problem) => {
                progress.show("");
                tell(&format!("{port}: {case}: {problem}; sending it again"));
            }
        };
        let checked = self.link.check_case(&dungeon.map(), outcome, moves, show);
        checked.map_err(|problem| Error::Board {
            port: port.clone(),
            problem: format!("{case}: {problem}"),
        })
    }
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
