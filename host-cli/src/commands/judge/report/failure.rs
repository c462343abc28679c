//! The parts of a report that show a failure: what went wrong, and the smallest input for it.

use dungeon_host::draw::text::{self, Screen};
use dungeon_host::dungeon::map::{Map, batch_text};
use dungeon_judge::source::Phrases;
use dungeon_judge::{Finding, Shrunk, Verdict, shown};

use super::{paragraph, quoted_lines};

/// A longer input would not fit on the screen.
pub const MOST_INPUT_LINES: usize = 14;
const MOST_STDERR_LINES: usize = 4;
const INDENT: &str = "  ";
/// The columns between an input and its picture.
const GAP: usize = 4;

const DOES_NOT_REPEAT: &str = "The failure did not happen again on the same input. Look for a \
    variable that has no first value, an index out of bounds, or a time that is near the limit.";
const NOT_ON_CLEAN_INPUT: &str =
    "The failure did not happen again on clean input with dungeon's own answers.";

pub fn what_went_wrong(finding: &Finding, stderr: &str) -> String {
    let result = finding.result();
    let mut lines = vec![format!("What went wrong: {}.", result.reason)];
    if result.verdict == Verdict::WrongAnswer
        && let Some(mismatch) = &result.mismatch
    {
        lines.push(format!("  expected {}", shown(&mismatch.expected)));
        lines.push(format!("  actual   {}", shown(&mismatch.actual)));
    }
    let stderr_may_explain = result.verdict == Verdict::RuntimeError || result.has_traceback();
    if stderr_may_explain && !stderr.trim().is_empty() {
        lines.push(last_useful_lines(stderr));
    }
    lines.join("\n")
}

/// Some runtimes print the message first, and then the calls inside their own libraries.
fn last_useful_lines(stderr: &str) -> String {
    let is_useful = |line: &&str| {
        let is_in_the_runtime = Phrases::are_in(line, |phrases| phrases.in_the_runtime);
        !line.trim().is_empty() && !is_in_the_runtime
    };
    let useful: Vec<&str> = stderr.lines().filter(is_useful).collect();
    let first = useful.len().saturating_sub(MOST_STDERR_LINES);
    quoted_lines(useful[first..].iter().copied(), "  stderr: ")
}

pub fn smallest_input(finding: &Finding, width: usize) -> String {
    let failing = match &finding.shrunk {
        Shrunk::To(failing) => failing,
        Shrunk::DoesNotRepeat => return paragraph("Note", DOES_NOT_REPEAT, width),
        Shrunk::NotOnCleanInput => return paragraph("Note", NOT_ON_CLEAN_INPUT, width),
    };
    let cases = failing.maps.len();
    let cells = failing.cells();
    let title = format!("The smallest input found has {cases} case(s) and {cells} cells");
    let input = batch_text(&failing.maps);
    let index = failing.wrong_case();
    match failing.maps.get(index) {
        Some(map) if input.lines().count() <= MOST_INPUT_LINES => {
            format!("{title}:\n{}", beside_its_picture(&input, index as u64 + 1, map, width))
        }
        _ => format!("{title}."),
    }
}

/// The input on the left, and the picture of one of its cases on the right.
fn beside_its_picture(input: &str, case: u64, map: &Map, width: usize) -> String {
    let left_width = input.lines().map(str::len).max().unwrap_or(0) + GAP;
    let screen =
        Screen { width: width.saturating_sub(INDENT.len() + left_width), has_colour: true };
    let picture = map.with_dungeon(|dungeon| text::draw(case, dungeon, screen));

    let left: Vec<&str> = input.lines().collect();
    let right: Vec<&str> = picture.lines().collect();
    let line = |index: usize| {
        let left = left.get(index).unwrap_or(&"");
        let right = right.get(index).unwrap_or(&"");
        format!("{INDENT}{left:left_width$}{right}").trim_end().to_owned()
    };
    (0..left.len().max(right.len())).map(line).collect::<Vec<_>>().join("\n")
}
