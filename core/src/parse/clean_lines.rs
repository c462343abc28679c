//! The parser's fast path: clean lines, taken whole.
//!
//! This path takes only lines that the parser would accept character by character, with the same result,
//! and stops before any other. So it changes nothing but the speed, and has no errors of its own.

use super::Part;
use super::header::Header;
use super::rows::{Progress, RowReader};
use super::text::{Decoder, Place, count_on};
use crate::storage::{Ends, MOST_SEGMENTS, SEGMENT};
use crate::vectors::{Job, Vectors, dispatch};
use crate::{Parser, Position, Size, Storage};

impl Parser {
    /// Lets tests run the code for processors without AVX2. This is not part of the API.
    #[doc(hidden)]
    pub fn use_portable_instructions(&mut self) {
        self.portable = true;
    }

    /// Takes empty lines off `input`, and a clean header or clean rows, if a line begins here.
    #[inline(always)]
    pub(super) fn take_clean_lines(&mut self, input: &mut &[u8], storage: &mut impl Storage) {
        let Self { part, decoder, header_reader, row_reader, portable, .. } = self;
        if *part == Part::Rows && decoder.reaches_line_start(input) {
            let RowReader { progress, ends, .. } = row_reader;
            dispatch(*portable, CleanRows { progress, ends, decoder, input, storage });
        } else if *part == Part::Header
            && header_reader.has_not_begun()
            && decoder.reaches_line_start(input)
            && read_header(&mut header_reader.header, decoder, input).is_some()
        {
            *part = Part::Storage;
        }
    }
}

impl Decoder {
    /// Skips the LF of a CRLF, and says whether the next byte is the first of a line.
    #[inline]
    fn reaches_line_start(&mut self, input: &mut &[u8]) -> bool {
        if !input.is_empty() && core::mem::take(&mut self.after_cr) {
            *input = input.strip_prefix(b"\n").unwrap_or(input);
        }
        self.is_at_line_start()
    }

    /// Counts whole lines that the fast path has read.
    #[inline]
    fn skip_lines(&mut self, count: usize) {
        self.place.line = count_on(self.place.line, count);
    }
}

#[inline(always)]
fn read_header(header: &mut Header, decoder: &mut Decoder, input: &mut &[u8]) -> Option<()> {
    while let Some(length) = line_end(input) {
        *input = input.get(length..)?;
        decoder.skip_lines(1);
    }
    let (line, mut rest) = (decoder.place.line, *input);
    for (axis, (side, place)) in header.sides.iter_mut().zip(&mut header.places).enumerate() {
        if axis > 0 {
            rest = rest.strip_prefix(b" ")?;
        }
        *place = Place { line, column: (input.len() - rest.len()) as u32 + 1 };
        let digit = |byte: &u8| i32::from(byte - b'0');
        (*side, rest) = match rest {
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9', rest @ ..] => {
                (10 * digit(tens) + digit(ones), rest)
            }
            [ones @ b'0'..=b'9', rest @ ..] => (digit(ones), rest),
            _ => return None,
        };
    }
    *input = rest.get(line_end(rest)?..)?;
    decoder.skip_lines(1);
    Some(())
}

struct CleanRows<'a, 'b, S> {
    progress: &'a mut Progress,
    ends: &'a mut Ends,
    decoder: &'a mut Decoder,
    input: &'a mut &'b [u8],
    storage: &'a mut S,
}

impl<S: Storage> Job for CleanRows<'_, '_, S> {
    type Output = ();

    #[inline(always)]
    fn run(self, vectors: impl Vectors) {
        // These copies stay in registers.
        let (mut progress, mut input) = (*self.progress, *self.input);
        let Size { rows, columns, .. } = progress.size;
        let mut lines = 0;
        while !progress.is_complete() {
            if let Some(length) = line_end(input) {
                input = input.get(length..).unwrap_or_default();
                progress.count_blank_line();
                lines += 1;
                continue;
            }
            let mut next = Position::new(progress.level, progress.row, 0);
            while next.row < rows
                && let Some(rest) = read_row(vectors, next, columns, input, self.ends, self.storage)
            {
                (input, next.row) = (rest, next.row + 1);
            }
            let count = next.row - progress.row;
            if count == 0 {
                break;
            }
            progress.count_rows(count);
            lines += count;
        }
        (*self.progress, *self.input) = (progress, input);
        self.decoder.skip_lines(lines);
    }
}

/// The length of the LF or CRLF that `input` begins with.
#[inline(always)]
fn line_end(input: &[u8]) -> Option<usize> {
    if input.starts_with(b"\n") { Some(1) } else { input.starts_with(b"\r\n").then_some(2) }
}

/// Stores the row that `input` begins with, if it is clean, and gives what follows its line.
/// In any other row it may claim the start or the exit, which the parser then claims again.
#[inline(always)]
fn read_row<'a, S: Storage>(
    vectors: impl Vectors,
    first: Position,
    columns: usize,
    input: &'a [u8],
    ends: &mut Ends,
    storage: &mut S,
) -> Option<&'a [u8]> {
    let mut row = [0; MOST_SEGMENTS];
    for (index, segment) in row.iter_mut().enumerate() {
        let column = index * SEGMENT;
        // The window has room for a CRLF, so this one bounds check serves for all.
        let window: &[u8; SEGMENT + 2] = input.get(column..)?.first_chunk()?;
        let bytes = window.first_chunk()?;
        let is_last = S::LIMIT.columns <= column + SEGMENT || columns <= column + SEGMENT;
        let count = if is_last { (columns - column).clamp(1, SEGMENT) } else { SEGMENT };
        *segment = !vectors.find(bytes, b'#') & u32::MAX >> (SEGMENT - count);
        let mut letters = *segment & !vectors.find(bytes, b'.');
        while letters != 0 {
            let offset = letters.trailing_zeros() as usize;
            let is_start = *bytes.get(offset)? == b'S';
            let at = Position { column: column + offset, ..first };
            let expected = core::hint::select_unpredictable(is_start, b'S', b'E');
            if *bytes.get(offset)? != expected || !ends.claim(is_start, at) {
                return None;
            }
            letters &= letters - 1;
        }
        if is_last {
            let rest = input.get(column + count + line_end(window.get(count..)?)?..)?;
            storage.put_row(first, row);
            return Some(rest);
        }
    }
    None
}

/// No result shows whether the fast path was taken, so these look at what it leaves of the input.
#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use crate::{FixedDungeon, slots};

    #[test]
    fn it_takes_a_clean_header_and_clean_rows_of_any_length() {
        let mut dungeon = FixedDungeon::<u128, 2, 2, 99, { slots(2, 2) }>::new();
        for (columns, end) in (2..100).flat_map(|columns| [(columns, "\n"), (columns, "\r\n")]) {
            let (rock, after) = ("#".repeat(columns - 2), "?".repeat(SEGMENT + 2));
            let text = std::format!("\n2 2 {columns}\nS.{rock}\n.{rock}.\n\n{rock}.E\n#.{rock}\n");
            let text = text.replace('\n', end) + &after;
            let (mut parser, mut input) = (Parser::new(Size::new(2, 2, 99)), text.as_bytes());
            parser.take_clean_lines(&mut input, &mut dungeon);
            assert_eq!(parser.header_reader.header.sides, [2, 2, columns as i32]);
            assert_eq!(parser.push(&mut &b""[..], &mut dungeon), Ok(None));
            parser.take_clean_lines(&mut input, &mut dungeon);
            assert_eq!((input, parser.decoder.place.line), (after.as_bytes(), 8));
        }
    }
}
