//! The result of one row.

use std::time::Duration;

use dungeon_judge::Verdict;
use serde_json::{Value, json};

#[derive(Default)]
pub struct Mark {
    /// The name of the row.
    pub file: String,
    /// The file that was judged: its path in the student's folder, or else the row's own name.
    pub program: Option<String>,
    pub language: Option<&'static str>,
    /// `None` if the row is skipped.
    pub verdict: Option<Verdict>,
    /// A row that is skipped does not count as a failure.
    pub is_success: bool,
    /// One line that says why the verdict is not AC.
    pub reason: String,
    /// The report in words. A row that is skipped has none.
    pub report: Option<String>,
    /// It is in no file, because another run may not have it.
    pub note_on_time: Option<String>,
    pub judged: Option<Judged>,
}

/// What only a solution has that the judge could work on.
pub struct Judged {
    pub passed: usize,
    pub tests: usize,
    /// The most that any test took, if one has run.
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub hints: Vec<&'static str>,
    pub json: Value,
}

impl Mark {
    pub fn verdict_code(&self) -> &'static str {
        self.verdict.map_or("skipped", Verdict::code)
    }

    pub fn could_not_be_judged(&self) -> bool {
        self.verdict.is_some() && self.judged.is_none()
    }

    pub fn json(&self) -> Value {
        let mut json = match &self.judged {
            Some(judged) => judged.json.clone(),
            None => {
                json!({ "language": self.language, "verdict": self.verdict_code(), "hints": [] })
            }
        };
        if self.could_not_be_judged() {
            json["notes"] = json!([self.reason]);
        }
        json["file"] = json!(self.file);
        json["reason"] = json!(self.reason);
        json["program"] = json!(self.program);
        json
    }
}
