//! Judges many solutions side by side, each on every test.

use std::io::{self, Write as _};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use dungeon_host::error::Error;
use dungeon_host::terminal::progress::Progress;
use dungeon_judge::BadTest;
use dungeon_judge::files::has_ending;

use super::csv::{self, Csv, MARKS};
use super::marking::mark_one;
use super::marks::{Mark, Table};
use super::reports::Reports;
use super::rows;
use super::session::Session;
use super::{json, shared_output};
use crate::commands::files::output_file;
use crate::commands::output::{report, tell};

/// Says whether all the solutions are a success.
pub fn mark(session: &Session<'_>) -> Result<bool, Error> {
    let options = session.options;
    if options.save.is_some() {
        return Err(Error::Usage("--save works with one solution only".to_owned()));
    }
    let csv_file = output_file(options.csv.as_deref());
    let prints_csv = options.csv.is_some() && csv_file.is_none();
    if prints_csv && options.json {
        return Err(shared_output("--csv"));
    }
    let mut rows = rows::list(&options.sources, options.by_folder)?;
    if let Some(path) = csv_file {
        // The marks of the last run may be in the folder.
        let is_old_marks = |file: &Path| {
            let may_be = path.is_file() && file.is_file() && has_ending(file, &["csv"]);
            may_be && same_file::is_same_file(file, path).unwrap_or(false)
        };
        rows.retain(|row| !is_old_marks(&row.path));
    }
    let reports = options.reports.as_deref().map(Reports::new);
    rows.retain(|row| !reports.as_ref().is_some_and(|reports| reports.is_old(&row.path)));
    let inputs: Vec<&Path> = rows.iter().map(|row| &*row.path).collect();
    csv_file.map_or(Ok(()), |path| session.check_output(&MARKS, path, &inputs))?;
    reports.as_ref().map_or(Ok(()), |reports| reports.prepare(session, &rows, &inputs))?;
    let mut csv = csv_file.map(Csv::create).transpose()?;
    warn_of_bad_tests(session);

    let table = Table::new(rows.iter().map(|row| &*row.name));
    let (mut progress, mut output_error) = (Progress::new(""), None);
    let mut say = |line: Option<String>, status: &str| {
        progress.show("");
        let printed = line.map_or(Ok(()), |line| match prints_csv {
            true => io::stdout().write_all(line.as_bytes()),
            false => writeln!(anstream::stdout(), "{line}"),
        });
        progress.show(status);
        match printed.map_err(Error::output) {
            // The files are finished even if nobody reads the table.
            Err(error) if csv_file.is_some() || reports.is_some() => output_error = Some(error),
            printed => return printed,
        }
        Ok(())
    };
    let status = |done| format!("{done} of {} judged", rows.len());
    let heading = if prints_csv { csv::heading() } else { table.heading() };
    say((!options.json).then_some(heading), &status(0))?;
    let line_for = |mark: &Mark| match (options.json, prints_csv) {
        (true, _) => json::text(&mark.json()),
        (_, true) => csv::record(mark),
        _ => table.row(mark),
    };

    let mut marks: Vec<Option<Mark>> = rows.iter().map(|_| None).collect();
    let mut done = 0;
    let mut printed = 0;
    let mut has_all_reports = true;
    side_by_side(
        &rows,
        |row| mark_one(session, row),
        |index, mark| {
            // The CSV gets it at once, so it survives a Ctrl-C. The table waits for earlier rows.
            marks[index] = Some(mark);
            if let (Some(csv), Some(mark)) = (&mut csv, &marks[index]) {
                csv.add(mark, &marks)?;
            }
            if let (Some(reports), Some(Mark { report_text: Some(text), .. })) =
                (&reports, &marks[index])
            {
                // The marks are finished even if a report cannot be written.
                let written = reports.write(&rows[index], text).map_err(report);
                has_all_reports &= written.is_ok();
            }
            done += 1;
            let status = status(done);
            while let Some(Some(mark)) = marks.get(printed) {
                say(Some(line_for(mark)), &status)?;
                printed += 1;
            }
            say(None, &status)
        },
    )?;
    csv.map_or(Ok(()), |mut csv| csv.write_all(&marks))?;
    let marks: Vec<Mark> = marks.into_iter().flatten().collect();
    let advice = || match &options.sources[..] {
        [folder] if !options.by_folder && rows::looks_like_folders(folder) => {
            "; for one row for each folder, add --by-folder"
        }
        _ => "",
    };
    let summary = Table::summary(&marks) + advice();
    say((!options.json && !prints_csv).then(|| summary.clone()), "")?;
    if prints_csv {
        tell(&summary);
    }
    match output_error {
        None | Some(Error::ClosedPipe) => {
            Ok(has_all_reports && marks.iter().all(|mark| mark.is_success))
        }
        Some(error) => Err(error),
    }
}

/// A fault of a test would otherwise look like a fault of every student.
fn warn_of_bad_tests(session: &Session<'_>) {
    for test in session.tests.iter() {
        let test = match test {
            Ok(test) => test,
            Err(BadTest { problem, .. }) => {
                tell(&format!("warning: {problem}"));
                continue;
            }
        };
        test.notes.iter().for_each(|note| tell(&format!("warning: {}: {note}", test.name)));
        if let Some(place) = &test.format_error {
            let danger = "is not in the strict format, so a right program may fail it";
            tell(&format!("warning: {} {danger}: {place}", test.name));
        }
    }
}

/// `finish` gets each item's index and result, on this thread, as soon as it is there.
fn side_by_side<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    mut finish: impl FnMut(usize, R) -> Result<(), Error>,
) -> Result<(), Error> {
    // There is one extra worker, because a program that hangs may leave its processor idle.
    // The limits count only a program's own processor time and its own waiting.
    let workers = 1 + thread::available_parallelism().map_or(1, usize::from);
    let (next, work) = (&AtomicUsize::new(0), &work);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, workers) {
            scope.spawn(move || {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                indices
                    .map_while(|index| Some((index, work(items.get(index)?))))
                    .try_for_each(|done| sender.send(done).ok())
            });
        }
        results.into_iter().try_for_each(|(index, result)| finish(index, result))
    })
}
