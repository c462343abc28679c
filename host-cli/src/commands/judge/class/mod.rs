//! Judges many solutions side by side, each on every test.
//!
//! ```text
//!                          ┌─▶ printer ───▶ a table, CSV or JSON on standard output
//! rows ─▶ marking ─▶ mark ─┼─▶ csv ───────▶ the file of `--csv`
//!         workers          └─▶ hand_back ─▶ the folder of `--reports`
//! ```
//!
//! A *row* is a file or a folder that may be a student's work, and a *mark* is its result. The
//! table and the CSV both show a mark by its `columns`.

mod columns;
mod csv;
mod hand_back;
mod mark;
mod marking;
mod printer;
mod rows;
mod table;
mod workers;

use std::path::Path;

use dungeon_host::error::Error;
use dungeon_host::output::{Output, Rows, is_standard};
use hand_back::HandBack;
use mark::Mark;
use printer::{Format, Printer};
use rows::Row;
use table::Table;

use super::session::{Session, warn};
use super::{Options, shared_output};

/// Says whether all the solutions are a success.
pub fn mark(session: &Session<'_>) -> Result<bool, Error> {
    let options = session.options;
    check_options(options)?;
    let rows = list_rows(options)?;
    let mut files = Files::prepare(session, &rows)?;
    warn_of_bad_tests(session);

    let mut printer = Printer::begin(format(options, &rows), rows.len(), files.are_wanted())?;
    let mut are_all_successes = true;
    workers::side_by_side(
        &rows,
        |row| marking::mark(session, row),
        |index, mark| {
            are_all_successes &= mark.is_success;
            files.add(index, &mark)?;
            printer.add(index, mark)
        },
    )?;
    let has_all_files = files.finish()?;
    printer.finish(advice(options))?;
    Ok(are_all_successes && has_all_files)
}

fn check_options(options: &Options) -> Result<(), Error> {
    if options.save.is_some() {
        return Err(Error::Usage("--save works with one solution only".to_owned()));
    }
    if prints_csv(options) && options.json {
        return Err(shared_output("--csv"));
    }
    Ok(())
}

fn prints_csv(options: &Options) -> bool {
    options.csv.as_deref().is_some_and(is_standard)
}

fn csv_file(options: &Options) -> Option<&Path> {
    options.csv.as_deref().filter(|path| !is_standard(path))
}

fn format(options: &Options, rows: &[Row]) -> Format {
    if options.json {
        Format::Json
    } else if prints_csv(options) {
        Format::Csv
    } else {
        Format::Table(Table::new(rows))
    }
}

/// What the last run has written may lie in the class's folder, and is no student's work.
fn list_rows(options: &Options) -> Result<Vec<Row>, Error> {
    let mut rows = rows::list(&options.sources, options.by_folder)?;
    if let Some(marks) = csv_file(options) {
        rows.retain(|row| !csv::is_old_marks(&row.path, marks));
    }
    if let Some(folder) = &options.reports {
        rows.retain(|row| !hand_back::has_only_old_reports(&row.path, folder));
    }
    Ok(rows)
}

fn advice(options: &Options) -> Option<&'static str> {
    let [folder] = &options.sources[..] else { return None };
    let needs_the_flag = !options.by_folder && rows::looks_like_folders(folder);
    needs_the_flag.then_some("for one row for each folder, add --by-folder")
}

/// A fault of a test would otherwise look like a fault of every student.
fn warn_of_bad_tests(session: &Session<'_>) {
    for test in session.tests.iter() {
        let test = match test {
            Ok(test) => test,
            Err(bad_test) => {
                warn(&bad_test.problem);
                continue;
            }
        };
        for note in &test.notes {
            warn(&format!("{}: {note}", test.name));
        }
        if let Some(place) = &test.format_error {
            let danger = "is not in the strict format, so a right program may fail it";
            warn(&format!("{} {danger}: {place}", test.name));
        }
    }
}

/// The files that the user has asked for. They get each mark at once, so it survives a Ctrl-C.
struct Files {
    marks: Option<Rows>,
    hand_back: Option<HandBack>,
}

impl Files {
    /// The marks are opened last, so that a refusal leaves no new file behind.
    fn prepare(session: &Session<'_>, rows: &[Row]) -> Result<Self, Error> {
        let mut files = Self { marks: None, hand_back: None };
        let marks = csv_file(session.options);
        let reports = session.options.reports.as_deref();
        // To list the inputs opens each of them, which only an output needs.
        if marks.is_none() && reports.is_none() {
            return Ok(files);
        }
        let solutions: Vec<&Path> = rows.iter().map(|row| row.path.as_path()).collect();
        let inputs = session.inputs(&solutions);
        let mut output = None;
        if let Some(path) = marks {
            output = Some(Output::check(&csv::MARKS, path, &inputs)?);
        }
        if let Some(folder) = reports {
            files.hand_back = Some(HandBack::prepare(folder, rows, &inputs)?);
        }
        if let Some(output) = output {
            files.marks = Some(Rows::begin(output, csv::heading())?);
        }
        Ok(files)
    }

    fn are_wanted(&self) -> bool {
        self.marks.is_some() || self.hand_back.is_some()
    }

    fn add(&mut self, index: usize, mark: &Mark) -> Result<(), Error> {
        if let Some(marks) = &mut self.marks {
            marks.add(index, &csv::record(mark))?;
        }
        if let Some(hand_back) = &mut self.hand_back {
            hand_back.add(index, mark);
        }
        Ok(())
    }

    /// Says whether every report has been written.
    fn finish(self) -> Result<bool, Error> {
        if let Some(marks) = self.marks {
            marks.finish()?;
        }
        Ok(self.hand_back.is_none_or(|hand_back| hand_back.is_complete))
    }
}
