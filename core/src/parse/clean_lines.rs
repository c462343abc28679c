//! The parser's fast path on a host: clean lines, taken whole with vector instructions.
//!
//! A line is *clean* if it is written exactly as the problem says, with LF or CRLF. This path takes
//! only lines that the parser would accept character by character, with the same result, and stops
//! before any other. So it changes nothing but the speed, and has no errors of its own.
//! Without it, full cases with no rock take five times as long.

use super::header::{Header, Side};
use super::letters::{EXIT, OPEN, ROCK, START};
use super::parser::Part;
use super::progress::Progress;
use super::rows::RowReader;
use super::text::{Decoder, Place, add_up_to_max};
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
        let expects_header = *part == Part::Header && header_reader.has_not_begun();
        if *part == Part::Rows && decoder.reaches_line_start(input) {
            let RowReader { progress, ends, .. } = row_reader;
            dispatch(*portable, CleanRows { progress, ends, decoder, input, storage });
        } else if expects_header && decoder.reaches_line_start(input) {
            decoder.skip_empty_lines(input);
            if let Some(header) = take_header(input, decoder.place.line) {
                decoder.count_lines(1);
                header_reader.numbers.header = header;
                *part = Part::Storage;
            }
        }
    }
}

impl Decoder {
    /// Skips the LF of a CRLF, and says whether the next byte is the first of a line.
    #[inline]
    fn reaches_line_start(&mut self, input: &mut &[u8]) -> bool {
        if self.is_after_cr && !input.is_empty() {
            self.is_after_cr = false;
            *input = input.strip_prefix(b"\n").unwrap_or(input);
        }
        self.is_at_line_start()
    }

    #[inline(always)]
    fn skip_empty_lines(&mut self, input: &mut &[u8]) {
        while let Some(rest) = after_line_end(input) {
            *input = rest;
            self.count_lines(1);
        }
    }

    #[inline]
    fn count_lines(&mut self, count: usize) {
        self.place.line = add_up_to_max(self.place.line, count);
    }
}

/// The length of the LF or CRLF that `input` begins with.
#[inline(always)]
fn line_end_length(input: &[u8]) -> Option<usize> {
    if input.starts_with(b"\n") { Some(1) } else { input.starts_with(b"\r\n").then_some(2) }
}

#[inline(always)]
fn after_line_end(input: &[u8]) -> Option<&[u8]> {
    input.get(line_end_length(input)?..)
}

/// Takes a line of three short numbers off `input`, or else nothing.
#[inline(always)]
fn take_header(input: &mut &[u8], line: u32) -> Option<Header> {
    let mut rest = *input;
    let levels = take_side(&mut rest, input, line)?;
    rest = rest.strip_prefix(b" ")?;
    let rows = take_side(&mut rest, input, line)?;
    rest = rest.strip_prefix(b" ")?;
    let columns = take_side(&mut rest, input, line)?;
    *input = after_line_end(rest)?;
    Some(Header { levels, rows, columns })
}

/// Takes one or two digits off `rest`, which is the end of `whole`. A case with a longer side is so
/// large that the time for its header does not matter.
#[inline(always)]
fn take_side(rest: &mut &[u8], whole: &[u8], line: u32) -> Option<Side> {
    let column = (whole.len() - rest.len()) as u32 + 1;
    let mut value = take_digit(rest)?;
    if let Some(ones) = take_digit(rest) {
        value = 10 * value + ones;
    }
    Some(Side { value, place: Place { line, column } })
}

#[inline(always)]
fn take_digit(input: &mut &[u8]) -> Option<i32> {
    let [digit @ b'0'..=b'9', rest @ ..] = *input else { return None };
    *input = rest;
    Some(i32::from(digit - b'0'))
}

/// The job that takes clean rows, and the empty lines between them, for as long as they come.
struct CleanRows<'a, 'b, D> {
    progress: &'a mut Progress,
    ends: &'a mut Ends,
    decoder: &'a mut Decoder,
    input: &'a mut &'b [u8],
    storage: &'a mut D,
}

impl<D: Storage> Job for CleanRows<'_, '_, D> {
    type Output = ();

    #[inline(always)]
    fn run(self, vectors: impl Vectors) {
        // The loop works on copies, because those can stay in registers. That saves 6% of the
        // instructions for a case with no rock.
        let mut progress = *self.progress;
        let mut input = *self.input;
        let Size { rows, columns, .. } = progress.size;
        let mut lines = 0;
        while !progress.is_complete() {
            if let Some(length) = line_end_length(input) {
                input = input.get(length..).unwrap_or_default();
                progress.count_blank_line();
                lines += 1;
                continue;
            }
            let mut next = Position::new(progress.level, progress.row, 0);
            while next.row < rows
                && let Some(rest) = read_row(vectors, next, columns, input, self.ends, self.storage)
            {
                input = rest;
                next.row += 1;
            }
            let rows_taken = next.row - progress.row;
            if rows_taken == 0 {
                break;
            }
            progress.count_rows(rows_taken);
            lines += rows_taken;
        }
        *self.progress = progress;
        *self.input = input;
        self.decoder.count_lines(lines);
    }
}

/// Stores the row that `input` begins with, if it is clean, and gives what follows its line.
/// In any other row it may claim the start or the exit, which the parser then claims again.
#[inline(always)]
fn read_row<'a, D: Storage>(
    vectors: impl Vectors,
    first: Position,
    columns: usize,
    input: &'a [u8],
    ends: &mut Ends,
    storage: &mut D,
) -> Option<&'a [u8]> {
    let mut row = [0; MOST_SEGMENTS];
    for (index, segment) in row.iter_mut().enumerate() {
        let column = index * SEGMENT;
        // The window has room for a CRLF, so this one bounds check serves for all.
        let window: &[u8; SEGMENT + 2] = input.get(column..)?.first_chunk()?;
        let bytes = window.first_chunk()?;
        // For a narrow storage, the first test is a constant, and the loop goes away.
        let is_last = D::LIMIT.columns <= column + SEGMENT || columns <= column + SEGMENT;
        let cells = if is_last { (columns - column).clamp(1, SEGMENT) } else { SEGMENT };
        let in_row = u32::MAX >> (SEGMENT - cells);

        *segment = in_row & !vectors.find(bytes, ROCK);
        let letters = *segment & !vectors.find(bytes, OPEN);
        claim_ends(bytes, letters, Position { column, ..first }, ends)?;
        if is_last {
            let line_end = line_end_length(window.get(cells..)?)?;
            let rest = input.get(column + cells + line_end..)?;
            storage.put_row(first, row);
            return Some(rest);
        }
    }
    None
}

/// `letters` has a one for each of `bytes` that is neither `.` nor `#`. Gives `None` unless each of
/// those is the only `S` or the only `E`.
#[inline(always)]
fn claim_ends(
    bytes: &[u8; SEGMENT],
    mut letters: u32,
    first: Position,
    ends: &mut Ends,
) -> Option<()> {
    while letters != 0 {
        let offset = letters.trailing_zeros() as usize;
        let letter = *bytes.get(offset)?;
        let is_start = letter == START;
        // The reason for having no branch is that in `Ends::claim`.
        let expected = core::hint::select_unpredictable(is_start, START, EXIT);
        let cell = Position { column: first.column + offset, ..first };
        if letter != expected || !ends.claim(is_start, cell) {
            return None;
        }
        // This clears the lowest one.
        letters &= letters - 1;
    }
    Some(())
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
            let rock = "#".repeat(columns - 2);
            let after = "?".repeat(SEGMENT + 2);
            let text = std::format!("\n2 2 {columns}\nS.{rock}\n.{rock}.\n\n{rock}.E\n#.{rock}\n");
            let text = text.replace('\n', end) + &after;
            let mut parser = Parser::new(Size::new(2, 2, 99));
            let mut input = text.as_bytes();
            parser.take_clean_lines(&mut input, &mut dungeon);
            let size = parser.header_reader.numbers.header.size_within(Size::new(2, 2, 99));
            assert_eq!(size, Ok(Size::new(2, 2, columns)));
            assert_eq!(parser.push(&mut &b""[..], &mut dungeon), Ok(None));
            parser.take_clean_lines(&mut input, &mut dungeon);
            assert_eq!((input, parser.decoder.place.line), (after.as_bytes(), 8));
        }
    }
}
