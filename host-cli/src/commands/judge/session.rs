//! What every solution in one run of the command shares.

use std::env;
use std::path::Path;

use dungeon_host::error::Error;
use dungeon_judge::folder::{self, TestFiles};
use dungeon_judge::process::Supervisor;
use dungeon_judge::source::{Language, Submission, Tools};
use dungeon_judge::{Solution, Tests, load_tests, suite};

use super::Options;
use crate::commands::output::tell;
use crate::commands::overwrite::Kind;

pub struct Session<'a> {
    pub options: &'a Options,
    pub supervisor: Supervisor,
    pub tools: Tools,
    pub tests: Tests,
    test_files: Option<Vec<TestFiles>>,
}

impl<'a> Session<'a> {
    pub fn new(options: &'a Options) -> Result<Self, Error> {
        let warn = |warning: String| tell(&format!("warning: {warning}"));
        let test_files =
            options.tests.as_deref().map(|tests| folder::find(tests, warn)).transpose()?;
        let own_path =
            env::current_exe().map_err(|error| Error::of("cannot find dungeon", error))?;
        let supervisor = Supervisor::new(own_path)?;
        let tools = Tools::new(env::var_os("PATH").unwrap_or_default());
        let max_side = options.limit.max_side;
        let tests = match &test_files {
            Some(files) => load_tests(files, max_side)?,
            None => Tests::new(suite::tests(options.seed, max_side).map(Ok)),
        };
        Ok(Self { options, supervisor, tools, tests, test_files })
    }

    /// Fails if writing `output` would destroy a test, one of `solutions`, or another kind of file.
    pub fn check_output(
        &self,
        kind: &Kind,
        output: &Path,
        solutions: &[&Path],
    ) -> Result<(), Error> {
        let tests = self.test_files.iter().flatten().flat_map(TestFiles::paths);
        kind.check(output, tests.chain(solutions.iter().copied()))
    }

    /// In a class, each file is built alone. A file that is named by itself gets its neighbours.
    pub fn submission(
        &self,
        file: &Path,
        language: &'static Language,
    ) -> Result<Submission, Error> {
        let is_named_alone = self.options.sources == [file];
        let read = if is_named_alone { Submission::with_neighbours } else { Submission::alone };
        read(file, language)
    }

    pub fn solution<'b>(&'b self, submission: &'b Submission) -> Solution<'b> {
        Solution::Source { submission, tools: &self.tools }
    }
}
