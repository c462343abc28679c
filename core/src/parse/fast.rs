//! The fast path: clean lines, taken whole.
//!
//! It takes only lines that `header` and `rows` would accept, with the same result, and stops
//! before any other. So it changes nothing but the speed, and has no errors of its own.

use super::header::Header;
use super::rows::{Progress, RowReader};
use super::text::{Decoder, Place};
use crate::simd::{Job, Vectors, dispatch};
use crate::storage::{Ends, MOST_SEGMENTS, SEGMENT};
use crate::{Position, Size, Storage};

/// Takes empty lines off `input`, and then a clean header if there is one.
#[inline(always)]
pub(super) fn read_header(
    header: &mut Header,
    decoder: &mut Decoder,
    input: &mut &[u8],
) -> Option<()> {
    decoder.reaches_line_start(input).then_some(())?;
    while let Some(length) = line_end(input) {
        *input = input.get(length..)?;
        decoder.skip_lines(1);
    }
    let (line, mut rest) = (decoder.place().line, *input);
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

/// Takes clean rows and empty lines off `input`, if a line begins here. No row is then half read.
#[inline(always)]
pub(super) fn read_rows<S: Storage>(
    reader: &mut RowReader,
    decoder: &mut Decoder,
    input: &mut &[u8],
    storage: &mut S,
    portable: bool,
) {
    if decoder.reaches_line_start(input) {
        let RowReader { progress, ends, .. } = reader;
        dispatch(CleanRows { progress, ends, decoder, input, storage }, portable);
    }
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
        // Copies, which stay in registers.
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
/// Of any other row it may claim the start or the exit, which `rows` will claim again.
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
        // With room for a CRLF, so that this one bounds check serves for all.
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

    use std::format;

    use super::super::header::{Context, HeaderReader};
    use super::*;
    use crate::storage::Fill as _;
    use crate::{FixedDungeon, slots};

    #[test]
    fn it_takes_a_clean_header() {
        let mut header = HeaderReader::new(Context::AfterCase).header;
        let (mut decoder, mut input) = (Decoder::new(), &b"\r\n\n3 24 5\r\nS"[..]);
        assert_eq!(read_header(&mut header, &mut decoder, &mut input), Some(()));
        assert_eq!((header.sides, input, decoder.place().line), ([3, 24, 5], &b"S"[..], 4));
    }

    #[test]
    fn it_takes_clean_rows_of_any_length() {
        for (columns, end) in (2..=128).flat_map(|columns| [(columns, "\n"), (columns, "\r\n")]) {
            let (rock, after) = ("#".repeat(columns - 2), "?".repeat(SEGMENT + 2));
            let text = format!("S.{rock}{end}.{rock}.{end}{end}{rock}.E{end}#.{rock}{end}{after}");
            let (size, mut input) = (Size::new(2, 2, columns), text.as_bytes());
            let mut dungeon = FixedDungeon::<u128, 2, 2, 128, { slots(2, 2) }>::new();
            dungeon.begin(size);
            let mut reader = RowReader::new(size, Place::FIRST);
            read_rows(&mut reader, &mut Decoder::new(), &mut input, &mut dungeon, false);
            assert_eq!((input, reader.is_complete()), (after.as_bytes(), true));
        }
    }
}
