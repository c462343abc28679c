//! `dungeon gen`: strictly valid judge input from a seed.

use std::io::{self, BufWriter, Write as _};

use clap::Args;
use dungeon_cli::engine::{LargeDungeon, MAX_SIDE};
use dungeon_cli::makers::{self, Dice, Kind};
use dungeon_cli::map::{self, TERMINATOR, volume};
use dungeon_core::Size;

use crate::failure::Failure;

#[derive(Args)]
pub struct Options {
    /// What the dungeons are like
    #[arg(long, value_enum, default_value_t = Kind::Random)]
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
    /// The share of rock in `random`, from 0 to 1 [default: 0.3]
    #[arg(long, value_name = "FRACTION", value_parser = parse_fraction)]
    rock: Option<f64>,
}

pub fn run(&Options { kind, size, count, seed, rock }: &Options) -> Result<(), Failure> {
    let least = kind.least_volume();
    if volume(size) < least {
        return Err(Failure::Usage(format!("--kind {kind} needs at least {least} cells")));
    }
    if rock.is_some() && kind != Kind::Random {
        return Err(Failure::Usage("--rock goes with --kind random only".to_owned()));
    }
    let mut dice = Dice::new(seed);
    let mut out = BufWriter::new(io::stdout().lock());
    for _ in 0..count {
        let map = match rock {
            Some(rock) => makers::random(size, rock, &mut dice),
            None => kind.make(size, &mut dice),
        };
        out.write_all(map.text().as_bytes()).map_err(Failure::output)?;
    }
    out.write_all(TERMINATOR.as_bytes()).and_then(|()| out.flush()).map_err(Failure::output)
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
