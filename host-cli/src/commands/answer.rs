//! The four ways to print an answer. `solve` and `board` share them.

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

impl Format {
    /// Solves the case, and prints its answer.
    pub fn print(
        self,
        out: &mut impl Write,
        case: u64,
        dungeon: &mut dyn AnyDungeon,
    ) -> io::Result<()> {
        match self {
            Self { route: false, json: false } => writeln!(out, "{}", dungeon.outcome()),
            Self { route: true, json: false } => print_text_with_route(out, dungeon),
            Self { route: false, json: true } => {
                print_json(out, case, dungeon.size(), dungeon.outcome())
            }
            Self { route: true, json: true } => print_json_with_route(out, case, dungeon),
        }
    }
}

fn print_text_with_route(out: &mut impl Write, dungeon: &mut dyn AnyDungeon) -> io::Result<()> {
    match dungeon.route_text() {
        Some((outcome, moves)) => writeln!(out, "{outcome}\n{moves}"),
        None => writeln!(out, "{}", Outcome::Trapped),
    }
}

pub fn print_json(out: &mut impl Write, case: u64, size: Size, outcome: Outcome) -> io::Result<()> {
    begin_json(out, case, size, outcome)?;
    writeln!(out, "}}")
}

fn print_json_with_route(
    out: &mut impl Write,
    case: u64,
    dungeon: &mut dyn AnyDungeon,
) -> io::Result<()> {
    let route = dungeon.owned_route();
    let outcome = route.as_ref().map_or(Outcome::Trapped, OwnedRoute::outcome);
    begin_json(out, case, dungeon.size(), outcome)?;
    let Some(route) = route else { return writeln!(out, r#","route":null}}"#) };
    let mut before = r#","route":["#;
    for at in route.cells() {
        write!(out, "{before}[{},{},{}]", at.level, at.row, at.column)?;
        before = ",";
    }
    writeln!(out, "]}}")
}

/// Only numbers go in, so nothing needs escaping.
fn begin_json(out: &mut impl Write, case: u64, size: Size, outcome: Outcome) -> io::Result<()> {
    let Size { levels, rows, columns, .. } = size;
    write!(out, r#"{{"case":{case},"levels":{levels},"rows":{rows},"columns":{columns}"#)?;
    match outcome {
        Outcome::Escaped(minutes) => write!(out, r#","minutes":{minutes}"#),
        Outcome::Trapped => write!(out, r#","minutes":null"#),
    }
}
