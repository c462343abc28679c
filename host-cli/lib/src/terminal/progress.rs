//! One line on standard error that says what is happening, if a person is watching.

use std::io::{self, IsTerminal as _, Write as _};

/// The line is erased when this is dropped.
pub struct Progress {
    width: usize,
}

impl Progress {
    pub fn new(text: &str) -> Self {
        let mut progress = Self { width: 0 };
        progress.show(text);
        progress
    }

    pub fn show(&mut self, text: &str) {
        if io::stderr().is_terminal() {
            // Progress that cannot be shown is no reason to stop the work.
            let _ = write!(io::stderr(), "\r{text:width$}\r", width = self.width);
            self.width = text.chars().count();
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.show("");
    }
}
