//! The shell command that shows a failure again.

use std::ffi::OsStr;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use dungeon_host::dungeon::map::batch_text;
use dungeon_host::dungeon::storage::JUDGE_SIDE;
use dungeon_host::output::private;
use dungeon_host::terminal::escape::for_shell;
use dungeon_judge::{Finding, Input};

use super::{Options, USUAL_SEED};

/// A longer input does not go into the command itself.
const MOST_BYTES_INLINE: usize = 120;
const MOST_BYTES_IN_JSON: usize = 2000;

/// `source` is the solution's file, and `saved` the file that holds the input already. If the
/// input has to be in a file and is in none, it is written to a new temporary one.
pub fn command(
    finding: &Finding,
    options: &Options,
    source: Option<&Path>,
    saved: Option<&Path>,
) -> Option<String> {
    let text = finding.shrunk_cases().map(batch_text);
    // The judge cleans a test's file again, but a program has to get the text that it failed on.
    let can_use_file = source.is_some() || matches!(finding.test.input, Input::File(_));
    let own_file = finding.test.file.as_deref().filter(|_| text.is_none() && can_use_file);
    let program = words(options.command.iter().map(AsRef::as_ref));
    let most_inline = if options.json { MOST_BYTES_IN_JSON } else { MOST_BYTES_INLINE };
    let file = match (saved.or(own_file), text) {
        (Some(file), _) => file.to_owned(),
        // Clean text has no character that means anything to `printf` or to the shell.
        (None, Some(text)) if source.is_none() && cfg!(unix) && text.len() <= most_inline => {
            return Some(format!("printf '{}' | {program}", text.replace('\n', r"\n")));
        }
        // A script that wants the file can ask for it with --save.
        _ if options.json => return None,
        _ => keep_in_a_file(finding)?,
    };
    let file = for_shell(file.as_os_str());
    let command = match source {
        Some(source) => judge_again(options, &file, source),
        // PowerShell has no `<`, and cmd takes a `/` for the start of an option.
        None if cfg!(windows) => {
            let (name, arguments) = options.command.split_first()?;
            let name = for_shell(name).replace('/', "\\");
            let arguments = words(arguments.iter().map(AsRef::as_ref));
            format!("type {} | {name} {arguments}", file.replace('/', "\\")).trim_end().to_owned()
        }
        None => format!("{program} < {file}"),
    };
    // No quoting keeps these as text in both cmd and PowerShell.
    (cfg!(unix) || !command.contains(['%', '$', '`'])).then_some(command)
}

fn judge_again(options: &Options, file: &str, source: &Path) -> String {
    let max_side = options.limit.max_side;
    let flags = [
        options.time_limit.map(|time| format!(" --time-limit {}", time.as_secs_f64())),
        options.memory_limit.map(|mib| format!(" --memory-limit {mib}")),
        options.exact.then(|| " --exact".to_owned()),
        options.strict.then(|| " --strict".to_owned()),
        (options.seed != USUAL_SEED).then(|| format!(" --seed {}", options.seed)),
        (max_side != JUDGE_SIDE).then(|| format!(" --max-side {max_side}")),
    ];
    let flags: String = flags.into_iter().flatten().collect();
    format!("dungeon judge{flags} --tests {file} {}", for_shell(source.as_os_str()))
}

fn words<'a>(words: impl Iterator<Item = &'a OsStr>) -> String {
    words.map(for_shell).collect::<Vec<_>>().join(" ")
}

fn keep_in_a_file(finding: &Finding) -> Option<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("failing-").suffix(".in").tempfile().ok()?;
    private::close_to_others(file.path()).ok()?;
    file.write_all(&finding.input().ok()?).ok()?;
    Some(file.keep().ok()?.1)
}
