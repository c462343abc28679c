//! Judges one solution, and explains its first failure.

mod again;
mod mistakes;
mod printer;

use std::io;
use std::path::Path;

use dungeon_host::dungeon::map::is_clean_letter;
use dungeon_host::dungeon::read::{Stream, read_batch};
use dungeon_host::error::Error;
use dungeon_host::output::{Kind, Output, USUAL_PATIENCE, is_standard};
use dungeon_host::terminal::escape::{for_shell, name_of};
use dungeon_judge::files::advice_on_archive;
use dungeon_judge::process::Program;
use dungeon_judge::source::{LANGUAGES, Language};
use dungeon_judge::{Event, Finding, Judgement, Settings, Solution, Verdict};
use printer::{Printer, Reader};

use super::session::Session;
use super::{Options, json, shared_output};
use crate::commands::exit::report;

const JUDGE_INPUT: Kind = Kind {
    flag: "--save",
    name: "judge input",
    is_of_kind: is_only_judge_input,
    can_be_made_again: |_| false,
    patience: USUAL_PATIENCE,
};

/// Says whether the source file, or else the program, is a success.
pub fn judge(session: &Session<'_>) -> Result<bool, Error> {
    match session.options.sources.first() {
        Some(path) => judge_source(session, path),
        None => judge_program(session),
    }
}

fn judge_source(session: &Session<'_>, path: &Path) -> Result<bool, Error> {
    let language = Language::of(path).ok_or_else(|| unknown_language(path))?;
    // The user has typed this name, so a file that cannot be read is a mistake in the command.
    let submission =
        session.submission(path, language).map_err(|error| Error::Usage(error.to_string()))?;
    judge_and_report(session, session.solution(&submission), &[path])
}

fn judge_program(session: &Session<'_>) -> Result<bool, Error> {
    let command = &session.options.command;
    mistakes::check_command(command)?;
    let program = Program::find(command, &session.tools.search_path)?;
    // An argument may be the solution's script.
    let mut files: Vec<&Path> = command.iter().map(Path::new).collect();
    files.push(&program.path);
    judge_and_report(session, Solution::Program(&program), &files)
}

/// `files` are those of the solution.
fn judge_and_report(
    session: &Session<'_>,
    solution: Solution<'_>,
    files: &[&Path],
) -> Result<bool, Error> {
    let options = session.options;
    let save_to = match &options.save {
        Some(path) => Some(Output::check(&JUDGE_INPUT, path, &session.inputs(files))?),
        None => None,
    };
    let language = solution.language();
    let settings = options.settings(language);
    let mut printer = Printer::begin(&settings, language, reader(options)?)?;
    let judgement = run_the_judge(session, solution, &settings, &mut printer)?;

    let again = judgement.finding.as_ref().and_then(|finding| {
        let saved = save_to.as_ref().and_then(|output| save(finding, output));
        again::command(finding, options, saved)
    });
    if options.json {
        json::print(&json::report(&judgement, &settings, language, again))?;
    } else {
        printer.end(&judgement, again)?;
    }
    Ok(options.is_success(&judgement))
}

fn reader(options: &Options) -> Result<Reader, Error> {
    let prints_input = options.save.as_deref().is_some_and(is_standard);
    match (options.json, prints_input) {
        (false, false) => Ok(Reader::StandardOutput),
        (false, true) => Ok(Reader::StandardError),
        (true, false) => Ok(Reader::Nobody),
        (true, true) => Err(shared_output("--save")),
    }
}

fn run_the_judge(
    session: &Session<'_>,
    solution: Solution<'_>,
    settings: &Settings,
    printer: &mut Printer,
) -> Result<Judgement, Error> {
    let command = &session.options.command;
    let is_program = matches!(solution, Solution::Program(_));
    let mut show = |event: Event<'_>| match event {
        Event::Failed { stderr } if is_program => mistakes::check_after_failure(command, stderr),
        event => printer.show(event),
    };
    let mut judgement =
        dungeon_judge::judge(&session.supervisor, solution, &session.tests, settings, &mut show)?;
    printer.erase_progress();
    if is_program && matches!(judgement.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit) {
        judgement.notes.extend(mistakes::limits_advice(command));
    }
    Ok(judgement)
}

/// Gives the file that holds the input now. The user gets the verdict even if there is none.
fn save<'a>(finding: &Finding, output: &'a Output) -> Option<&'a Path> {
    if let Err(error) = finding.input().and_then(|input| output.write(&input)) {
        report(&error);
        return None;
    }
    Some(output.path()).filter(|path| !is_standard(path))
}

/// The parser alone would also accept a source file with the sample in a comment.
fn is_only_judge_input(text: &str) -> bool {
    let is_allowed = |character: char| {
        let is_cell = u8::try_from(character).is_ok_and(is_clean_letter);
        is_cell || character.is_ascii_digit() || character.is_whitespace()
    };
    if !text.chars().all(is_allowed) {
        return false;
    }
    let stream = Stream::new("", io::Cursor::new(text.to_owned()));
    read_batch(stream).is_ok_and(|maps| !maps.is_empty())
}

fn unknown_language(path: &Path) -> Error {
    if let Some(advice) = advice_on_archive(path) {
        return Error::Usage(advice);
    }
    let name = name_of(path);
    let endings = LANGUAGES.each_ref().map(|language| language.endings[0]).join(", .");
    let word = for_shell(path.as_ref());
    Error::Usage(format!(
        "{name} does not end in .{endings}; for a program that is already built, type \
         `dungeon judge -- {word}`"
    ))
}
