//! Whether a failure may stand. This is what keeps the promise.

use std::collections::BTreeSet;
use std::path::Path;

use dungeon_host::error::Error;
use dungeon_host::terminal::escape::name_of;

use super::arrange::{self, Scope};
use super::listing::list;
use super::trial::{Bench, Progress};
use super::{Work, attempt};
use crate::source::Submission;
use crate::{Judgement, Verdict};

impl Work {
    /// Gives the reason for JE, if the `judgement` of the `program` is a failure that cannot stand.
    pub fn check_failure(
        &self,
        program: &Submission,
        judgement: &Judgement,
        bench: &Bench<'_>,
    ) -> Result<(), Error> {
        if matches!(judgement.verdict(), Verdict::Accepted | Verdict::JudgeError) {
            return Ok(());
        }
        let messages = judgement.build_errors.as_ref().unwrap_or(&judgement.stderr);
        let doubt = (judgement.doubt.clone())
            .or_else(|| arrange::doubt_in(messages, program, &self.listing))
            .or_else(|| self.listing.unseen_work())
            .or_else(|| self.doubt_from_its_parts(program, bench))
            .or_else(|| self.doubt_from_other_files(program, bench));
        match doubt {
            Some(doubt) => Err(Error::Submission(doubt)),
            None => Ok(()),
        }
    }

    /// An old exercise may be taken for a part, and hide the language's library, as `queue.py` does.
    /// So the program is tried without all its parts, and without each one that stands alone.
    fn doubt_from_its_parts(&self, program: &Submission, bench: &Bench<'_>) -> Option<String> {
        let files = self.listing.studied();
        let start = files.iter().position(|file| file.path == program.program())?;
        let reached = self.uses.reached_from(start).iter().copied();
        let parts: Vec<usize> =
            reached.filter(|&at| at != start && files[at].is_source()).collect();
        let stands_alone = |&&part: &&usize| self.uses.reached_from(part).len() == 1;
        let mut choices: BTreeSet<Vec<usize>> =
            parts.iter().filter(stands_alone).map(|&part| vec![part]).collect();
        choices.insert(parts);
        for left_out in choices.iter().filter(|choice| !choice.is_empty()) {
            let paths: Vec<&Path> = left_out.iter().map(|&part| &*files[part].path).collect();
            if let Ok((_, Progress::Passes)) = bench.try_out(program.without(&paths), &self.listing)
            {
                let name = name_of(program.program());
                let left_out = list(paths.into_iter());
                return Some(format!("{name} passes, but only without {left_out}"));
            }
        }
        None
    }

    /// A right solution may lack the sign, or begin its run in a way that its text does not show.
    fn doubt_from_other_files(&self, program: &Submission, bench: &Bench<'_>) -> Option<String> {
        for (other, file) in self.listing.studied().iter().enumerate() {
            if self.starts.contains(&other) || !(file.looks_like_a_start() || file.is_script()) {
                continue;
            }
            match self.try_out(other, Scope::OwnParts, bench) {
                Ok((_, Progress::Passes)) => {
                    let paths = [program.program(), &file.path];
                    return Some(attempt::several_paths(paths.into_iter()));
                }
                Ok((_, Progress::InDoubt(doubt))) if file.looks_like_a_start() => {
                    return Some(doubt);
                }
                // A generator in Python must not make JE of a class in C where Python is missing.
                _ => {}
            }
        }
        None
    }
}
