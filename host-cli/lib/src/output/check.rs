//! Refuses an output that would destroy something.

use std::fs;

use super::locked::OldFile;
use super::{Inputs, Output, is_standard, own_output_at, plain_file_at};
use crate::error::Error;
use crate::terminal::escape::name_of;

/// A file's kind shows in this many bytes. No larger input is ever saved.
const MOST_BYTES_READ: u64 = 64 << 20;

impl Output {
    pub(super) fn check_that_nothing_is_lost(&self, inputs: &Inputs) -> Result<(), Error> {
        let Some(file) = plain_file_at(&self.path) else {
            return self.check_file_that_cannot_be_read();
        };
        if let Some(input) = inputs.path_of(&file) {
            let name = if is_standard(input) { "on standard input" } else { &name_of(input) };
            return Err(self.refusal(&format!("the file {name}")));
        }
        if own_output_at(&self.path).is_some() {
            return Ok(());
        }
        self.check_content()
    }

    /// A file that we may write but not read could hold anything.
    fn check_file_that_cannot_be_read(&self) -> Result<(), Error> {
        if fs::metadata(&self.path).is_ok_and(|file| file.is_file() && file.len() > 0) {
            return Err(self.refusal("a file that cannot be read"));
        }
        Ok(())
    }

    fn check_content(&self) -> Result<(), Error> {
        let old = self.when_it_is_free(|| OldFile::open(&self.path))?;
        let bytes = old.first_bytes(MOST_BYTES_READ).map_err(|cause| self.failure(cause))?;
        if bytes.is_empty() || (self.kind.can_be_made_again)(&bytes) {
            return Ok(());
        }
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}').trim_start();
        if !(self.kind.is_of_kind)(text) {
            return Err(self.refusal(&format!("a file that is not {}", self.kind.name)));
        }
        old.try_backup().map_err(|cause| {
            self.refusal(&format!("a file of which no backup can be made ({cause})"))
        })
    }

    fn refusal(&self, victim: &str) -> Error {
        let flag = self.kind.flag;
        let name = name_of(&self.path);
        Error::Usage(format!("{flag} {name} would overwrite {victim}; choose another name"))
    }
}
