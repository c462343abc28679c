//! From one row of a class to its mark.

use std::path::Path;

use dungeon_host::error::Error;
use dungeon_host::terminal::escape::name_of;
use dungeon_judge::files::advice_on_archive;
use dungeon_judge::source::{Bench, Language, Submission, Work, main_error};
use dungeon_judge::{Judgement, Verdict};

use super::mark::{Judged, Mark};
use super::rows::Row;
use crate::commands::judge::session::Session;
use crate::commands::judge::{json, report};

const MOST_REASON_CHARACTERS: usize = 300;

/// A solution that cannot be judged gets a mark that says so, and does not stop the others.
pub fn mark(session: &Session<'_>, row: &Row) -> Mark {
    let mut mark = Mark { file: row.name.clone(), ..Mark::default() };
    if row.is_skipped {
        mark.is_success = true;
        mark.reason = why_it_is_no_source(row);
    } else if let Err(error) = judge_row(session, row, &mut mark) {
        give_up(&error.to_string(), &mut mark);
    }
    mark.reason = mark.reason.chars().take(MOST_REASON_CHARACTERS).collect();
    mark
}

/// Gives `mark` the program and its language as soon as they are known, so that JE shows them too.
fn judge_row(session: &Session<'_>, row: &Row, mark: &mut Mark) -> Result<(), Error> {
    if row.path.is_dir() {
        return judge_folder(session, &row.path, mark);
    }
    let no_source = || Error::Submission(why_it_is_no_source(row));
    let language = Language::of(&row.path).ok_or_else(no_source)?;
    mark.program = Some(row.name.clone());
    mark.language = Some(language.name);
    let submission = session.submission(&row.path, language)?;
    let judgement = judge(session, &submission)?;
    fill_in(session, &submission, &judgement, mark);
    Ok(())
}

fn judge_folder(session: &Session<'_>, folder: &Path, mark: &mut Mark) -> Result<(), Error> {
    let Session { options, supervisor, tools, tests, .. } = session;
    // Without that flag, a folder is a row only if its files cannot be listed.
    if !options.by_folder {
        return Err(Error::Submission("this folder cannot be read".to_owned()));
    }
    let settings = &|language: &Language| options.settings(Some(language));
    let bench = Bench { supervisor, tools, tests, settings };
    let work = Work::read(folder)?;
    let submission = work.program(&bench)?;
    mark.program = Some(name_of(submission.program()));
    mark.language = Some(submission.language.name);
    let judgement = judge(session, &submission)?;
    work.check_failure(&submission, &judgement, &bench)?;
    fill_in(session, &submission, &judgement, mark);
    Ok(())
}

fn why_it_is_no_source(row: &Row) -> String {
    let advice = advice_on_archive(Path::new(&row.name));
    advice.unwrap_or_else(|| "this is no source file in a known language".to_owned())
}

fn judge(session: &Session<'_>, submission: &Submission) -> Result<Judgement, Error> {
    let Session { options, supervisor, tests, .. } = session;
    let settings = options.settings(Some(submission.language));
    let solution = session.solution(submission);
    dungeon_judge::judge(supervisor, solution, tests, &settings, &mut |_| Ok(()))
}

fn fill_in(session: &Session<'_>, submission: &Submission, judgement: &Judgement, mark: &mut Mark) {
    if let Some(fault) = &judgement.fault {
        give_up(fault, mark);
        return;
    }
    let Session { options, tests, .. } = session;
    let settings = options.settings(Some(submission.language));
    let language = judgement.language.unwrap_or(submission.language);
    mark.language = Some(language.name);
    mark.verdict = Some(judgement.verdict());
    mark.is_success = options.is_success(judgement);
    mark.reason = reason(judgement).unwrap_or_default();
    mark.report = Some(report::text_for_a_file(&settings, language, judgement));
    mark.note_on_time.clone_from(&judgement.note_on_time);
    mark.judged = Some(Judged {
        passed: judgement.passed(),
        tests: tests.iter().count(),
        time: judgement.tests.iter().map(|test| test.time).max(),
        memory: judgement.tests.iter().map(|test| test.memory).max(),
        hints: judgement.hints.iter().map(|hint| hint.code).collect(),
        json: json::report(judgement, &settings, Some(language), None),
    });
}

fn give_up(fault: &str, mark: &mut Mark) {
    mark.verdict = Some(Verdict::JudgeError);
    mark.reason = fault.to_owned();
    mark.report = Some(report::explanation_for_a_file(&Judgement::of_fault(fault)));
}

/// The first error of the build, or else what has gone wrong in the first test that failed.
fn reason(judgement: &Judgement) -> Option<String> {
    if let Some(errors) = &judgement.build_errors {
        return main_error(errors);
    }
    let mut parts = Vec::new();
    let mut tests = judgement.tests.iter();
    let test = match &judgement.finding {
        Some(finding) => {
            parts.push(finding.first_result.reason.as_str());
            tests.find(|test| test.name == finding.test.name)?
        }
        None => tests.find(|test| test.verdict == Verdict::JudgeError)?,
    };
    parts.extend(test.notes.iter().map(String::as_str));
    Some(format!("test {}: {}", test.name, parts.join("; ")))
}
