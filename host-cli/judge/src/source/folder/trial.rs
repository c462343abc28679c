//! Runs a start, to see how far it gets.

use dungeon_host::error::Error;

use super::arrange::doubt_in;
use super::listing::Listing;
use crate::hints::dungeons::easy;
use crate::process::Supervisor;
use crate::runner::Runner;
use crate::source::{Build, Language, Source, Submission, Tools};
use crate::verdict::TestResult;
use crate::{Settings, Tests};

/// What a trial needs. These are the same as for the judgement that follows it.
pub struct Bench<'a> {
    pub supervisor: &'a Supervisor,
    pub tools: &'a Tools,
    pub tests: &'a Tests,
    pub settings: &'a dyn Fn(&Language) -> Settings,
}

/// Each of these is farther than the one before.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    /// It has failed, but perhaps only for the reason in this text.
    InDoubt(String),
    DoesNotBuild,
    IgnoresInput,
    ReadsInput,
    Passes,
}

impl Bench<'_> {
    /// Gives the submission back in the form in which it gets farthest.
    pub(super) fn try_out(
        &self,
        submission: Submission,
        listing: &Listing,
    ) -> Result<(Submission, Progress), Error> {
        let wider_ones = submission.with_wider_searches();
        let mut progress = self.progress_of(&submission, listing)?;
        let mut best = submission;
        for wider in wider_ones {
            if progress == Progress::Passes {
                break;
            }
            // If it does not build, the cause may be a header that it should never have found.
            let reached = self.progress_of(&wider, listing)?;
            if reached > progress && reached > Progress::DoesNotBuild {
                best = wider;
                progress = reached;
            }
        }
        Ok((best, progress))
    }

    fn progress_of(&self, submission: &Submission, listing: &Listing) -> Result<Progress, Error> {
        let Settings { limits, exact, .. } = (self.settings)(submission.language);
        let supervisor = self.supervisor;
        let (source, build) = Source::build(submission, limits, self.tools, supervisor)?;
        let (progress, messages) = match build {
            Build::Failed(failure) => (Progress::DoesNotBuild, failure.errors),
            Build::Done(built) => {
                let language = Some(source.language);
                let runner =
                    Runner { supervisor, program: &built.program, limits, exact, language };
                let Some(failure) = self.first_failure(&runner)? else {
                    return Ok(Progress::Passes);
                };
                let (_, has_read) = runner.run_through_pipe(&easy())?;
                let progress = if has_read { Progress::ReadsInput } else { Progress::IgnoresInput };
                (progress, String::from_utf8_lossy(&failure.stderr).into_owned())
            }
        };
        source.prove_the_tools()?;
        let doubt = doubt_in(&messages, submission, listing).or_else(|| source.doubt());
        Ok(doubt.map_or(progress, Progress::InDoubt))
    }

    fn first_failure(&self, runner: &Runner<'_>) -> Result<Option<TestResult>, Error> {
        for test in self.tests.iter().flatten() {
            let result = runner.run_for_verdict(test)?;
            if !result.is_accepted() {
                return Ok(Some(result));
            }
        }
        Ok(None)
    }
}
