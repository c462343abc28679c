//! What the user may have meant, when a word on the command line is no judge input.

use std::path::Path;

use clap::CommandFactory as _;
use clap::error::{ContextKind, ContextValue};

use super::Arguments;

pub fn instead_of(word: &Path) -> Option<String> {
    #[cfg(feature = "judge")]
    if dungeon_judge::source::Language::of(word).is_some() {
        let word = dungeon_host::terminal::escape::for_shell(word.as_ref());
        return Some(format!("to test a solution, type `dungeon judge {word}`"));
    }
    let is_a_file = word.extension().is_some() || word.exists();
    if is_a_file {
        return None;
    }
    let command = similar_command(word)?;
    Some(format!("did you mean the command `dungeon {command}`?"))
}

/// clap suggests a command only where the word cannot be a file, so it gets one with no files.
fn similar_command(word: &Path) -> Option<String> {
    let commands = Arguments::command().get_subcommands().cloned().collect::<Vec<_>>();
    let without_files = clap::Command::new("").no_binary_name(true).subcommands(commands);
    let error = without_files.try_get_matches_from([word]).err()?;
    match error.get(ContextKind::SuggestedSubcommand)? {
        ContextValue::Strings(names) => names.last().cloned(),
        _ => None,
    }
}
