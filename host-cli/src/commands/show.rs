//! `dungeon show`: pictures of a case and its route.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use dungeon_core::Dungeon;
use dungeon_host::draw::text::Screen;
use dungeon_host::draw::{signature, svg, text};
use dungeon_host::dungeon::read::Cases;
use dungeon_host::dungeon::solve::AnyDungeon;
use dungeon_host::error::{BadInput, Error};
use dungeon_host::output::{Inputs, Kind, Output, USUAL_PATIENCE};

use super::files::open;
use super::screen;

const SVG: Kind = Kind {
    flag: "--svg",
    name: "an SVG picture",
    is_of_kind: is_svg,
    can_be_made_again: signature::is_own_picture,
    patience: USUAL_PATIENCE,
};

#[derive(Args)]
pub struct Options {
    /// Draw only this case, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    case: Option<u64>,
    /// Write one case as SVG, the first or the one that --case gives; `-` is standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Let the SVG play the search layer by layer, and then draw the route
    #[arg(long, requires = "svg")]
    animate: bool,
    /// Print the minutes from S in each cell that it can reach
    #[arg(long, conflicts_with = "svg")]
    distances: bool,
    /// Judge input; `-` is standard input
    #[arg(default_value = "-")]
    input: PathBuf,
}

pub fn run(options: &Options) -> Result<ExitCode, Error> {
    let (mut out, screen) = screen::for_pictures();
    let shown = if options.case.is_some() || options.svg.is_some() {
        show_one(options, screen, &mut out)
    } else {
        show_all(options, screen, &mut out)
    };
    // The pictures before an error are kept.
    out.flush().map_err(Error::output)?;
    shown?;
    Ok(ExitCode::SUCCESS)
}

fn show_all(options: &Options, screen: Screen, out: &mut impl Write) -> Result<(), Error> {
    let mut cases = Cases::<Dungeon>::new(open(&options.input)?);
    while let Some((number, dungeon)) = cases.next_dungeon(out)? {
        let gap = if number > 1 { "\n" } else { "" };
        let picture = draw(options, screen, number, dungeon);
        write!(out, "{gap}{picture}").map_err(Error::output)?;
    }
    Ok(())
}

fn show_one(options: &Options, screen: Screen, out: &mut impl Write) -> Result<(), Error> {
    let svg_file = match &options.svg {
        Some(path) => Some(Output::check(&SVG, path, &Inputs::new([options.input.as_path()]))?),
        None => None,
    };
    let wanted = options.case.unwrap_or(1);
    let mut cases = Cases::<Dungeon>::new(open(&options.input)?);
    let picture = loop {
        match cases.next_dungeon(out)? {
            Some((number, dungeon)) if number == wanted => {
                break draw(options, screen, number, dungeon);
            }
            Some(_) => {}
            None => {
                let problem = format!("no case {wanted}: it has {} case(s)", cases.count());
                return Err(Error::Input(BadInput::new(cases.name(), None, problem)));
            }
        }
    };
    // An extra row may still come, and would make the picture false.
    cases.wait_for_extra_row(out)?;
    let rest = cases.skip_the_rest(out);
    match svg_file {
        Some(file) => file.write(picture.as_bytes())?,
        None => out.write_all(picture.as_bytes()).map_err(Error::output)?,
    }
    rest
}

fn draw(options: &Options, screen: Screen, case: u64, dungeon: &mut dyn AnyDungeon) -> String {
    if options.svg.is_some() {
        svg::draw(case, dungeon, options.animate)
    } else if options.distances {
        text::draw_distances(case, dungeon, screen)
    } else {
        text::draw(case, dungeon, screen)
    }
}

/// The first element counts. A declaration or a comment may come before it.
fn is_svg(text: &str) -> bool {
    let Some(tags) = text.strip_prefix('<') else { return false };
    let first_element = tags.split('<').find(|tag| !tag.starts_with(['?', '!']));
    first_element.is_some_and(|tag| tag.starts_with("svg"))
}
