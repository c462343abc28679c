//! The marks as a file for a spreadsheet.

use std::collections::HashSet;
use std::fs::File;
use std::io::Write as _;
use std::path::Path;
use std::time::Duration;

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
    can_be_made_again: |_| false,
    // Another run keeps its marks until it ends, which may take hours.
    patience: Duration::ZERO,
};

pub struct Csv<'a> {
    path: &'a Path,
    target: Target,
}

enum Target {
    Stream(File),
    File(OutputFile, Content),
}

enum Content {
    /// The lines that the file held before this run.
    Old(HashSet<String>),
    /// What this run has written.
    Own(String),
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
        let old = file.content().map_err(failed)?;
        let lines =
            String::from_utf8_lossy(&old).split_inclusive('\n').map(str::to_owned).collect();
        let mut csv = Self { path, target: Target::File(file, Content::Old(lines)) };
        if old.is_empty() {
            csv.write_all(&[])?;
        }
        Ok(csv)
    }

    /// `marks` has a place for each row, and `mark` is the newest among them. It goes to the end of
    /// the file, so the rows are in order only after `write_all`.
    pub fn add(&mut self, mark: &Mark, marks: &[Option<Mark>]) -> Result<(), Error> {
        let row = record(mark);
        let failed = |error| Error::of_file(self.path, error);
        let has_the_row = match &mut self.target {
            Target::Stream(stream) => return stream.write_all(row.as_bytes()).map_err(failed),
            // The old file stays for as long as it holds every row so far.
            Target::File(_, Content::Old(lines)) => lines.contains(&row),
            Target::File(file, Content::Own(text)) => {
                let is_added = file.append(row.as_bytes(), text.len() as u64).map_err(failed)?;
                if is_added {
                    text.push_str(&row);
                }
                is_added
            }
        };
        if has_the_row { Ok(()) } else { self.write_all(marks) }
    }

    /// Lets a file hold exactly the rows that are finished, in order. A stream has them already.
    pub fn write_all(&mut self, marks: &[Option<Mark>]) -> Result<(), Error> {
        let Target::File(file, content) = &mut self.target else { return Ok(()) };
        let text = heading() + &marks.iter().flatten().map(record).collect::<String>();
        let is_our_own =
            |old: &[u8]| matches!(&*content, Content::Own(own) if own.as_bytes() == old);
        replace::replace(self.path, file, text.as_bytes(), is_our_own)?;
        *content = Content::Own(text);
        Ok(())
    }
}

/// Without the byte order mark, Excel does not read the file as UTF-8.
pub fn heading() -> String {
    format!("\u{feff}{},reason,program\r\n", COLUMNS.join(","))
}

pub fn record(mark: &Mark) -> String {
    let [file, language, verdict, passed, tests, seconds, memory, hints] = mark.cells();
    // With `./`, a name is still the path.
    let file = as_text(file, "./");
    let program = as_text(mark.program.as_deref().unwrap_or_default(), "./");
    let reason = as_text(&mark.reason, "'");
    let numbers = format!("{passed},{tests},{seconds},{memory}");
    format!("{file},{language},{verdict},{numbers},{hints},{reason},{program}\r\n")
}

/// A cell for text that comes from a user. It gets `guard` if a spreadsheet would run it.
fn as_text(text: &str, guard: &str) -> String {
    let text = printable(text).replace('"', "\"\"");
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let guard = if is_formula { guard } else { "" };
    if text.is_empty() { text } else { format!("\"{guard}{text}\"") }
}
