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
    // clap suggests a command only where the word cannot be a file, so it gets one with no files.
    let commands = Arguments::command().get_subcommands().cloned().collect::<Vec<_>>();
    let without_files = clap::Command::new("").no_binary_name(true).subcommands(commands);
    let may_be_command = word.extension().is_none() && !word.exists();
    let error = without_files.try_get_matches_from([word]).err().filter(|_| may_be_command)?;
    let ContextValue::Strings(names) = error.get(ContextKind::SuggestedSubcommand)? else {
        return None;
    };
    Some(format!("did you mean the command `dungeon {}`?", names.last()?))
}
