//! The judge's report for a script.

use std::io::{self, Write as _};

use dungeon_cli::error::Error;
use dungeon_cli::judge::{Finding, Judgement, TestSummary, Verdict};
use serde_json::{Value, json};

pub fn print(judgement: &Judgement, seed: u64, command: Option<String>) -> Result<(), Error> {
    let report = json!({
        "verdict": judgement.verdict().code(),
        "seed": seed,
        "tests": judgement.tests.iter().map(test).collect::<Vec<_>>(),
        "failure": judgement.finding.as_ref().map(|finding| failure(finding, command)),
    });
    writeln!(io::stdout(), "{report}").map_err(Error::output)
}

fn test(test: &TestSummary) -> Value {
    json!({
        "name": test.name,
        "verdict": test.verdict.code(),
        "seconds": test.time.as_secs_f64(),
        "memory_bytes": test.memory,
        "notes": test.notes,
    })
}

fn failure(finding: &Finding, command: Option<String>) -> Value {
    let Finding { test, result, input, shrunk } = finding;
    let text = |bytes: &Vec<u8>| String::from_utf8_lossy(bytes).into_owned();
    let mismatch = result.mismatch.as_ref().filter(|_| result.verdict == Verdict::WrongAnswer);
    json!({
        "test": test.name,
        "stresses": test.stresses,
        "reason": result.reason,
        "shrunk_input": shrunk.is_some().then(|| text(input)),
        "case": mismatch.map(|mismatch| mismatch.case),
        "expected": mismatch.and_then(|mismatch| mismatch.expected.as_ref().map(text)),
        "actual": mismatch.and_then(|mismatch| mismatch.actual.as_ref().map(text)),
        "near_miss": mismatch.is_some_and(|mismatch| mismatch.is_near_miss()),
        "stderr": text(&result.stderr),
        "command": command,
    })
}
