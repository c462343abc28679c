//! `dungeon gen`: strictly valid judge input from a seed.

use std::io::{self, BufWriter, Write as _};
use std::process::ExitCode;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use dungeon_core::Size;
use dungeon_host::dungeon::map::{self, TERMINATOR, volume};
use dungeon_host::dungeon::storage::{LargeDungeon, MAX_SIDE};
use dungeon_host::error::Error;
use dungeon_host::generate::{self, Kind, SeededRng, USUAL_ROCK};

#[derive(Args)]
pub struct Options {
    /// The kind of dungeon
    #[arg(long, default_value = "random", value_parser = kind_parser())]
    kind: Kind,
    /// Levels, rows and columns, each from 1 to 128
    #[arg(long, value_name = "LxRxC", default_value = "10x10x10", value_parser = parse_size)]
    size: Size,
    /// How many cases to write
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same options give the same bytes, on every platform and in every release
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[arg(help = format!("The share of rock in `random`, from 0 to 1 [default: {USUAL_ROCK}]"))]
    #[arg(long, value_name = "FRACTION", value_parser = parse_fraction)]
    rock: Option<f64>,
}

pub fn run(options: &Options) -> Result<ExitCode, Error> {
    let Options { kind, size, count, seed, rock } = *options;
    let least = kind.least_volume();
    if volume(size) < least {
        return Err(Error::Usage(format!("--kind {kind} needs at least {least} cells")));
    }
    if rock.is_some() && kind != Kind::Random {
        return Err(Error::Usage("--rock works with --kind random only".to_owned()));
    }
    let mut rng = SeededRng::new(seed);
    let mut out = BufWriter::new(io::stdout().lock());
    for _ in 0..count {
        let map = match rock {
            Some(rock) => generate::random(size, rock, &mut rng),
            None => kind.make(size, &mut rng),
        };
        out.write_all(map.text().as_bytes()).map_err(Error::output)?;
    }
    out.write_all(TERMINATOR.as_bytes()).map_err(Error::output)?;
    out.flush().map_err(Error::output)?;
    Ok(ExitCode::SUCCESS)
}

fn kind_parser() -> impl TypedValueParser<Value = Kind> {
    let values = Kind::all().map(|kind| PossibleValue::new(kind.name()).help(kind.description()));
    let with_name =
        |name: String| Kind::all().find(|kind| kind.name() == name).ok_or("no such kind");
    PossibleValuesParser::new(values).try_map(with_name)
}

fn parse_size(text: &str) -> Result<Size, String> {
    map::parse_size(text)
        .filter(|size| size.fits(LargeDungeon::CAPACITY))
        .ok_or_else(|| format!("expected three sides from 1 to {MAX_SIDE}, such as 3x4x5"))
}

fn parse_fraction(text: &str) -> Result<f64, &'static str> {
    let fraction = text.parse().ok().filter(|fraction| (0.0..=1.0).contains(fraction));
    fraction.ok_or("expected a number from 0 to 1")
}
