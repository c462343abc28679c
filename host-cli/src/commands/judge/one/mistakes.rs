//! Commands that cannot be what the user means. No dungeon must be blamed for these.

use std::ffi::OsString;
use std::path::Path;

use dungeon_host::error::Error;
use dungeon_host::terminal::escape::for_shell;
use dungeon_judge::source::{LANGUAGES, Language, Phrases};

/// Fails if `dungeon judge -- COMMAND` cannot work, and says what to type instead.
pub fn check_command(command: &[OsString]) -> Result<(), Error> {
    let first = &command[0];
    if is_source(first) {
        return check_that_it_can_run(first);
    }
    let Some(language) = language_of_tool(command) else { return Ok(()) };
    let first_file = command[1..].iter().find(|word| !word.as_encoded_bytes().starts_with(b"-"));
    let Some(file) = first_file.filter(|file| is_source(file)) else { return Ok(()) };
    if !language.has_runtime() || Path::new(first).ends_with("javac") {
        return Err(advise_to_judge(file, &format!("{} only compiles", first.display())));
    }
    if !Path::new(file).exists() {
        let advice = "check its name, and type `dungeon judge FILE`";
        return Err(Error::Usage(format!("there is no file {}; {advice}", file.display())));
    }
    Ok(())
}

/// A script or a built program may have the name of a source file too.
fn check_that_it_can_run(file: &OsString) -> Result<(), Error> {
    let is_plain_text = |bytes: Vec<u8>| !bytes.starts_with(b"#!") && !bytes.contains(&0);
    if let Ok(path) = which::which(file)
        && !std::fs::read(path).is_ok_and(is_plain_text)
    {
        return Ok(());
    }
    Err(advise_to_judge(file, &format!("{} is a source file, not a program", file.display())))
}

fn advise_to_judge(file: &OsString, problem: &str) -> Error {
    Error::Usage(format!("{problem}; type `dungeon judge {}`", for_shell(file)))
}

fn is_source(word: &OsString) -> bool {
    Language::of(Path::new(word)).is_some()
}

/// The language whose compiler or runtime `command` starts.
fn language_of_tool(command: &[OsString]) -> Option<&'static Language> {
    let name = Path::new(&command[0]).file_name()?.to_str()?.trim_end_matches(".exe");
    let is_in_version = |character: char| character.is_ascii_digit() || character == '.';
    let name = name.trim_end_matches(is_in_version);
    let is_its = |language: &&Language| {
        language.tools.contains(&name) || language.run.split(' ').next() == Some(name)
    };
    LANGUAGES.iter().find(is_its)
}

/// Fails if `stderr` shows that the runtime is not installed, or has not found the solution.
pub fn check_after_failure(command: &[OsString], stderr: &[u8]) -> Result<(), Error> {
    let Some(language) = language_of_tool(command) else { return Ok(()) };
    let stderr = String::from_utf8_lossy(stderr);
    let line_with = |chosen| stderr.lines().find(|line| Phrases::are_in(line, chosen));
    let did_not_start = |line: &str, advice: &str| {
        Error::Usage(format!("the solution did not start ({line}); {advice}"))
    };
    if let Some(line) = line_with(|phrases| phrases.missing_program) {
        return Err(did_not_start(line, "type `dungeon judge FILE` with its source file"));
    }
    if let Some(line) = line_with(|phrases| phrases.not_installed) {
        return Err(did_not_start(line, &format!("install {}", language.package)));
    }
    Ok(())
}

/// Advice for a `command` that has exceeded its time or its memory.
pub fn limits_advice(command: &[OsString]) -> Option<String> {
    let name = language_of_tool(command).filter(|language| language.has_runtime())?.name;
    Some(format!(
        "{name} needs more time and memory than C. To get limits that are fair for it, give the \
         source file instead: dungeon judge FILE"
    ))
}
