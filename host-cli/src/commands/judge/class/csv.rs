//! The marks as a file for a spreadsheet.
//!
//! A student's text is always in quotes, and no other cell is. The `csv` crate quotes a cell only
//! for the sake of a comma, but a spreadsheet may also split at a semicolon, and run what follows.

use std::path::Path;
use std::time::Duration;

use dungeon_host::output::Kind;
use dungeon_host::terminal::escape::printable;
use dungeon_judge::files::has_ending;

use super::columns::{COLUMNS, Column, Content};
use super::mark::Mark;

pub const MARKS: Kind = Kind {
    flag: "--csv",
    name: "a table of marks from dungeon",
    is_of_kind: begins_with_our_columns,
    can_be_made_again: |_| false,
    // Another run keeps its marks until it ends, which may take hours.
    patience: Duration::ZERO,
};

/// A spreadsheet runs a cell that begins with one of these.
const BEGINS_A_FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Without the byte order mark, Excel does not read the file as UTF-8.
pub fn heading() -> String {
    let names: Vec<&str> = COLUMNS.iter().map(|column| column.name).collect();
    format!("\u{feff}{}\r\n", names.join(","))
}

pub fn record(mark: &Mark) -> String {
    let cells: Vec<String> = COLUMNS.iter().map(|column| cell(column, mark)).collect();
    cells.join(",") + "\r\n"
}

fn cell(column: &Column, mark: &Mark) -> String {
    let text = (column.cell)(mark).unwrap_or_default();
    match column.content {
        Content::Ours => text,
        // With `./`, a name is still the path.
        Content::TheirPath => as_text(&text, "./"),
        Content::TheirText => as_text(&text, "'"),
    }
}

/// The text gets `guard` before it if a spreadsheet would run it.
fn as_text(text: &str, guard: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let text = printable(text).replace('"', "\"\"");
    let guard = if text.trim_start().starts_with(BEGINS_A_FORMULA) { guard } else { "" };
    format!("\"{guard}{text}\"")
}

/// A teacher may have added columns, and a spreadsheet may have changed the commas.
fn begins_with_our_columns(text: &str) -> bool {
    let words = text.split([',', ';', '\t', '"']).filter(|word| !word.is_empty());
    let names = COLUMNS.iter().map(|column| column.name);
    words.take(3).eq(names.take(3))
}

/// Whether `file` is the one that `--csv` names as `marks`.
pub fn is_old_marks(file: &Path, marks: &Path) -> bool {
    // To open a named pipe would wait.
    let are_plain_files = marks.is_file() && file.is_file();
    are_plain_files
        && has_ending(file, &["csv"])
        && same_file::is_same_file(file, marks).unwrap_or(false)
}
