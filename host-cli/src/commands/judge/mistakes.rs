//! Commands that cannot be what the user means. No dungeon must be blamed for these.

use std::ffi::OsString;
use std::path::Path;

use dungeon_host::error::Error;
use dungeon_host::terminal::escape::for_shell;
use dungeon_judge::source::{LANGUAGES, Language};

/// The language whose compiler or runtime `command` starts.
fn language_of_tool(command: &[OsString]) -> Option<&'static Language> {
    let name = Path::new(&command[0]).file_name()?.to_str()?.trim_end_matches(".exe");
    let name =
        name.trim_end_matches(|character: char| character.is_ascii_digit() || character == '.');
    let is_its = |language: &&Language| {
        language.tools.contains(&name) || language.run.split(' ').next() == Some(name)
    };
    LANGUAGES.iter().find(is_its)
}

/// What to type instead of `dungeon judge -- COMMAND`, if that cannot work.
pub fn better_command(command: &[OsString]) -> Option<String> {
    let is_source = |word: &&OsString| Language::of(Path::new(word)).is_some();
    let as_source = |file: &OsString| format!("type `dungeon judge {}`", for_shell(file));
    if let Some(file) = command.first().filter(is_source) {
        // A script or a built program may have such a name too.
        let is_plain_text = |bytes: Vec<u8>| !bytes.starts_with(b"#!") && !bytes.contains(&0);
        let can_run =
            which::which(file).is_ok_and(|path| !std::fs::read(path).is_ok_and(is_plain_text));
        let message =
            format!("{} is a source file, not a program; {}", file.display(), as_source(file));
        return (!can_run).then_some(message);
    }
    let language = language_of_tool(command)?;
    let file = command[1..]
        .iter()
        .find(|word| !word.as_encoded_bytes().starts_with(b"-"))
        .filter(is_source)?;
    if !language.has_runtime() || Path::new(&command[0]).ends_with("javac") {
        return Some(format!("{} only compiles; {}", command[0].display(), as_source(file)));
    }
    let message = "check its name, and type `dungeon judge FILE`";
    (!Path::new(file).exists()).then(|| format!("there is no file {}; {message}", file.display()))
}

/// Fails if `stderr` shows that the runtime is not installed, or has not found the solution.
pub fn check_after_failure(command: &[OsString], stderr: &[u8]) -> Result<(), Error> {
    const NOT_FOUND: [&str; 3] =
        ["Could not find or load main class", "Unable to access jarfile", ": can't open file"];
    // Windows and macOS have commands that only say this.
    const NOT_INSTALLED: [&str; 3] = [
        "Python was not found",
        "Unable to locate a Java Runtime",
        "No developer tools were found",
    ];
    let Some(language) = language_of_tool(command) else { return Ok(()) };
    let stderr = String::from_utf8_lossy(stderr);
    for (signs, advice) in [
        (NOT_FOUND, "type `dungeon judge FILE` with its source file".to_owned()),
        (NOT_INSTALLED, format!("install {}", language.package)),
    ] {
        if let Some(line) = stderr.lines().find(|line| signs.iter().any(|sign| line.contains(sign)))
        {
            return Err(Error::Usage(format!("the solution did not start ({line}); {advice}")));
        }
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
