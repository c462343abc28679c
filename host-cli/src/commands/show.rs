//! `dungeon show`: pictures of a case and its route.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use dungeon_core::Dungeon;
use dungeon_host::draw::{Scene, svg, text};
use dungeon_host::dungeon::read::Cases;
use dungeon_host::error::Error;

use super::files::{open, output_file};
use super::output::{buffered_with_colour, terminal_width};
use super::overwrite::SVG;
use super::replace;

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

pub fn run(options: &Options) -> Result<(), Error> {
    let mut out = buffered_with_colour();
    let shown = show(options, &mut out);
    // The pictures before an error are kept.
    out.flush().map_err(Error::output).and(shown)
}

fn show(options: &Options, out: &mut impl Write) -> Result<(), Error> {
    let svg_file = output_file(options.svg.as_deref());
    svg_file.map_or(Ok(()), |path| SVG.check(path, [&*options.input]))?;
    let mut cases = Cases::<Dungeon>::new(open(&options.input)?);
    let width = terminal_width();
    let wanted = options.case.or(options.svg.is_some().then_some(1));
    let Some(wanted) = wanted else {
        while let Some((number, dungeon)) = cases.next_dungeon(out)? {
            let gap = if number > 1 { "\n" } else { "" };
            let picture = draw(&Scene::new(number, dungeon.map()), options, width);
            write!(out, "{gap}{picture}").map_err(Error::output)?;
        }
        return Ok(());
    };

    let scene = find(&mut cases, wanted, out)?;
    // An extra row may still come, and would make the picture false.
    cases.wait_for_extra_row(out)?;
    let rest = cases.skip_the_rest(out);
    let picture = draw(&scene, options, width);
    match svg_file {
        Some(path) => replace::write(path, picture.as_bytes(), SVG.can_be_made_again)?,
        None => out.write_all(picture.as_bytes()).map_err(Error::output)?,
    }
    rest
}

fn find(cases: &mut Cases<Dungeon>, wanted: u64, out: &mut impl Write) -> Result<Scene, Error> {
    let mut count = 0;
    while let Some((number, dungeon)) = cases.next_dungeon(out)? {
        if number == wanted {
            return Ok(Scene::new(number, dungeon.map()));
        }
        count = number;
    }
    Err(Error::of(cases.name(), format_args!("no case {wanted}: it has {count} case(s)")))
}

fn draw(scene: &Scene, options: &Options, width: usize) -> String {
    if options.svg.is_some() {
        svg::draw(scene, options.animate)
    } else if options.distances {
        text::draw_distances(scene, width)
    } else {
        text::draw(scene, width)
    }
}
