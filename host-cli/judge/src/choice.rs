//! Which file of a student's folder is the program.
//!
//! A test, a scrap or a tool's file can look like a program, and no list of names knows them all.
//! So if there are several candidates, each is tried on the problem's sample.

use std::ffi::OsStr;
use std::path::Path;

use dungeon_host::error::Error;

use super::meaning::has_answer_words;
use super::process::Supervisor;
use super::source::{Candidate, Source, Submission, candidates, list};
use super::suite::sample;
use super::verdict::Runner;

/// How much a trial speaks for a candidate.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// It does not read its input, or it is a scrap.
    None,
    /// It reads its input, or it cannot be run, or it has the words of the answers.
    Some,
    /// It reads its input and prints answers, or it would without its bug.
    Full,
}

struct Trial {
    candidate: Candidate,
    evidence: Evidence,
    stdout: Vec<u8>,
}

/// Fails unless one candidate has more evidence than all the others.
pub fn program_in(
    folder: &Path,
    supervisor: &Supervisor,
    search_path: &OsStr,
) -> Result<Submission, Error> {
    let mut candidates = candidates(folder)?;
    if candidates.len() == 1 {
        return Ok(candidates.remove(0).submission);
    }
    let mut trials = Vec::new();
    for candidate in candidates {
        let (evidence, stdout) = match try_out(&candidate, supervisor, search_path) {
            // The tool of its language is missing. That matters only if this is the program.
            Err(Error::Usage(_)) => (Evidence::Some, Vec::new()),
            tried => tried?,
        };
        trials.push(Trial { candidate, evidence, stdout });
    }
    let most = trials.iter().map(|trial| trial.evidence).max();
    trials.retain(|trial| Some(trial.evidence) == most);

    let is_chosen = |trial: &Trial| match trial.evidence {
        // A test that imports the program also runs it.
        Evidence::Full => !trials.iter().any(|other| trial.only_runs(other)),
        _ => trials.len() == 1 || trial.candidate.looks_like_a_program,
    };
    let chosen: Vec<usize> = (0..trials.len()).filter(|&index| is_chosen(&trials[index])).collect();
    if let [only] = chosen[..] {
        return Ok(trials.swap_remove(only).candidate.submission);
    }
    let names = list(trials.iter().map(|trial| trial.candidate.path()));
    Err(Error::Failed(format!("each of these files may be the program: {names}")))
}

impl Trial {
    fn only_runs(&self, other: &Self) -> bool {
        self.candidate.uses(&other.candidate) && self.stdout == other.stdout
    }
}

fn try_out(
    candidate: &Candidate,
    supervisor: &Supervisor,
    search_path: &OsStr,
) -> Result<(Evidence, Vec<u8>), Error> {
    let (language, limits) =
        (candidate.submission.language, candidate.submission.language.limits());
    let with_a_bug = if candidate.is_scrap {
        Evidence::None
    } else if candidate.has_both_answers {
        Evidence::Full
    } else {
        Evidence::Some
    };
    let (_source, outcome) = Source::build(&candidate.submission, limits, search_path, supervisor)?;
    let built = match outcome {
        Ok(built) => built,
        // A test may have the answers too, but it also needs a library that we do not have.
        Err(failure) if failure.lacks_a_library() => {
            return Ok((with_a_bug.min(Evidence::Some), Vec::new()));
        }
        Err(_) => return Ok((with_a_bug, Vec::new())),
    };
    let program = &built.program;
    let runner = Runner { supervisor, program, limits, exact: false, language: Some(language) };
    let (result, has_read) = runner.run_through_pipe(&sample())?;
    let evidence = if !has_read {
        // A program that opens a file by mistake still has the words.
        let may_be = candidate.looks_like_a_program && with_a_bug == Evidence::Full;
        if may_be { Evidence::Some } else { Evidence::None }
    } else if has_answer_words(&result.stdout) {
        Evidence::Full
    } else {
        with_a_bug
    };
    Ok((evidence, result.stdout))
}
