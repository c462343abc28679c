//! The marks as a file for a spreadsheet.

use std::fs::File;
use std::io::{Seek as _, SeekFrom, Write as _};
use std::path::Path;

use dungeon_host::error::Error;
use dungeon_host::terminal::escape::printable;

use super::marks::{COLUMNS, Mark};
use crate::commands::overwrite::Kind;
use crate::commands::replace;

/// A teacher may have added columns, and a spreadsheet may have changed the commas.
pub const MARKS: Kind = Kind {
    flag: "--csv",
    name: "a table of marks from dungeon",
    is_of_kind: |text| {
        let words = text.split([',', ';', '\t', '"']).filter(|word| !word.is_empty());
        words.take(3).eq(COLUMNS.into_iter().take(3))
    },
};

pub struct Csv<'a> {
    path: &'a Path,
    state: State,
}

enum State {
    /// The old file stays for as long as it holds every row so far, which are `rows`.
    Old {
        content: String,
        rows: String,
    },
    File(File),
    Stream(File),
}

impl<'a> Csv<'a> {
    pub fn create(path: &'a Path) -> Result<Self, Error> {
        let failed = |error| Error::of_file(path, error);
        let state = if let Some(stream) = replace::open_stream(path) {
            let mut stream = stream.map_err(failed)?;
            stream.write_all(heading().as_bytes()).map_err(failed)?;
            State::Stream(stream)
        } else if let Some(old) = replace::old_content(path).map_err(failed)? {
            State::Old { content: String::from_utf8_lossy(&old).into(), rows: String::new() }
        } else {
            State::File(begin_file(path, "")?)
        };
        Ok(Self { path, state })
    }

    pub fn add(&mut self, mark: &Mark) -> Result<(), Error> {
        let row = record(mark);
        match &mut self.state {
            State::Old { content, rows } => {
                *rows += &row;
                if !content.contains(&format!("\n{row}")) {
                    self.state = State::File(begin_file(self.path, rows)?);
                }
                Ok(())
            }
            State::File(file) | State::Stream(file) => {
                file.write_all(row.as_bytes()).map_err(|error| Error::of_file(self.path, error))
            }
        }
    }

    /// Writes the same rows again, over the old ones. A stream keeps its order.
    pub fn put_in_order(self, marks: &[Mark]) -> Result<(), Error> {
        let text = heading() + &marks.iter().map(record).collect::<String>();
        match self.state {
            State::Old { .. } => replace::write(self.path, text.as_bytes(), |_| false),
            State::File(mut file) => (file.rewind().and_then(|()| file.write_all(text.as_bytes())))
                .map_err(|error| Error::of_file(self.path, error)),
            State::Stream(_) => Ok(()),
        }
    }
}

/// Puts a file with these rows at `path`, and opens it at its end.
fn begin_file(path: &Path, rows: &str) -> Result<File, Error> {
    replace::write(path, (heading() + rows).as_bytes(), |_| false)?;
    let file = File::options().write(true).open(path);
    file.and_then(|mut file| file.seek(SeekFrom::End(0)).map(|_| file))
        .map_err(|error| Error::of_file(path, error))
}

/// Without the byte order mark, Excel does not read the file as UTF-8.
pub fn heading() -> String {
    format!("\u{feff}{},reason\r\n", COLUMNS.join(","))
}

pub fn record(mark: &Mark) -> String {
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
