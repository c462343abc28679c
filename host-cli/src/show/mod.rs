//! `dungeon show`: pictures of a case and its route.

mod scene;
mod svg;
pub mod terminal;

use std::fs;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use clap::Args;
use dungeon_core::Dungeon;
pub use scene::Scene;

use crate::failure::Failure;
use crate::input::Cases;

#[derive(Args)]
pub struct Options {
    /// Draw only this case, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    case: Option<u64>,
    /// Write one case as SVG, the first unless --case says otherwise; `-` is standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Judge input; `-` is standard input
    #[arg(default_value = "-")]
    input: PathBuf,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let wanted = options.case.or(options.svg.is_some().then_some(1));
    let mut cases = Cases::<Dungeon>::open(&options.input)?;
    let mut out = anstream::stdout().lock();
    let mut count = 0;
    while let Some((number, engine)) = cases.next_engine(&mut out)? {
        count = number;
        if wanted.is_some_and(|wanted| wanted != number) {
            continue;
        }
        let scene = Scene::new(number, engine);
        match &options.svg {
            Some(path) if path != Path::new("-") => fs::write(path, svg::Svg(&scene).to_string())
                .map_err(|error| Failure::of_file(path, error)),
            Some(_) => write!(out, "{}", svg::Svg(&scene)).map_err(Failure::output),
            None => {
                let gap = if wanted.is_none() && number > 1 { "\n" } else { "" };
                write!(out, "{gap}{}", terminal::draw(&scene)).map_err(Failure::output)
            }
        }?;
        if wanted.is_some() {
            return Ok(());
        }
    }
    wanted.map_or(Ok(()), |wanted| {
        Err(Failure::of(cases.name(), format_args!("no case {wanted}: it has {count} case(s)")))
    })
}
