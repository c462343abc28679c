//! An answer with its route, as text or as JSON. `solve` and `board` print alike through this.

use std::io::{self, Write};

use clap::Args;
use dungeon_cli::engine::{Engine, WayOut};
use dungeon_core::{Outcome, Size};

#[derive(Args, Clone, Copy)]
pub struct Format {
    /// Give the moves of each escape too, such as `east 4, south 3, up 1`
    #[arg(long)]
    pub route: bool,
    /// Print one JSON object for each case
    #[arg(long)]
    pub json: bool,
}

pub struct Answer {
    case: u64,
    size: Size,
    format: Format,
    pub outcome: Outcome,
    /// Only if the format asks for it.
    pub way_out: Option<WayOut>,
}

impl Answer {
    pub fn find(case: u64, engine: &mut dyn Engine, format: Format) -> Self {
        let way_out = format.route.then(|| engine.way_out());
        let outcome = match &way_out {
            Some(Some(way_out)) => Outcome::Escaped(way_out.moves.len() as u32),
            Some(None) => Outcome::Trapped,
            None => engine.outcome(),
        };
        Self { case, size: engine.size(), format, outcome, way_out: way_out.flatten() }
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        if self.format.json {
            return self.write_json(out);
        }
        writeln!(out, "{}", self.outcome)?;
        self.way_out.as_ref().map_or(Ok(()), |way_out| writeln!(out, "{}", way_out.text))
    }

    /// Only numbers go in, so nothing needs escaping.
    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let (case, Size { levels, rows, columns, .. }) = (self.case, self.size);
        write!(out, r#"{{"case":{case},"levels":{levels},"rows":{rows},"columns":{columns}"#)?;
        match self.outcome {
            Outcome::Escaped(minutes) => write!(out, r#","minutes":{minutes}"#)?,
            Outcome::Trapped => write!(out, r#","minutes":null"#)?,
        }
        if let Some(way_out) = &self.way_out {
            for (index, at) in way_out.cells().enumerate() {
                let before = if index == 0 { r#","route":["# } else { "," };
                write!(out, "{before}[{},{},{}]", at.level, at.row, at.column)?;
            }
            write!(out, "]")?;
        } else if self.format.route {
            write!(out, r#","route":null"#)?;
        }
        writeln!(out, "}}")
    }
}
