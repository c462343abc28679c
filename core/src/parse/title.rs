//! An option: titles between the cases, as people get them when they paste several samples at once.
//!
//! ```text
//! 1 1 2
//! SE
//! Sample Input 2       says "input", and is skipped
//! 1 1 3
//! S#E
//! Sample Output        says "output", and ends the batch as 0 0 0 would
//! ```
//!
//! After a case, the reader of headers refuses every line that is no header. It does so at the first
//! wrong character, which is too early to know what the line says. So this option holds that error
//! back, reads the line to its end, and only then decides:
//!
//! ```text
//! give each character to the reader of headers
//! if that refuses one, keep the error, and read the rest of the line as a title
//! at the end of the title:
//!     it has neither word:  give the error that was kept
//!     it says "output":     end the batch
//!     it says only "input": go on as before the first header
//! ```
//!
//! A title also fails if it seems to hide a case, as every title does.

use super::between::HeaderReader;
use super::text::Place;
use super::{Cause, ParseError};

/// These are English, simplified and traditional Chinese, Korean, and Japanese.
const WORDS_FOR_INPUT: [&str; 5] = ["input", "输入", "輸入", "입력", "入力"];
const WORDS_FOR_OUTPUT: [&str; 5] = ["output", "输出", "輸出", "출력", "出力"];

/// What a character between two cases has brought to its end.
pub(super) enum Ended {
    Nothing,
    Header,
    Batch,
}

/// The whole option. It stands between the parser and the reader of headers.
#[derive(Clone, Debug)]
pub(super) struct TitleReader {
    /// The current title, or else the last one.
    title: Option<Title>,
}

impl TitleReader {
    pub(super) const NEW: Self = Self { title: None };

    /// Gives `found` to `headers`. The last row of the case before was on `last_row_line`.
    pub(super) fn read(
        &mut self,
        headers: &mut HeaderReader,
        found: char,
        at: Place,
        last_row_line: u32,
    ) -> Result<Ended, ParseError> {
        if headers.is_in_title_after_case() {
            return self.continue_title(headers, found, at);
        }
        let may_become_title = headers.may_become_title_after_case();
        let refusal = match headers.read(found, at) {
            Ok(true) => return Ok(Ended::Header),
            Ok(false) => return Ok(Ended::Nothing),
            Err(refusal) => refusal,
        };
        // On the line of the last row, only plain text may begin a title. More cells or numbers
        // there are a mistake in the case.
        let is_on_own_line = at.line > last_row_line;
        let is_plain_text = matches!(refusal.cause, Cause::NotAHeader { .. });
        if may_become_title && (is_on_own_line || is_plain_text) {
            self.title = Some(Title::new(refusal));
            return self.continue_title(headers, found, at);
        }
        Err(refusal)
    }

    fn continue_title(
        &mut self,
        headers: &mut HeaderReader,
        found: char,
        at: Place,
    ) -> Result<Ended, ParseError> {
        let Some(title) = &mut self.title else { return Ok(Ended::Nothing) };
        title.add(found);
        let check = headers.read_title(found, at);
        let has_ended = found == '\n' || check.is_err();
        if !has_ended {
            return Ok(Ended::Nothing);
        }

        if !title.says_input && !title.says_output {
            return Err(title.refusal);
        }
        check?;
        // This is asked first, because "Output for Sample Input" has both words.
        if title.says_output {
            return Ok(Ended::Batch);
        }
        headers.allow_titles_again();
        Ok(Ended::Nothing)
    }
}

/// What has been read of a line that follows a case and is no header.
#[derive(Clone, Debug)]
struct Title {
    /// The error that is held back.
    refusal: ParseError,
    /// The last eight bytes in lower case, with the newest one lowest. No word is longer than that.
    last_bytes: u64,
    says_input: bool,
    says_output: bool,
}

impl Title {
    fn new(refusal: ParseError) -> Self {
        Self { refusal, last_bytes: 0, says_input: false, says_output: false }
    }

    fn add(&mut self, found: char) {
        let mut buffer = [0; 4];
        for byte in found.to_ascii_lowercase().encode_utf8(&mut buffer).bytes() {
            self.last_bytes = (self.last_bytes << 8) | u64::from(byte);
        }
        self.says_input |= self.ends_with_one_of(&WORDS_FOR_INPUT);
        self.says_output |= self.ends_with_one_of(&WORDS_FOR_OUTPUT);
    }

    fn ends_with_one_of(&self, words: &[&str]) -> bool {
        let text = self.last_bytes.to_be_bytes();
        words.iter().any(|word| text.ends_with(word.as_bytes()))
    }
}
