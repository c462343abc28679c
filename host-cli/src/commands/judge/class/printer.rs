//! Prints the marks in the order of the rows, and the progress below them.

use std::io::{self, Write as _};

use dungeon_host::error::Error;
use dungeon_host::terminal::progress::Progress;
use dungeon_host::terminal::tell;
use dungeon_judge::Verdict;

use super::csv;
use super::mark::Mark;
use super::table::Table;
use crate::commands::exit::unless_pipe_is_closed;
use crate::commands::judge::json;
use crate::commands::judge::session::warn;

pub enum Format {
    Table(Table),
    Csv,
    Json,
}

impl Format {
    fn print_heading(&self) -> io::Result<()> {
        match self {
            Self::Table(table) => writeln!(anstream::stdout(), "{}", table.heading()),
            Self::Csv => write!(io::stdout(), "{}", csv::heading()),
            Self::Json => Ok(()),
        }
    }

    fn print_row(&self, mark: &Mark) -> io::Result<()> {
        match self {
            Self::Table(table) => writeln!(anstream::stdout(), "{}", table.row(mark)),
            Self::Csv => write!(io::stdout(), "{}", csv::record(mark)),
            Self::Json => writeln!(io::stdout(), "{}", json::text(&mark.json())),
        }
    }

    fn print_summary(&self, summary: &str) -> io::Result<()> {
        match self {
            Self::Table(_) => writeln!(anstream::stdout(), "{summary}")?,
            Self::Csv => tell(summary),
            Self::Json => {}
        }
        Ok(())
    }
}

pub struct Printer {
    format: Format,
    /// A place for each row.
    marks: Vec<Option<Mark>>,
    judged: usize,
    printed: usize,
    progress: Progress,
    /// Whether the run has files to finish, even if nobody reads its standard output.
    has_files: bool,
    /// The last failure of standard output in such a run.
    output: Result<(), Error>,
}

impl Printer {
    pub fn begin(format: Format, rows: usize, has_files: bool) -> Result<Self, Error> {
        let mut printer = Self {
            format,
            marks: (0..rows).map(|_| None).collect(),
            judged: 0,
            printed: 0,
            progress: Progress::new(""),
            has_files,
            output: Ok(()),
        };
        printer.check(printer.format.print_heading())?;
        printer.show_progress();
        Ok(printer)
    }

    /// The mark waits until those of all the earlier rows have come.
    pub fn add(&mut self, index: usize, mark: Mark) -> Result<(), Error> {
        self.marks[index] = Some(mark);
        self.judged += 1;
        self.progress.show("");
        while let Some(Some(mark)) = self.marks.get(self.printed) {
            let printed = self.format.print_row(mark);
            if let Some(note) = &mark.note_on_time {
                warn(&format!("{}: {note}", mark.file));
            }
            self.check(printed)?;
            self.printed += 1;
        }
        self.show_progress();
        Ok(())
    }

    pub fn finish(mut self, advice: Option<&str>) -> Result<(), Error> {
        let mut parts = self.summary();
        parts.extend(advice.map(str::to_owned));
        self.progress.show("");
        self.check(self.format.print_summary(&parts.join("; ")))?;
        unless_pipe_is_closed(self.output)
    }

    fn summary(&self) -> Vec<String> {
        let count =
            |verdict| self.marks.iter().flatten().filter(|mark| mark.verdict == verdict).count();
        let accepted = count(Some(Verdict::Accepted));
        let not_judged = count(Some(Verdict::JudgeError));
        let skipped = count(None);
        let mut parts = vec![format!("{accepted} of {} accepted", self.judged - skipped)];
        if not_judged > 0 {
            parts.push(format!("{not_judged} could not be judged (JE)"));
        }
        if skipped > 0 {
            parts.push(format!("{skipped} other file(s) skipped"));
        }
        parts
    }

    fn show_progress(&mut self) {
        self.progress.show(&format!("{} of {} judged", self.judged, self.marks.len()));
    }

    fn check(&mut self, printed: io::Result<()>) -> Result<(), Error> {
        let printed = printed.map_err(Error::output);
        if printed.is_err() && self.has_files {
            self.output = printed;
            return Ok(());
        }
        printed
    }
}
