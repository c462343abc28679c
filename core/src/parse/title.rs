//! The titles between samples that were pasted together, such as `Sample Output 1`.

use super::header::{Context, HeaderReader, Line};
use super::text::Place;
use super::{Cause, ParseError, Parser};

const INPUT: [&str; 5] = ["input", "输入", "輸入", "입력", "入力"];
const OUTPUT: [&str; 5] = ["output", "输出", "輸出", "출력", "出力"];

/// A line that follows a case and is no header.
#[derive(Clone, Debug)]
pub(super) struct Title {
    /// The error to give if the line has none of the words.
    refusal: ParseError,
    /// The line's last bytes, in lower case. No word is longer.
    recent: [u8; 6],
    /// Whether the line has a word for "input", and one for "output".
    says: [bool; 2],
}

impl Parser {
    /// Also accepts a title line after a case. A title that says "input" is skipped, and a title
    /// that says "output" ends the batch. The words may be English, Chinese, Japanese or Korean.
    pub fn accept_titles_between_cases(&mut self) {
        self.read_with_titles = Some(Self::read_header_or_title);
    }

    /// Reads one character, and says whether that completes a header.
    fn read_header_or_title(&mut self, found: char, at: Place) -> Result<bool, ParseError> {
        let reader = &mut self.header_reader;
        if reader.context != Context::AfterCase || reader.is_in_third_number() {
            return reader.read(found, at);
        }
        // On the line of the last row, more cells or numbers are never a title.
        let is_own_line = at.line > self.row_reader.row_place.line;
        let may_be_title = |cause| is_own_line || matches!(cause, Cause::NotAHeader { .. });
        let title = match &mut self.title {
            Some(title) if reader.line == Line::Title => title,
            title => match reader.read(found, at) {
                Err(refusal) if may_be_title(refusal.cause) => {
                    title.insert(Title { refusal, recent: [0; 6], says: [false; 2] })
                }
                read => return read,
            },
        };
        title.add(found);
        let read = reader.read_title(found, at);
        match title.says {
            _ if found != '\n' && read.is_ok() => {}
            [false, false] => return Err(title.refusal),
            _ if found != '\n' => read?,
            // This comes first because of "Output for Sample Input".
            [_, true] => {
                reader.header.sides = [0; 3];
                return Ok(true);
            }
            [true, false] => *reader = HeaderReader::new(Context::FirstBatch),
        }
        Ok(false)
    }
}

impl Title {
    fn add(&mut self, found: char) {
        for byte in found.to_ascii_lowercase().encode_utf8(&mut [0; 4]).bytes() {
            let [_, b, c, d, e, f] = self.recent;
            self.recent = [b, c, d, e, f, byte];
        }
        for (says, words) in self.says.iter_mut().zip([INPUT, OUTPUT]) {
            *says |= words.iter().any(|word| self.recent.ends_with(word.as_bytes()));
        }
    }
}
