//! Judges many source files side by side, each on every test.

use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use dungeon_cli::error::Error;
use dungeon_cli::judge::source::Language;
use dungeon_cli::judge::{self, Settings, Solution, folder};
use dungeon_cli::terminal::progress::Progress;

use super::marks::{Csv, Mark, Table};
use super::session::Session;
use super::{json, report};

/// Says whether all the source files are a success.
pub fn mark(session: &Session<'_>, arguments: &[PathBuf]) -> Result<bool, Error> {
    let options = session.options;
    if options.save.is_some() {
        return Err(Error::Usage("--save works with one solution only".to_owned()));
    }
    let mut files = submissions(arguments)?;
    let mut csv = None;
    if let Some(path) = &options.csv {
        // The marks of the last run may be in the folder. Every other file there is protected.
        let is_old_marks = |file: &Path| {
            file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv"))
                && same_file::is_same_file(file, path).unwrap_or(false)
        };
        files.retain(|(_, file)| !is_old_marks(file));
        let inputs: Vec<&Path> = files.iter().map(|(_, file)| &**file).collect();
        session.refuse_to_overwrite("--csv", path, &inputs)?;
        csv = Some(Csv::create(path)?);
    }

    let table = Table::new(files.iter().map(|(name, _)| &**name));
    let mut progress = Progress::new("");
    let mut say = |line: Option<String>, status: &str| {
        progress.show("");
        let printed = line.map_or(Ok(()), |line| writeln!(anstream::stdout(), "{line}"));
        progress.show(status);
        printed.map_err(Error::output)
    };
    let status = |done| format!("{done} of {} files judged", files.len());
    say((!options.json).then(|| table.heading()), &status(0))?;

    let (mut marks, mut printed): (Vec<Option<Mark>>, _) =
        (files.iter().map(|_| None).collect(), 0);
    let tests = session.tests().count();
    side_by_side(
        &files,
        |(name, path)| mark_one(session, name, path, tests),
        |index, mark| {
            // At once, so that it survives a Ctrl-C. The table waits for the rows before it.
            csv.as_mut().map_or(Ok(()), |csv| csv.add(&mark))?;
            marks[index] = Some(mark);
            let status = status(marks.iter().flatten().count());
            while let Some(Some(mark)) = marks.get(printed) {
                say(
                    Some(if options.json { mark.json.to_string() } else { table.row(mark) }),
                    &status,
                )?;
                printed += 1;
            }
            say(None, &status)
        },
    )?;
    let marks: Vec<Mark> = marks.into_iter().flatten().collect();
    csv.map_or(Ok(()), |csv| csv.put_in_order(&marks))?;
    say((!options.json).then(|| Table::summary(&marks)), "")?;
    Ok(marks.iter().all(|mark| mark.is_success))
}

/// Each file's name in the table, and its path.
fn submissions(arguments: &[PathBuf]) -> Result<Vec<(String, PathBuf)>, Error> {
    let mut files = Vec::new();
    for argument in arguments {
        for path in folder::files_under(argument, |_| false)? {
            let inside = path
                .strip_prefix(argument)
                .ok()
                .filter(|_| arguments.len() == 1 && argument.is_dir());
            files.push((inside.unwrap_or(&path).display().to_string(), path));
        }
    }
    if files.iter().all(|(_, path)| Language::of(path).is_none()) {
        return Err(Error::Usage("found no source file in a known language".to_owned()));
    }
    Ok(files)
}

/// `finish` gets each item's index and result, on this thread, as soon as it is there.
fn side_by_side<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    mut finish: impl FnMut(usize, R) -> Result<(), Error>,
) -> Result<(), Error> {
    // One more than the processors, because a program that hangs may leave its processor idle.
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

/// A file that cannot be judged gets a mark that says so, and does not stop the others.
fn mark_one(session: &Session<'_>, name: &str, path: &Path, tests: usize) -> Mark {
    let Some(language) = Language::of(path) else {
        return match path.is_dir() {
            true => Mark::failed(name, None, "this folder cannot be read"),
            false => Mark::skipped(name),
        };
    };
    let settings = Settings { keep_going: true, ..session.options.settings(language.limits()) };
    let judged = session.source(path, language).and_then(|source| {
        let (solution, all_tests) = (Solution::Source(&source), || session.tests());
        let judgement =
            judge::judge(&session.supervisor, solution, &all_tests, &settings, &mut |_| Ok(()))?;
        let stderr = judgement
            .finding
            .as_ref()
            .map(|finding| source.with_own_name(&report::stderr_excerpt(finding)));
        let json = json::report(&judgement, &settings, Some(language), None, stderr);
        Ok(Mark::judged(
            name,
            language,
            &judgement,
            tests,
            session.options.is_success(&judgement),
            json,
        ))
    });
    judged.unwrap_or_else(|error| Mark::failed(name, Some(language), error.message()))
}
