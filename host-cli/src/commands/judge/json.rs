//! The judge's report for a script.

use std::io::{self, Write as _};

use dungeon_host::dungeon::map::batch_text;
use dungeon_host::error::Error;
use dungeon_host::terminal::escape::is_unsafe_to_show;
use dungeon_judge::source::Language;
use dungeon_judge::{Finding, Judgement, Settings, Shrunk, TestSummary, Verdict};
use serde_json::{Value, json};

pub fn print(report: &Value) -> Result<(), Error> {
    writeln!(io::stdout(), "{}", text(report)).map_err(Error::output)
}

/// JSON allows characters in a string that a terminal takes for commands. Here they are escaped.
pub fn text(value: &Value) -> String {
    let mut text = String::new();
    for character in value.to_string().chars() {
        if is_unsafe_to_show(character) {
            text += &format!("\\u{:04x}", u32::from(character));
        } else {
            text.push(character);
        }
    }
    text
}

pub fn report(
    judgement: &Judgement,
    settings: &Settings,
    language: Option<&Language>,
    command: Option<String>,
) -> Value {
    let hints = judgement.hints.iter().map(|hint| json!({ "code": hint.code, "text": hint.text }));
    let finding = judgement.finding.as_ref();
    let failure = finding.map(|finding| failure(finding, command, &judgement.stderr));
    json!({
        "verdict": judgement.verdict().code(),
        "seed": settings.seed,
        "language": judgement.language.or(language).map(|language| language.name),
        "limits": {
            "seconds": settings.limits.time.as_secs_f64(),
            "memory_bytes": settings.limits.memory,
        },
        "build_errors": judgement.build_errors,
        "tests": judgement.tests.iter().map(test).collect::<Vec<_>>(),
        "failure": failure,
        "hints": hints.collect::<Vec<_>>(),
        "notes": judgement.all_notes().collect::<Vec<_>>(),
    })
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

fn failure(finding: &Finding, command: Option<String>, stderr: &str) -> Value {
    let test = &finding.test;
    let result = finding.result();
    let text = |bytes: &Vec<u8>| String::from_utf8_lossy(bytes).into_owned();
    let mismatch = result.mismatch.as_ref().filter(|_| result.verdict == Verdict::WrongAnswer);
    json!({
        "test": test.name,
        "stresses": test.stresses,
        "reason": result.reason,
        "shrunk_input": finding.shrunk_cases().map(batch_text),
        "case": mismatch.map(|mismatch| mismatch.case),
        "expected": mismatch.and_then(|mismatch| mismatch.expected.as_ref().map(text)),
        "actual": mismatch.and_then(|mismatch| mismatch.actual.as_ref().map(text)),
        "near_miss": mismatch.is_some_and(|mismatch| mismatch.is_near_miss()),
        "stderr": stderr,
        "command": command,
        "repeats": !matches!(finding.shrunk, Shrunk::DoesNotRepeat),
    })
}
