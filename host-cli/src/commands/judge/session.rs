//! What every solution in one run of the command shares.

use std::env;
use std::path::Path;

use dungeon_host::error::Error;
use dungeon_host::output::Inputs;
use dungeon_host::terminal::tell;
use dungeon_judge::process::Supervisor;
use dungeon_judge::source::{Language, Submission, Tools};
use dungeon_judge::test_files::{self, TestFiles};
use dungeon_judge::{Solution, Tests, load_tests, suite};

use super::Options;

pub fn warn(warning: &str) {
    tell(&format!("warning: {warning}"));
}

pub struct Session<'a> {
    pub options: &'a Options,
    pub supervisor: Supervisor,
    pub tools: Tools,
    pub tests: Tests,
    test_files: Option<Vec<TestFiles>>,
}

impl<'a> Session<'a> {
    pub fn new(options: &'a Options) -> Result<Self, Error> {
        let test_files = match &options.tests {
            Some(tests) => Some(test_files::find(tests, warn)?),
            None => None,
        };
        let own_path =
            env::current_exe().map_err(|cause| Error::machine("cannot find dungeon", cause))?;
        let supervisor = Supervisor::new(own_path)?;
        let tools = Tools::new(env::var_os("PATH").unwrap_or_default());
        let max_side = options.limit.max_side;
        let tests = match &test_files {
            Some(files) => load_tests(files, max_side)?,
            None => Tests::new(suite::tests(options.seed, max_side).map(Ok)),
        };
        Ok(Self { options, supervisor, tools, tests, test_files })
    }

    /// The tests and the `solutions`, which no output may replace.
    pub fn inputs(&self, solutions: &[&Path]) -> Inputs {
        let tests = self.test_files.iter().flatten().flat_map(TestFiles::paths);
        Inputs::new(tests.chain(solutions.iter().copied()))
    }

    /// In a class, each file is built alone. A file that is named by itself gets its neighbours.
    pub fn submission(
        &self,
        file: &Path,
        language: &'static Language,
    ) -> Result<Submission, Error> {
        if self.options.sources == [file] {
            Submission::with_neighbours(file, language)
        } else {
            Submission::alone(file, language)
        }
    }

    pub fn solution<'b>(&'b self, submission: &'b Submission) -> Solution<'b> {
        Solution::Source { submission, tools: &self.tools }
    }
}
