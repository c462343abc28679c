//! Judges one solution, and explains its first failure.

use std::io;
use std::path::Path;

use dungeon_host::dungeon::read::{Stream, read_batch};
use dungeon_host::error::Error;
use dungeon_host::terminal::escape::{for_shell, name_of};
use dungeon_judge::files::advice_on_archive;
use dungeon_judge::process::Program;
use dungeon_judge::source::{LANGUAGES, Language};
use dungeon_judge::{Event, Solution, Verdict};

use super::report::{Reader, Report};
use super::session::Session;
use super::{again, json, mistakes, shared_output};
use crate::commands::files::output_file;
use crate::commands::overwrite::Kind;
use crate::commands::{output, replace};

const JUDGE_INPUT: Kind = Kind {
    flag: "--save",
    name: "judge input",
    is_of_kind: |text| {
        // The parser alone would also accept a source file with the sample in a comment.
        let is_allowed = |c: char| c.is_ascii_digit() || c.is_whitespace() || "#.SE".contains(c);
        let batch = || read_batch(Stream::new("", io::Cursor::new(text.to_owned())));
        text.chars().all(is_allowed) && batch().is_ok_and(|maps| !maps.is_empty())
    },
    can_be_made_again: |_| false,
    patience: replace::LONGEST_WAIT,
};

/// Says whether the source file, or else the program, is a success.
pub fn judge(session: &Session<'_>) -> Result<bool, Error> {
    let options = session.options;
    let path = options.sources.first().map(|path| &**path);
    let (submission, program);
    let (solution, language, files) = if let Some(path) = path {
        let language = Language::of(path).ok_or_else(|| unknown_language(path))?;
        let read = session.submission(path, language);
        submission = read.map_err(|error| Error::Usage(error.message().to_owned()))?;
        (session.solution(&submission), Some(language), vec![path])
    } else {
        mistakes::better_command(&options.command)
            .map_or(Ok(()), |text| Err(Error::Usage(text)))?;
        program = Program::find(&options.command, &session.tools.search_path)?;
        // An argument may be the solution's script.
        let files = options.command.iter().map(Path::new).chain([&*program.path]).collect();
        (Solution::Program(&program), None, files)
    };
    let save_file = output_file(options.save.as_deref());
    if let Some(save) = save_file {
        session.check_output(&JUDGE_INPUT, save, &files)?;
    }
    let prints_input = options.save.is_some() && save_file.is_none();
    let reader = match (options.json, prints_input) {
        (false, false) => Reader::StandardOutput,
        (false, true) => Reader::StandardError,
        (true, false) => Reader::Nobody,
        (true, true) => return Err(shared_output("--save")),
    };

    let settings = options.settings(language);
    let mut report = Report::begin(&settings, language, reader)?;
    let mut show = |event: Event<'_>| match event {
        Event::Failed { stderr } if path.is_none() => {
            mistakes::check_after_failure(&options.command, stderr)
        }
        event => report.show(event),
    };
    let mut judgement =
        dungeon_judge::judge(&session.supervisor, solution, &session.tests, &settings, &mut show)?;
    show(Event::Working(""))?;
    if path.is_none() && matches!(judgement.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit) {
        judgement.notes.extend(mistakes::limits_advice(&options.command));
    }

    let finding = judgement.finding.as_ref();
    let saved = options.save.as_deref().zip(finding).and_then(|(path, finding)| {
        let written = finding
            .input()
            .and_then(|input| replace::write(path, &input, JUDGE_INPUT.can_be_made_again));
        // The user gets the verdict even if this file cannot be written.
        written.map(|()| path).map_err(output::report).ok()
    });
    let again =
        finding.and_then(|finding| again::command(finding, options, path, output_file(saved)));
    if options.json {
        json::print(&json::report(&judgement, &settings, language, again))?;
    } else {
        report.end(&judgement, again)?;
    }
    Ok(options.is_success(&judgement))
}

fn unknown_language(path: &Path) -> Error {
    let (name, word) = (name_of(path), for_shell(path.as_ref()));
    let endings = LANGUAGES.each_ref().map(|language| language.endings[0]).join(", .");
    let otherwise = format!("for a program that is already built, type `dungeon judge -- {word}`");
    Error::Usage(
        advice_on_archive(path)
            .unwrap_or(format!("{name} does not end in .{endings}; {otherwise}")),
    )
}
