//! An answer with its route, as text or as JSON. `solve` and `board` both print it.

use std::io::{self, Write};

use clap::Args;
use dungeon_core::{Outcome, Size};
use dungeon_host::dungeon::solve::{AnyDungeon, OwnedRoute};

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
    /// Each of these is there only if the format prints it, because it takes a walk of the route.
    moves: Option<String>,
    route: Option<OwnedRoute>,
}

impl Answer {
    pub fn find(case: u64, dungeon: &mut dyn AnyDungeon, format: Format) -> Self {
        let mut answer = Self::without_route(case, dungeon.size(), Outcome::Trapped, format);
        if !format.route {
            answer.outcome = dungeon.outcome();
        } else if format.json {
            answer.route = dungeon.owned_route();
            answer.outcome = answer.route.as_ref().map_or(Outcome::Trapped, OwnedRoute::outcome);
        } else if let Some((outcome, moves)) = dungeon.route_text() {
            (answer.outcome, answer.moves) = (outcome, Some(moves));
        }
        answer
    }

    pub fn without_route(case: u64, size: Size, outcome: Outcome, format: Format) -> Self {
        Self { case, size, format, outcome, moves: None, route: None }
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        if self.format.json {
            return self.write_json(out);
        }
        writeln!(out, "{}", self.outcome)?;
        self.moves.as_ref().map_or(Ok(()), |moves| writeln!(out, "{moves}"))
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
