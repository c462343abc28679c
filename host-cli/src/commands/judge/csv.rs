//! The marks as a file for a spreadsheet.

use std::fs::File;
use std::io::{Seek as _, Write as _};
use std::path::Path;

use dungeon_cli::error::Error;
use dungeon_cli::terminal::escape::printable;

use super::marks::{COLUMNS, Mark};
use crate::commands::overwrite::{self, Kind};

/// Marks from before the column `reason` count too. If a teacher has added a column, they do not.
pub const MARKS: Kind = Kind {
    flag: "--csv",
    name: "a table of marks from dungeon",
    is_of_kind: |text| {
        let heading = text.lines().next().unwrap_or_default();
        heading.strip_suffix(",reason").unwrap_or(heading) == COLUMNS.join(",")
    },
};

pub struct Csv<'a> {
    path: &'a Path,
    file: File,
}

impl<'a> Csv<'a> {
    pub fn create(path: &'a Path) -> Result<Self, Error> {
        let mut csv = Self { path, file: overwrite::create(path)? };
        csv.write(&heading()).map(|()| csv)
    }

    pub fn add(&mut self, mark: &Mark) -> Result<(), Error> {
        self.write(&record(mark))
    }

    /// Writes the same rows again, over the old ones. A pipe or standard output keeps its order.
    pub fn put_in_order(mut self, marks: &[Mark]) -> Result<(), Error> {
        let is_own_file = self.path.is_file() && overwrite::standard_stream(self.path).is_none();
        if !is_own_file || self.file.rewind().is_err() {
            return Ok(());
        }
        self.write(&(heading() + &marks.iter().map(record).collect::<String>()))
    }

    fn write(&mut self, text: &str) -> Result<(), Error> {
        self.file.write_all(text.as_bytes()).map_err(|error| Error::of_file(self.path, error))
    }
}

/// Without the byte order mark, Excel does not read the file as UTF-8.
fn heading() -> String {
    format!("\u{feff}{},reason\r\n", COLUMNS.join(","))
}

fn record(mark: &Mark) -> String {
    let [file, language, verdict, passed, tests, seconds, memory, hints] = mark.cells();
    // With `./`, a name is still the path.
    let (file, reason) = (as_text(file, "./"), as_text(&mark.reason, "'"));
    format!("{file},{language},{verdict},{passed},{tests},{seconds},{memory},{hints},{reason}\r\n")
}

/// A cell for text that comes from a user. It gets `guard` if a spreadsheet would run it.
fn as_text(text: &str, guard: &str) -> String {
    let text = printable(text).replace('"', "\"\"");
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let guard = if is_formula { guard } else { "" };
    if text.is_empty() { text } else { format!("\"{guard}{text}\"") }
}
