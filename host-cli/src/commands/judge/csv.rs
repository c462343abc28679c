//! The marks as a file for a spreadsheet.

use std::fs::File;
use std::io::Write as _;
use std::path::Path;

use dungeon_host::error::Error;
use dungeon_host::output::OutputFile;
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
    target: Target,
}

enum Target {
    Stream(File),
    File {
        file: OutputFile,
        /// What this run has written last, or else what the file held before.
        content: String,
        has_written: bool,
    },
}

impl<'a> Csv<'a> {
    /// The file is claimed for the whole run, so a second run is refused before it does any work.
    pub fn create(path: &'a Path) -> Result<Self, Error> {
        let failed = |error| replace::failure(path, error);
        if let Some(stream) = replace::open_stream(path) {
            let mut stream = stream.map_err(failed)?;
            stream.write_all(heading().as_bytes()).map_err(failed)?;
            return Ok(Self { path, target: Target::Stream(stream) });
        }
        let file = OutputFile::claim(path).map_err(failed)?;
        let content = String::from_utf8_lossy(&file.content().map_err(failed)?).into_owned();
        let is_empty = content.is_empty();
        let mut csv = Self { path, target: Target::File { file, content, has_written: false } };
        if is_empty {
            csv.write_all(&[])?;
        }
        Ok(csv)
    }

    /// `marks` has a place for each row, and `mark` is the newest among them.
    pub fn add(&mut self, mark: &Mark, marks: &[Option<Mark>]) -> Result<(), Error> {
        let row = record(mark);
        match &mut self.target {
            Target::Stream(stream) => {
                stream.write_all(row.as_bytes()).map_err(|error| Error::of_file(self.path, error))
            }
            // The old file stays for as long as it holds every row so far.
            Target::File { content, .. } if content.contains(&format!("\n{row}")) => Ok(()),
            Target::File { .. } => self.write_all(marks),
        }
    }

    /// Lets a file hold exactly the rows that are finished, in order. A stream has them already.
    pub fn write_all(&mut self, marks: &[Option<Mark>]) -> Result<(), Error> {
        let Target::File { file, content, has_written } = &mut self.target else { return Ok(()) };
        let text = heading() + &marks.iter().flatten().map(record).collect::<String>();
        let is_our_own = |old: &[u8]| *has_written && old == content.as_bytes();
        replace::replace(self.path, file, text.as_bytes(), is_our_own)?;
        *content = text;
        *has_written = true;
        Ok(())
    }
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
