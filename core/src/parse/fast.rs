//! The fast path: clean rows, a segment at a time.
//!
//! It takes only lines that `rows` would accept, to the same effect, and stops before any other.
//! So it changes nothing but the speed, and has no errors of its own.

use super::rows::{Progress, RowReader};
use super::text::Decoder;
use crate::simd::{Job, Vectors, dispatch};
use crate::storage::{Ends, SEGMENT};
use crate::{Position, Storage};

/// Takes clean rows and empty lines off `input`, if a line begins here.
#[inline(always)]
pub(super) fn read_rows<S: Storage>(
    reader: &mut RowReader,
    decoder: &mut Decoder,
    input: &mut &[u8],
    storage: &mut S,
    portable: bool,
) {
    if reader.is_between_rows() && decoder.settle_at_line_start(input) {
        dispatch(CleanRows { progress: &mut reader.progress, decoder, input, storage }, portable);
    }
}

struct CleanRows<'a, 'b, S> {
    progress: &'a mut Progress,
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
        let mut line = self.decoder.place().line;
        while !progress.is_complete() {
            if let Some(rest) = after_line_end(input) {
                input = rest;
            } else if let Some(rest) = read_row(vectors, &progress, input, self.storage) {
                input = rest;
                progress.count_row(line);
            } else {
                break;
            }
            line = line.saturating_add(1);
        }
        (*self.progress, *self.input) = (progress, input);
        self.decoder.skip_to_line(line);
    }
}

#[inline(always)]
fn after_line_end(input: &[u8]) -> Option<&[u8]> {
    match input {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(rest),
        _ => None,
    }
}

/// Stores the row that `input` begins with, if it is clean, and gives what follows its line.
#[inline(always)]
fn read_row<'a, S: Storage>(
    vectors: impl Vectors,
    progress: &Progress,
    input: &'a [u8],
    storage: &mut S,
) -> Option<&'a [u8]> {
    let columns = progress.size.columns;
    let rest = after_line_end(input.get(columns..)?)?;
    let mut first = Position::new(progress.level, progress.row, 0);
    loop {
        let bytes = input.get(first.column..)?.first_chunk()?;
        let inside = u32::MAX >> SEGMENT.saturating_sub(columns - first.column);
        let open = !vectors.find(bytes, b'#') & inside;
        let letters = open & !vectors.find(bytes, b'.');
        // A row of several segments may yet prove unclean, and then its ends must not be set.
        let is_last = S::LIMIT.columns <= SEGMENT || first.column + SEGMENT >= columns;
        if letters != 0 {
            if !is_last {
                return None;
            }
            set_ends(vectors, bytes, letters, first, storage.ends())?;
        }
        storage.put_segment(first, open);
        if is_last {
            return Some(rest);
        }
        first.column += SEGMENT;
    }
}

/// Sets the start and the exit, if `letters` are no more than the first `S` and the first `E`.
#[inline(always)]
fn set_ends(
    vectors: impl Vectors,
    bytes: &[u8; SEGMENT],
    letters: u32,
    first: Position,
    ends: &mut Ends,
) -> Option<()> {
    let wanted = |end: &Option<Position>, letter| {
        let found = vectors.find(bytes, letter) & letters;
        if end.is_none() { found & found.wrapping_neg() } else { 0 }
    };
    let (start, exit) = (wanted(&ends.start, b'S'), wanted(&ends.exit, b'E'));
    if start + exit != letters {
        return None;
    }
    for (end, bit) in [(&mut ends.start, start), (&mut ends.exit, exit)] {
        if bit != 0 {
            *end = Some(Position { column: first.column + bit.trailing_zeros() as usize, ..first });
        }
    }
    Some(())
}
