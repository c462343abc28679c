//! `dungeon solve`: the judge's answers.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use dungeon_core::{Dungeon, Outcome, WideDungeon};
use dungeon_host::dungeon::read::Cases;
use dungeon_host::error::Error;

use super::advice;
use super::answer::{Format, print_json};
use super::exit::{report_with_advice, unless_pipe_is_closed};
use super::files::{for_each_batch, open};

/// The lines for fewer minutes than this are formatted only once.
const USUAL_ANSWERS: u32 = 32;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    format: Format,
    /// Judge input; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<ExitCode, Error> {
    let mut out = BufWriter::with_capacity(64 * 1024, io::stdout().lock());
    let mut last_file = None;
    let solved = for_each_batch(&options.files, |path| {
        last_file = Some(path);
        solve(path, options.format, &mut out)
    });
    // The answers before an error are kept, and come before its message.
    unless_pipe_is_closed(out.flush().map_err(Error::output))?;
    Ok(solved.unwrap_or_else(|error| {
        let advice = last_file.and_then(advice::instead_of);
        report_with_advice(&error, advice.as_deref())
    }))
}

/// The wide engine is the faster one, but only the queue engine gives routes.
fn solve(path: &Path, format: Format, out: &mut impl Write) -> Result<(), Error> {
    if format.route {
        let mut cases = Cases::<Dungeon>::new(open(path)?);
        while let Some((number, dungeon)) = cases.next_dungeon(out)? {
            format.print(out, number, dungeon).map_err(Error::output)?;
        }
        return Ok(());
    }
    let mut cases = Cases::<WideDungeon>::new(open(path)?);
    let lines = AnswerLines::new();
    while let Some(case) = cases.next_case(out)? {
        let (size, outcome) = case.size_and_outcome();
        let printed = if format.json {
            print_json(out, cases.count(), size, outcome)
        } else {
            lines.print(out, outcome)
        };
        printed.map_err(Error::output)?;
    }
    Ok(())
}

/// For a tiny dungeon, to format the answer would take as long as to find it.
struct AnswerLines {
    /// No escape takes 0 minutes, so that place has the line for `Trapped`.
    by_minutes: Vec<String>,
}

impl AnswerLines {
    fn new() -> Self {
        let escapes = (1..USUAL_ANSWERS).map(Outcome::Escaped);
        let outcomes = [Outcome::Trapped].into_iter().chain(escapes);
        Self { by_minutes: outcomes.map(|outcome| format!("{outcome}\n")).collect() }
    }

    fn print(&self, out: &mut impl Write, outcome: Outcome) -> io::Result<()> {
        let minutes = outcome.minutes().unwrap_or(0);
        match self.by_minutes.get(minutes as usize) {
            Some(line) => out.write_all(line.as_bytes()),
            None => writeln!(out, "{outcome}"),
        }
    }
}
