//! Prints the report on one solution while it is being judged.

use std::io::Write as _;

use dungeon_host::error::Error;
use dungeon_host::terminal::escape::printable;
use dungeon_host::terminal::progress::Progress;
use dungeon_host::terminal::tell;
use dungeon_judge::source::Language;
use dungeon_judge::{Event, Judgement, Settings, TestSummary, Verdict};

use crate::commands::judge::report;
use crate::commands::screen;

/// Who gets the report.
pub enum Reader {
    StandardOutput,
    /// Standard output is for the input that fails.
    StandardError,
    /// Only progress is shown, because standard output is for JSON.
    Nobody,
}

pub struct Printer {
    reader: Reader,
    /// Whether the tests that pass are listed too.
    lists_all: bool,
    progress: Progress,
}

impl Printer {
    pub fn begin(
        settings: &Settings,
        language: Option<&Language>,
        reader: Reader,
    ) -> Result<Self, Error> {
        let mut printer =
            Self { reader, lists_all: settings.keep_going, progress: Progress::new("") };
        printer.say(&report::first_line(settings, language))?;
        Ok(printer)
    }

    pub fn show(&mut self, event: Event<'_>) -> Result<(), Error> {
        match event {
            Event::Working(work) => self.progress.show(&printable(work)),
            Event::Tested(test) if self.lists_all || test.verdict != Verdict::Accepted => {
                self.add(test)?;
            }
            Event::Tested(_) | Event::Failed { .. } => {}
        }
        Ok(())
    }

    pub fn erase_progress(&mut self) {
        self.progress.show("");
    }

    pub fn end(mut self, judgement: &Judgement, again: Option<String>) -> Result<(), Error> {
        let again = again.map(|command| format!("To see it again: {command}"));
        self.say(&report::explanation(judgement, judgement.all_notes(), again, screen::width()))
    }

    fn add(&mut self, test: &TestSummary) -> Result<(), Error> {
        self.say(&report::line_of(test))?;
        if test.verdict == Verdict::JudgeError {
            // These notes are errors in the test's own file.
            for error in &test.notes {
                tell(error);
            }
            return Ok(());
        }
        for note in report::notes_of(test) {
            self.say(&note)?;
        }
        Ok(())
    }

    fn say(&mut self, text: &str) -> Result<(), Error> {
        self.erase_progress();
        let written = match self.reader {
            Reader::StandardOutput => writeln!(anstream::stdout(), "{text}"),
            Reader::StandardError => writeln!(anstream::stderr(), "{text}"),
            Reader::Nobody => Ok(()),
        };
        written.map_err(Error::output)
    }
}
