//! A student's folder, and the one program in it that gets the mark.
//!
//! **A folder that holds a right solution gets AC or JE, and never a failure.**
//!
//! Reading the files can only suggest a program, so the promise does not rest on that. It rests on
//! [`Work::check_failure`]: a failure stands only if no other file passes when it is run, the judge
//! has seen all the work, and it has had no choice in how to put the files together.
//!
//! ```text
//! list the files, and those that cannot be judged            listing
//! find which file uses which                                 uses
//! find the one attempt, and its starts                       attempt
//! put a start together with its parts                        arrange
//! if there are several starts, run each to choose one        trial
//! after a failure, look for a reason why it cannot stand     doubts
//! ```
//!
//! # Words
//!
//! | word    | meaning |
//! |---------|---------|
//! | sign    | The words of the answers, in a source file. |
//! | attempt | A file with the sign, and all the files that use it. |
//! | start   | A file where a run can begin. A test may be one too. |
//! | trial   | A run that shows how far a start gets. It gives no mark. |
//! | doubt   | A reason why a failure may be the judge's doing. It makes JE of that failure. |
//!
//! The promise is for a program that the judge's tools can build from source files alone. It does
//! not reach into hidden folders, those that tools make, or a document such as a PDF.

mod arrange;
mod attempt;
mod doubts;
mod listing;
mod trial;
mod uses;

use std::path::Path;

use arrange::Scope;
use dungeon_host::error::Error;
use listing::Listing;
pub use trial::Bench;
use trial::Progress;
use uses::Uses;

use super::Submission;

/// What one student has handed in. Each file is known by its place in the listing.
pub struct Work {
    listing: Listing,
    uses: Uses,
    /// Those of the one attempt. There is at least one.
    starts: Vec<usize>,
}

impl Work {
    /// Fails unless the folder has exactly one attempt, or else exactly one program.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let listing = Listing::read(folder)?;
        let uses = Uses::among(listing.studied());
        let starts = attempt::starts(listing.studied(), &uses)?;
        Ok(Self { listing, uses, starts })
    }

    /// The program to judge: a start that passes, or else the only one that reads its input.
    pub fn program(&self, bench: &Bench<'_>) -> Result<Submission, Error> {
        if let [only] = self.starts[..] {
            let submission = self.arrange(only, Scope::WholeFolder)?;
            if submission.with_wider_searches().is_empty() {
                return Ok(submission);
            }
            let (submission, _) = bench.try_out(submission, &self.listing)?;
            return Ok(submission);
        }
        let mut readers = Vec::new();
        let mut first_problem = None;
        for &start in &self.starts {
            match self.try_out(start, Scope::WholeFolder, bench) {
                Ok((submission, Progress::Passes)) => return Ok(submission),
                Ok((submission, Progress::ReadsInput)) => readers.push(submission),
                Ok((_, Progress::DoesNotBuild | Progress::IgnoresInput)) => {}
                // A start that has had no fair trial may be the right one.
                Ok((_, Progress::InDoubt(doubt))) => {
                    first_problem.get_or_insert(Error::Submission(doubt));
                }
                Err(error) => {
                    first_problem.get_or_insert(error);
                }
            }
        }
        match (first_problem, readers.len()) {
            (Some(problem), _) => Err(problem),
            (None, 1) => Ok(readers.remove(0)),
            (None, _) => Err(attempt::several(self.listing.studied(), &self.starts)),
        }
    }

    fn try_out(
        &self,
        start: usize,
        scope: Scope,
        bench: &Bench<'_>,
    ) -> Result<(Submission, Progress), Error> {
        bench.try_out(self.arrange(start, scope)?, &self.listing)
    }

    fn arrange(&self, start: usize, scope: Scope) -> Result<Submission, Error> {
        arrange::submission(&self.listing, start, self.uses.reached_from(start), scope)
    }
}
