//! The shell command that shows a failure again.

use std::ffi::OsString;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use dungeon_host::dungeon::map::batch_text;
use dungeon_host::dungeon::storage::JUDGE_SIDE;
use dungeon_host::output::private;
use dungeon_host::terminal::escape::for_shell;
use dungeon_judge::{Finding, Input};

use crate::commands::judge::{Options, USUAL_SEED};

/// A longer input does not go into the command itself.
const MOST_BYTES_INLINE: usize = 120;
const MOST_BYTES_IN_JSON: usize = 2000;

/// `saved` is the file that holds the input already. If the input has to be in a file and is in
/// none, it is written to a new temporary one.
pub fn command(finding: &Finding, options: &Options, saved: Option<&Path>) -> Option<String> {
    if let Some(file) = saved.or(own_file(finding, options)) {
        return with_file(options, file);
    }
    if let Some(command) = with_inline_input(finding, options) {
        return Some(command);
    }
    // A script that wants the file can ask for it with --save.
    if options.json {
        return None;
    }
    with_file(options, &keep_in_a_file(finding)?)
}

/// The test's own file, if there is no smaller input.
fn own_file<'a>(finding: &'a Finding, options: &Options) -> Option<&'a Path> {
    // The judge cleans a test's file again, but a program has to get the text that it failed on.
    let will_be_the_same =
        !options.sources.is_empty() || matches!(finding.test.input, Input::File(_));
    let is_shrunk = finding.shrunk_cases().is_some();
    finding.test.file.as_deref().filter(|_| will_be_the_same && !is_shrunk)
}

fn with_inline_input(finding: &Finding, options: &Options) -> Option<String> {
    let text = batch_text(finding.shrunk_cases()?);
    let most_bytes = if options.json { MOST_BYTES_IN_JSON } else { MOST_BYTES_INLINE };
    if !cfg!(unix) || !options.sources.is_empty() || text.len() > most_bytes {
        return None;
    }
    // Clean text has no character that means anything to `printf` or to the shell.
    Some(format!("printf '{}' | {}", text.replace('\n', r"\n"), words(&options.command)))
}

fn with_file(options: &Options, file: &Path) -> Option<String> {
    let file = for_shell(file.as_os_str());
    let command = match options.sources.first() {
        Some(source) => judge_again(options, &file, source),
        None if cfg!(windows) => pipe_on_windows(&file, &options.command)?,
        None => format!("{} < {file}", words(&options.command)),
    };
    // No quoting keeps these as text in both cmd and PowerShell.
    let is_unsafe = cfg!(windows) && command.contains(['%', '$', '`']);
    (!is_unsafe).then_some(command)
}

/// PowerShell has no `<`, and cmd takes a `/` for the start of an option.
fn pipe_on_windows(file: &str, command: &[OsString]) -> Option<String> {
    let (name, arguments) = command.split_first()?;
    let name = for_shell(name).replace('/', "\\");
    let file = file.replace('/', "\\");
    Some(format!("type {file} | {name} {}", words(arguments)).trim_end().to_owned())
}

fn judge_again(options: &Options, file: &str, source: &Path) -> String {
    let mut command = "dungeon judge".to_owned();
    if let Some(time) = options.time_limit {
        command += &format!(" --time-limit {}", time.as_secs_f64());
    }
    if let Some(mib) = options.memory_limit {
        command += &format!(" --memory-limit {mib}");
    }
    if options.exact {
        command += " --exact";
    }
    if options.strict {
        command += " --strict";
    }
    if options.seed != USUAL_SEED {
        command += &format!(" --seed {}", options.seed);
    }
    if options.limit.max_side != JUDGE_SIDE {
        command += &format!(" --max-side {}", options.limit.max_side);
    }
    format!("{command} --tests {file} {}", for_shell(source.as_os_str()))
}

fn words(words: &[OsString]) -> String {
    words.iter().map(|word| for_shell(word)).collect::<Vec<_>>().join(" ")
}

fn keep_in_a_file(finding: &Finding) -> Option<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("failing-").suffix(".in").tempfile().ok()?;
    private::close_to_others(file.path()).ok()?;
    file.write_all(&finding.input().ok()?).ok()?;
    let (_, path) = file.keep().ok()?;
    Some(path)
}
