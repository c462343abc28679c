//! From one row of a class to its mark.

use std::path::Path;

use dungeon_host::error::Error;
use dungeon_host::terminal::escape::name_of;
use dungeon_judge::Judgement;
use dungeon_judge::files::advice_on_archive;
use dungeon_judge::source::{Language, Submission, program_in};

use super::marks::Mark;
use super::report::{explanation_for_a_file, text_for_a_file};
use super::rows::Row;
use super::session::Session;
use super::{json, reports};

/// A solution that cannot be judged gets a mark that says so, and does not stop the others.
pub fn mark_one(session: &Session<'_>, row: &Row) -> Mark {
    if row.is_skipped {
        return Mark::skipped(&row.name, &why_it_is_no_source(row));
    }
    let is_folder = row.path.is_dir();
    let mut language = Language::of(&row.path).filter(|_| !is_folder);
    let mut program = language.map(|_| row.name.clone());
    let judged = submission_of(session, row, language).and_then(|submission| {
        if is_folder {
            language = Some(submission.language);
            program = Some(name_of(submission.program()));
        }
        judge(session, row, &submission)
    });
    let (mut mark, result) = judged.unwrap_or_else(|error| {
        let result = explanation_for_a_file(&Judgement::of_fault(error.message()));
        (Mark::failed(&row.name, language, error.message()), result)
    });
    if session.options.reports.is_some() {
        mark.report_text = Some(reports::text(row, program.as_deref(), &result));
    }
    mark.program = program;
    mark
}

/// `language` is that of the row's own file.
fn submission_of(
    session: &Session<'_>,
    row: &Row,
    language: Option<&'static Language>,
) -> Result<Submission, Error> {
    match language {
        Some(language) => session.submission(&row.path, language),
        None if !row.path.is_dir() => Err(Error::Failed(why_it_is_no_source(row))),
        None if session.options.by_folder => program_in(&row.path),
        None => Err(Error::Failed("this folder cannot be read".to_owned())),
    }
}

fn why_it_is_no_source(row: &Row) -> String {
    let advice = advice_on_archive(Path::new(&row.name));
    advice.unwrap_or_else(|| "this is no source file in a known language".to_owned())
}

/// Gives the mark, and the result in words.
fn judge(
    session: &Session<'_>,
    row: &Row,
    submission: &Submission,
) -> Result<(Mark, String), Error> {
    let Session { options, supervisor, tests, .. } = session;
    let settings = options.settings(Some(submission.language));
    let solution = session.solution(submission);
    let judgement = dungeon_judge::judge(supervisor, solution, tests, &settings, &mut |_| Ok(()))?;
    if let Some(fault) = judgement.fault {
        return Err(Error::Failed(fault));
    }
    let language = judgement.language.unwrap_or(submission.language);
    let json = json::report(&judgement, &settings, Some(language), None);
    let is_success = options.is_success(&judgement);
    let mark =
        Mark::judged(&row.name, language, &judgement, tests.iter().count(), is_success, json);
    Ok((mark, text_for_a_file(&settings, language, &judgement)))
}
