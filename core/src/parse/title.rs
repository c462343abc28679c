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
//! Any title can also fail before its end, if it seems to hide a case.

use super::between::{Context, HeaderReader, Line};
use super::header::Header;
use super::text::Place;
use super::{Cause, ParseError, Parser};

/// These are English, simplified and traditional Chinese, Korean, and Japanese.
const WORDS_FOR_INPUT: [&str; 5] = ["input", "输入", "輸入", "입력", "入力"];
const WORDS_FOR_OUTPUT: [&str; 5] = ["output", "输出", "輸出", "출력", "出力"];

/// What has been read of a line that follows a case and is no header.
#[derive(Clone, Debug)]
pub(super) struct Title {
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

impl Parser {
    /// Also accepts a title line after a case. A title that says "input" is skipped, and a title
    /// that says "output" ends the batch. The words may be English, Chinese, Japanese or Korean.
    pub fn accept_titles_between_cases(&mut self) {
        self.read_with_titles = Some(Self::read_header_or_title);
    }

    /// Stands in for `HeaderReader::read`: it reads one character, and says whether that completes
    /// a header.
    fn read_header_or_title(&mut self, found: char, at: Place) -> Result<bool, ParseError> {
        let reader = &mut self.header_reader;
        // A line that begins with three numbers is a header, whatever follows them.
        let may_have_title = reader.context == Context::AfterCase && !reader.numbers.is_in_third();
        if !may_have_title {
            return reader.read(found, at);
        }
        if reader.line != Line::Title {
            let refusal = match reader.read(found, at) {
                Ok(is_header_whole) => return Ok(is_header_whole),
                Err(refusal) => refusal,
            };
            if !self.may_begin_title(refusal.cause, at) {
                return Err(refusal);
            }
            self.title = Some(Title::new(refusal));
        }
        self.continue_title(found, at)
    }

    /// On the line of the last row, only plain text may begin a title. More cells or numbers there
    /// are a mistake in the case.
    fn may_begin_title(&self, cause: Cause, at: Place) -> bool {
        let is_on_own_line = at.line > self.row_reader.row_place.line;
        is_on_own_line || matches!(cause, Cause::NotAHeader { .. })
    }

    /// Says whether the title has ended the batch.
    fn continue_title(&mut self, found: char, at: Place) -> Result<bool, ParseError> {
        let Some(title) = &mut self.title else { return Ok(false) };
        title.add(found);
        let check = self.header_reader.read_title(found, at);
        let has_ended = found == '\n' || check.is_err();
        if !has_ended {
            return Ok(false);
        }

        if !title.says_input && !title.says_output {
            return Err(title.refusal);
        }
        check?;
        // This is asked first, because "Output for Sample Input" has both words.
        if title.says_output {
            self.header_reader.numbers.header = Header::TERMINATOR;
            return Ok(true);
        }
        self.header_reader = HeaderReader::new(Context::FirstBatch);
        Ok(false)
    }
}
