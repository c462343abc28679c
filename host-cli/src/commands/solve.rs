//! `dungeon solve`: the judge's answers.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use dungeon_core::{Dungeon, Outcome, WideDungeon};
use dungeon_host::dungeon::read::Cases;
use dungeon_host::error::Error;

use super::advice;
use super::answer::{Answer, Format};
use super::files::{for_each_batch, open};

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
    let solved = for_each_batch(&options.files, |path| {
        let printed = match options.format {
            format @ Format { route: false, .. } => print_minutes(path, format, &mut out),
            format => print_answers(path, format, &mut out),
        };
        printed.map_err(|error| match (error, advice::instead_of(path)) {
            (Error::Failed(problem), Some(advice)) => Error::Failed(format!("{problem}; {advice}")),
            (error, _) => error,
        })
    });
    // The answers before an error are kept.
    match out.flush().map_err(Error::output) {
        Ok(()) | Err(Error::ClosedPipe) => solved,
        Err(error) => Err(error),
    }
}

fn print_minutes(path: &Path, format: Format, out: &mut impl Write) -> Result<(), Error> {
    let mut cases = Cases::<WideDungeon>::new(open(path)?);
    // For a tiny dungeon, formatting the answer would take as long as finding it.
    let usual = [Outcome::Trapped].into_iter().chain((1..32).map(Outcome::Escaped));
    let usual: Vec<String> = usual.map(|outcome| format!("{outcome}\n")).collect();
    let mut number = 0;
    while let Some(case) = cases.next_case(out)? {
        let (size, outcome) = case.size_and_outcome();
        number += 1;
        match usual.get(outcome.minutes().unwrap_or(0) as usize) {
            _ if format.json => Answer::without_route(number, size, outcome, format).write(out),
            Some(line) => out.write_all(line.as_bytes()),
            None => writeln!(out, "{outcome}"),
        }
        .map_err(Error::output)?;
    }
    Ok(())
}

/// Only the queue engine gives routes.
fn print_answers(path: &Path, format: Format, out: &mut impl Write) -> Result<(), Error> {
    let mut cases = Cases::<Dungeon>::new(open(path)?);
    while let Some((number, dungeon)) = cases.next_dungeon(out)? {
        Answer::find(number, dungeon, format).write(out).map_err(Error::output)?;
    }
    Ok(())
}
