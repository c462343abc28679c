//! `dungeon solve`: the judge's answers.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use dungeon_cli::engine::HAS_ENDS;
use dungeon_core::{Dungeon, Outcome, WideDungeon};

use crate::answer::{Answer, Format};
use crate::failure::Failure;
use crate::input::{Case, Cases, paths};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    format: Format,
    /// Judge input; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(64 * 1024, io::stdout().lock());
    let solved = paths(&options.files).try_for_each(|path| {
        match options.format {
            Format { route: false, json: false } => print_minutes(path, &mut out),
            format => print_answers(path, format, &mut out),
        }?;
        // Opening the next file may wait too, if it is a named pipe.
        out.flush().map_err(Failure::output)
    });
    // The answers before an error are kept.
    out.flush().map_err(Failure::output).and(solved)
}

fn print_minutes(path: &Path, out: &mut impl Write) -> Result<(), Failure> {
    let mut cases = Cases::<WideDungeon>::open(path)?;
    // For a tiny dungeon, formatting the answer would take as long as finding it.
    let usual = [Outcome::Trapped].into_iter().chain((1..32).map(Outcome::Escaped));
    let usual: Vec<String> = usual.map(|outcome| format!("{outcome}\n")).collect();
    while let Some(case) = cases.next_case(out)? {
        let outcome = match case {
            Case::Small(wide) => wide.solve(),
            Case::Large(large) => large.solve(),
        }
        .expect(HAS_ENDS);
        match usual.get(outcome.minutes().unwrap_or(0) as usize) {
            Some(line) => out.write_all(line.as_bytes()),
            None => writeln!(out, "{outcome}"),
        }
        .map_err(Failure::output)?;
    }
    Ok(())
}

fn print_answers(path: &Path, format: Format, out: &mut impl Write) -> Result<(), Failure> {
    let mut cases = Cases::<Dungeon>::open(path)?;
    while let Some((number, engine)) = cases.next_engine(out)? {
        Answer::find(number, engine, format).write(out).map_err(Failure::output)?;
    }
    Ok(())
}
