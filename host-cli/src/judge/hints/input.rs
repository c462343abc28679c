//! Bugs in how a program goes through its input.

use std::io::{self, Read as _, Write as _};

use super::dungeons::easy;
use super::lab::{Lab, NoHint, exact_answer, require, some};
use crate::dungeon::map::{TERMINATOR, batch_text, sides};
use crate::error::Error;
use crate::judge::Verdict::{MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
use crate::judge::compare::lines;
use crate::judge::test::answers;
use crate::judge::{Input, Test};

/// The input goes through a pipe, in which all that the program has not read stays.
pub fn ignores_input(lab: &Lab<'_>) -> Result<String, NoHint> {
    let failing = lab.failing(&[WrongAnswer, RuntimeError, TimeLimit, OutputLimit])?;
    require(failing.maps.len() == 1 && failing.cells() <= 3)?;
    let no_pipe = |error| Error::of("cannot use a pipe", error);
    let ((mut reader, mut writer), text) =
        (io::pipe().map_err(no_pipe)?, batch_text(&failing.maps));
    writer.write_all(text.as_bytes()).map_err(no_pipe)?;
    drop(writer);
    let result = lab
        .runner
        .run_with(reader.try_clone().map_err(no_pipe)?.into(), &answers(&failing.maps))?;
    let mut unread = String::new();
    reader.read_to_string(&mut unread).map_err(no_pipe)?;
    require(unread == text)?;

    // A crash or a hang before the first read has many other causes. Ask for a sign of a file.
    let stderr = String::from_utf8_lossy(&result.stderr);
    let says_so = ["No such file", "FileNotFound", "NoSuchFile", "ENOENT"]
        .iter()
        .any(|words| stderr.contains(words));
    let opens_file = lab.source.is_some_and(|(source, _)| {
        ["fopen", "freopen", "ifstream"].iter().any(|word| source.contains(word))
    });
    require(matches!(result.verdict, WrongAnswer | OutputLimit) || says_so || opens_file)?;
    Ok("The program never reads standard input. If it opens a file, as with `freopen`, remove \
        that line or put it inside `#ifndef ONLINE_JUDGE`."
        .to_owned())
}

pub fn no_stop(lab: &Lab<'_>) -> Result<String, NoHint> {
    lab.failing(&[WrongAnswer, RuntimeError, TimeLimit, MemoryLimit, OutputLimit])?;
    let [first, _, _, second] = easy();
    let run = |input: String| {
        let test =
            Test::new("experiment", Input::Text(input), answers(std::slice::from_ref(&first)));
        lab.run_test(&lab.runner, &test)
    };
    let stopped = run(first.text() + TERMINATOR)?;
    let printed: Vec<_> = lines(&stopped.stdout, false).take(2).map(exact_answer).collect();
    // After a crash or a hang, the answer may still be in the program's buffer.
    let is_only_late = match printed[..] {
        [] => stopped.verdict != WrongAnswer,
        [answer] => answer == Some(first.outcome()) && stopped.verdict != WrongAnswer,
        [answer, extra, ..] => answer == Some(first.outcome()) && extra.is_some(),
    };
    require(is_only_late && !stopped.is_accepted())?;
    if !run(first.text())?.is_accepted() {
        let continued = run(first.text() + TERMINATOR + &second.text() + TERMINATOR)?;
        require(
            lines(&continued.stdout, false)
                .take(3)
                .any(|line| exact_answer(line) == Some(second.outcome())),
        )?;
    }
    Ok("The program does not stop at `0 0 0`: it takes that line for one more case. End the loop \
        when the header is all zeros."
        .to_owned())
}

pub fn leftover_state(lab: &Lab<'_>) -> Result<String, NoHint> {
    let failing = lab.failing(&[WrongAnswer, RuntimeError, TimeLimit, MemoryLimit])?;
    let (maps, result) = (&failing.maps, &failing.result);
    // A case that overflows an array may damage the next one, although everything is reset.
    let reaches_limit = maps.iter().any(|map| sides(map.size()).contains(&lab.max_side));
    require(!reaches_limit || lab.sanitizer_error.is_none())?;
    // Many slow cases also add up to a TLE, and a crash loses the answers in the buffer.
    let case = match result.verdict {
        WrongAnswer => {
            let mismatch = some(result.mismatch.as_ref())?;
            // A program that simply ends after one case has another bug.
            require(mismatch.expected.is_some() && mismatch.actual.is_some())?;
            failing.wrong_case()
        }
        RuntimeError => maps.len().saturating_sub(1),
        _ => require(failing.cells() <= 100).map(|()| maps.len().saturating_sub(1))?,
    };
    require(case > 0 && lab.is_right(&maps[case])? && lab.run(&maps[..case])?.is_accepted())?;
    require(!lab.run(&maps[..=case])?.is_accepted())?;
    let before =
        if case == 1 { "case 1".to_owned() } else { format!("the {case} cases before it") };
    Ok(format!(
        "Case {} is right alone and wrong after {before}. Something is not reset between cases: \
         check the queue and the visited array.",
        case + 1
    ))
}
