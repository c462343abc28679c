//! An answer with its route, as text or as JSON. `solve` and `board` both print it.

use std::io::{self, Write};

use clap::Args;
use dungeon_cli::dungeon::solve::{AnyDungeon, OwnedRoute};
use dungeon_core::{Outcome, Size};

#[derive(Args, Clone, Copy)]
pub struct Format {
    /// Also print the moves of each escape, such as `east 4, south 3, up 1`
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
    pub route: Option<OwnedRoute>,
}

impl Answer {
    pub fn find(case: u64, dungeon: &mut dyn AnyDungeon, format: Format) -> Self {
        let route = format.route.then(|| dungeon.owned_route());
        let outcome = match &route {
            Some(Some(route)) => route.outcome(),
            Some(None) => Outcome::Trapped,
            None => dungeon.outcome(),
        };
        Self { case, size: dungeon.size(), format, outcome, route: route.flatten() }
    }

    pub fn as_json(case: u64, size: Size, outcome: Outcome) -> Self {
        Self { case, size, format: Format { route: false, json: true }, outcome, route: None }
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        if self.format.json {
            return self.write_json(out);
        }
        writeln!(out, "{}", self.outcome)?;
        self.route.as_ref().map_or(Ok(()), |route| writeln!(out, "{}", route.text))
    }

    /// Only numbers go in, so nothing needs escaping.
    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let (case, Size { levels, rows, columns, .. }) = (self.case, self.size);
        write!(out, r#"{{"case":{case},"levels":{levels},"rows":{rows},"columns":{columns}"#)?;
        match self.outcome {
            Outcome::Escaped(minutes) => write!(out, r#","minutes":{minutes}"#)?,
            Outcome::Trapped => write!(out, r#","minutes":null"#)?,
        }
        if let Some(route) = &self.route {
            for (index, at) in route.cells().enumerate() {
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
