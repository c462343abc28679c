//! The machine's tools, for all the solutions of a run. Each is found once, and proved once.
//!
//! A tool may fail for a cause of its own, such as a variable that it does not get. So no solution
//! is blamed until a program that is known to be right has passed the same steps.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use dungeon_host::error::Error;

use super::submission::File;
use super::tool::Tool;
use super::{Build, Language, Source, Submission, main_error};
use crate::lock::lock;
use crate::process::{Limits, Supervisor};
use crate::runner::Runner;
use crate::test::{Input, Test};

/// What the `right_program` of each language prints.
const RIGHT_OUTPUT: &[u8] = b"ok\n";
/// Its speed is not in question.
const TIME_FOR_THE_PROOF: Duration = Duration::from_secs(20);

pub struct Tools {
    /// The folders that the tools are looked for in.
    pub search_path: OsString,
    /// By the name of the language.
    found: Mutex<HashMap<&'static str, Tool>>,
    /// The name of the language, and whether the files were compiled one by one.
    proved: Mutex<HashSet<(&'static str, bool)>>,
}

impl Tools {
    pub fn new(search_path: OsString) -> Self {
        Self { search_path, found: Mutex::default(), proved: Mutex::default() }
    }

    pub(super) fn find(&self, language: &Language, supervisor: &Supervisor) -> Result<Tool, Error> {
        if let Some(tool) = lock(&self.found).get(language.name) {
            return Ok(tool.clone());
        }
        let tool = Tool::find(language, &self.search_path, supervisor)?;
        lock(&self.found).insert(language.name, tool.clone());
        Ok(tool)
    }
}

impl Source<'_> {
    /// Fails unless a right program builds and runs in the way in which this one was to.
    pub fn prove_the_tools(&self) -> Result<(), Error> {
        let steps = (self.language.name, self.is_built_in_parts());
        if lock(&self.tools.proved).contains(&steps) {
            return Ok(());
        }
        if let Some(cause) = self.failure_of_a_right_program()? {
            let name = self.language.name;
            let problem = format!("the tools for {name} fail on a right program too");
            return Err(Error::machine(problem, cause));
        }
        lock(&self.tools.proved).insert(steps);
        Ok(())
    }

    fn failure_of_a_right_program(&self) -> Result<Option<String>, Error> {
        let language = self.language;
        let file = |name: &str, text: &str| {
            let path = Path::new(name).with_extension(language.endings[0]);
            File { path, text: text.into(), is_built: true }
        };
        let mut files = vec![file("right", language.right_program)];
        if self.is_built_in_parts() {
            files.push(file("spare", "int spare(void) { return 0; }\n"));
        }
        let submission = Submission::new(language, files);
        let limits = Limits { time: TIME_FOR_THE_PROOF, ..language.limits() };
        let supervisor = self.supervisor;
        let (source, build) = Source::build(&submission, limits, self.tools, supervisor)?;
        let program = match build {
            Build::Done(built) => built.program,
            Build::Failed(failure) => {
                return Ok(Some(first_error(&failure.errors, "it does not build")));
            }
        };
        let runner = Runner {
            supervisor,
            program: &program,
            limits,
            exact: false,
            language: Some(language),
        };
        let test = Test::new("right", Input::Text(String::new()), RIGHT_OUTPUT.to_vec());
        let result = runner.run(&test)?;
        if result.is_accepted() {
            return Ok(None);
        }
        let stderr = source.copies.with_own_name(&String::from_utf8_lossy(&result.stderr));
        Ok(Some(first_error(&stderr, &result.reason)))
    }
}

fn first_error(messages: &str, otherwise: &str) -> String {
    main_error(messages.trim()).unwrap_or_else(|| otherwise.to_owned())
}
