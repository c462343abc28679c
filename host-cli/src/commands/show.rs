//! `dungeon show`: pictures of a case and its route.

use std::fs;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use super::files::open;
use super::output::terminal_width;
use clap::Args;
use dungeon_cli::draw::{Scene, svg, text};
use dungeon_core::Dungeon;

use dungeon_cli::dungeon::read::Cases;
use dungeon_cli::error::Error;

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

pub fn run(options: &Options) -> Result<(), Error> {
    let wanted = options.case.or(options.svg.is_some().then_some(1));
    let mut cases = Cases::<Dungeon>::new(open(&options.input)?);
    let mut out = anstream::stdout().lock();
    let mut count = 0;
    while let Some((number, dungeon)) = cases.next_dungeon(&mut out)? {
        count = number;
        if wanted.is_some_and(|wanted| wanted != number) {
            continue;
        }
        let scene = Scene::new(number, dungeon.map());
        match &options.svg {
            Some(path) if path != Path::new("-") => fs::write(path, svg::Svg(&scene).to_string())
                .map_err(|error| Error::of_file(path, error)),
            Some(_) => write!(out, "{}", svg::Svg(&scene)).map_err(Error::output),
            None => {
                let gap = if wanted.is_none() && number > 1 { "\n" } else { "" };
                write!(out, "{gap}{}", text::draw(&scene, terminal_width())).map_err(Error::output)
            }
        }?;
        if wanted.is_some() {
            return Ok(());
        }
    }
    wanted.map_or(Ok(()), |wanted| {
        Err(Error::of(cases.name(), format_args!("no case {wanted}: it has {count} case(s)")))
    })
}
