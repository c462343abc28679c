//! What the user's terminal can show.

use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};
use dungeon_host::draw::text::Screen;

const USUAL_WIDTH: u16 = 80;

pub fn width() -> usize {
    let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured = || terminal_size::terminal_size().map(|(width, _)| width.0);
    asked.or_else(measured).unwrap_or(USUAL_WIDTH).into()
}

/// Standard output with few system calls, and what a picture for it may use.
pub fn for_pictures() -> (Box<dyn Write>, Screen) {
    // On Windows, this also turns on the console's colours.
    let choice = anstream::stdout().current_choice();
    let screen = Screen { width: width(), has_colour: choice != ColorChoice::Never };
    let buffered: Box<dyn Write> = Box::new(BufWriter::new(io::stdout().lock()));
    if screen.has_colour {
        return (Box::new(AutoStream::new(buffered, choice)), screen);
    }
    (buffered, screen)
}
