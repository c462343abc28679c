//! Refuses an output that would replace one of the run's inputs, a file of another kind, or a file
//! that cannot be kept as a backup.

use std::fs;
use std::path::Path;
use std::time::Duration;

use dungeon_host::draw::signature;
use dungeon_host::error::Error;
use dungeon_host::output::OldFile;
use dungeon_host::terminal::escape::name_of;
use same_file::Handle;

use super::files::STANDARD;
use super::replace::{LONGEST_WAIT, failure, when_it_is_free};

/// A file's kind shows in this many bytes. No larger input is ever saved.
const MOST_BYTES_READ: u64 = 64 << 20;

/// What a flag writes.
pub struct Kind {
    pub flag: &'static str,
    pub name: &'static str,
    pub is_of_kind: fn(&str) -> bool,
    /// Such content needs no backup.
    pub can_be_made_again: fn(&[u8]) -> bool,
    /// How long to wait for another run that has the file.
    pub patience: Duration,
}

pub const SVG: Kind = Kind {
    flag: "--svg",
    name: "an SVG picture",
    is_of_kind: |text| {
        // The first element counts. A declaration or a comment may come before it.
        let mut tags = text.split('<').skip(1).skip_while(|tag| tag.starts_with(['?', '!']));
        text.starts_with('<') && tags.next().is_some_and(|tag| tag.starts_with("svg"))
    },
    can_be_made_again: signature::is_own_picture,
    patience: LONGEST_WAIT,
};

impl Kind {
    /// Fails if `output` is one of `inputs`, under any name, or if what it holds would be lost.
    pub fn check<'a>(
        &self,
        output: &Path,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<(), Error> {
        let Some(written) = handle(output) else {
            // A file that we may write but not read could hold anything.
            let has_content =
                fs::metadata(output).is_ok_and(|file| file.is_file() && file.len() > 0);
            return if has_content {
                Err(self.refusal(output, "a file that cannot be read"))
            } else {
                Ok(())
            };
        };
        for input in inputs {
            let is_standard = input == Path::new(STANDARD);
            let read = if is_standard { Handle::stdin().ok() } else { handle(input) };
            if read.as_ref() == Some(&written) {
                let name = if is_standard { "on standard input".into() } else { name_of(input) };
                return Err(self.refusal(output, &format!("the file {name}")));
            }
        }
        if standard_stream(output).is_some() {
            return Ok(());
        }
        self.check_content(output)
    }

    fn check_content(&self, output: &Path) -> Result<(), Error> {
        let failed = |error| failure(output, error);
        let old = when_it_is_free(self.patience, || OldFile::open(output)).map_err(failed)?;
        let bytes = old.first_bytes(MOST_BYTES_READ).map_err(failed)?;
        if bytes.is_empty() || (self.can_be_made_again)(&bytes) {
            return Ok(());
        }
        let text = String::from_utf8_lossy(&bytes);
        if !(self.is_of_kind)(text.trim_start_matches('\u{feff}').trim_start()) {
            return Err(self.refusal(output, &format!("a file that is not {}", self.name)));
        }
        old.try_backup().map_err(|error| {
            self.refusal(output, &format!("a file of which no backup can be made ({error})"))
        })
    }

    fn refusal(&self, output: &Path, victim: &str) -> Error {
        let (flag, output) = (self.flag, name_of(output));
        Error::Usage(format!("{flag} {output} would overwrite {victim}; choose another name"))
    }
}

/// Only plain files are opened, because opening a named pipe would wait.
fn handle(path: &Path) -> Option<Handle> {
    fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Handle::from_path(path).ok()
}

/// Standard output or standard error, if that goes to the plain file at `path`.
pub fn standard_stream(path: &Path) -> Option<Handle> {
    let file = handle(path)?;
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == file)
}
