//! Judge text to dungeons. `text` turns bytes into characters, `header` and `rows` read those,
//! and this file switches between the two. `recovery` finds the next header after an error.
//! A board leaves out the options `pasted` and `title`, and the fast path `clean_lines`.

#[cfg(feature = "wide")]
mod clean_lines;
mod error;
mod header;
mod pasted;
mod recovery;
mod rows;
mod text;
mod title;

pub use error::{Axis, Cause, ParseError};
use header::{Context, HeaderReader};
use rows::RowReader;
use text::{Decoder, Place};

use crate::{Size, Storage};

/// A point in the input where the [`Parser`] pauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Event {
    /// A case of this size begins. The storage that is passed next receives it.
    Header(Size),
    /// The storage holds a whole case, with its start and its exit.
    Case,
    /// The batch is over. Any further input begins a new one.
    End,
}

/// A streaming parser of judge text, which gives the same result wherever the chunks are cut.
///
/// The text is UTF-8 as people paste it: any line ends, any blank space, title lines before the
/// first header. After an error the parser continues at the next header, even if that header is
/// what showed the error.
///
/// The `dungeon` program also turns on [pasted characters](Self::accept_pasted_characters) and
/// [titles between cases](Self::accept_titles_between_cases).
#[derive(Clone, Debug)]
pub struct Parser {
    limit: Size,
    part: Part,
    decoder: Decoder,
    header_reader: HeaderReader,
    row_reader: RowReader,
    // Each option is a function, so firmware that does not ask for it does not carry its code.
    replace: Option<Replace>,
    read_with_titles: Option<ReadHeader>,
    title: Option<title::Title>,
    #[cfg(feature = "wide")]
    portable: bool,
}

type Replace = fn(&Parser, char, Place) -> (char, u8);
type ReadHeader = fn(&mut Parser, char, Place) -> Result<bool, ParseError>;

/// What the parser needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Header,
    /// The character that showed an error has also ended a header, which is the next event.
    HeaderAfterError,
    /// The header is whole, and the caller picks the storage.
    Storage,
    Rows,
}

impl Parser {
    /// A parser that refuses any header above `limit`: the largest storage that the caller has.
    #[inline(never)] // One copy in flash serves every caller.
    pub const fn new(limit: Size) -> Self {
        Self {
            limit,
            decoder: Decoder::new(),
            part: Part::Header,
            header_reader: HeaderReader::new(Context::FirstBatch),
            row_reader: RowReader::new(limit, Place::FIRST),
            replace: None,
            read_with_titles: None,
            title: None,
            #[cfg(feature = "wide")]
            portable: false,
        }
    }

    /// Takes bytes off the front of `input`, up to the next event. `None` means that all of
    /// `input` is used, and more is needed.
    ///
    /// Pass the same `storage` from after an [`Event::Header`] until the [`Event::Case`]. At
    /// other times it is not touched. Until the `Case` it has no start and no exit, so a case that
    /// is half read or was refused cannot be solved.
    ///
    /// # Errors
    ///
    /// Bad input, or a header that `storage` is too small for.
    // A host needs the speed of inlining, and a chip needs a single copy.
    #[cfg_attr(feature = "wide", inline(always))]
    pub fn push<S: Storage>(
        &mut self,
        input: &mut &[u8],
        storage: &mut S,
    ) -> Result<Option<Event>, ParseError> {
        let read = self.read_to_event(input, storage);
        read.map_err(|error| self.recover(error))
    }

    /// Tells the parser that the input has ended, after [`push`](Self::push) has used all of it.
    /// The last line may still hold events, so call this until it gives [`Event::End`].
    ///
    /// # Errors
    ///
    /// The input ends inside a case, or it has text but no header.
    pub fn finish<S: Storage>(&mut self, storage: &mut S) -> Result<Event, ParseError> {
        let end = self.decoder.place;
        let mut line_end: &[u8] = if self.decoder.is_at_line_start() { b"" } else { b"\n" };
        if let Some(event) = self.push(&mut line_end, storage)? {
            return Ok(event);
        }
        let error = match self.part {
            Part::Header | Part::HeaderAfterError => self.header_reader.error_at_end(end),
            Part::Storage | Part::Rows => Some(self.row_reader.missing_rows(end)),
        };
        error.map_or(Ok(Event::End), |error| Err(self.recover(error)))
    }

    /// Tells the parser that bytes are missing or damaged at this point, and gives the error to
    /// report. The case is dropped, and so is the rest of the line, because we no longer know which
    /// case it belongs to. The parser continues at the next line of exactly three numbers.
    pub fn bytes_lost(&mut self) -> ParseError {
        self.decoder.forget_last_bytes();
        self.recover(self.decoder.place.error(Cause::BytesLost))
    }

    /// Takes one character off `input` without parsing it, to look at what follows [`Event::End`].
    /// Gives it with its line and column, or `None` if more input is needed. Any line end comes
    /// as `'\n'`, any blank as `' '`, and an accepted pasted character as the plain one.
    pub fn skip_character(&mut self, input: &mut &[u8]) -> Option<(char, u32, u32)> {
        self.expect_header(HeaderReader::new(Context::Recovering));
        loop {
            let (found, at) = self.decoder.next_character(input)?;
            if let (plain, 1..) = self.plain(found, at) {
                return Some((plain, at.line, at.column));
            }
        }
    }

    /// Takes a run of up to 32 `.` and `#` in a row, many times faster than one by one. They bring
    /// neither an event nor an error.
    #[inline]
    pub(crate) fn take_plain_cells(&mut self, input: &mut &[u8], storage: &mut impl Storage) {
        let is_cell = matches!(input.first(), Some(b'.' | b'#'));
        if is_cell && self.part == Part::Rows && self.decoder.can_skip_cells() {
            let count = self.row_reader.take_plain_cells(input, self.decoder.place, storage);
            self.decoder.skip_cells(count, input);
        }
    }

    #[inline(always)]
    fn expect_header(&mut self, reader: HeaderReader) {
        (self.part, self.header_reader) = (Part::Header, reader);
    }

    #[inline(always)]
    fn read_to_event<S: Storage>(
        &mut self,
        input: &mut &[u8],
        storage: &mut S,
    ) -> Result<Option<Event>, ParseError> {
        if self.part == Part::Storage {
            self.begin_case(storage)?;
        } else if self.part == Part::HeaderAfterError {
            self.part = Part::Storage;
        } else if self.part == Part::Rows && !storage.is_filling(self.row_reader.progress.size) {
            // The caller has changed the storage, so the rows so far are not in it.
            return Err(self.decoder.place.error(Cause::BytesLost));
        }
        loop {
            #[cfg(feature = "wide")]
            self.take_clean_lines(input, storage);
            if self.part == Part::Storage || self.is_header_ended_by_row(input) {
                self.part = Part::Storage;
                return self.end_header().map(Some);
            } else if self.part == Part::Rows && self.row_reader.progress.is_complete() {
                self.row_reader.finish_case(storage)?;
                self.expect_header(HeaderReader::new(Context::AfterCase));
                return Ok(Some(Event::Case));
            }
            self.take_plain_cells(input, storage);
            let Some((character, place)) = self.decoder.next(input)? else { return Ok(None) };
            self.read_character(character, place, storage)?;
        }
    }

    /// The plain character that `found` stands for, and how many times.
    #[inline(always)]
    fn plain(&self, found: char, at: Place) -> (char, u8) {
        self.replace.map_or((found, 1), |replace| replace(self, found, at))
    }

    #[inline(always)]
    fn read_character(
        &mut self,
        found: char,
        at: Place,
        storage: &mut impl Storage,
    ) -> Result<(), ParseError> {
        let (found, count) = self.plain(found, at);
        for _ in 0..count {
            if self.part == Part::Rows {
                self.row_reader.read(found, at, storage)?;
                continue;
            }
            let is_header_whole = match self.read_with_titles {
                Some(read) => read(self, found, at)?,
                None => self.header_reader.read(found, at)?,
            };
            if is_header_whole {
                self.part = Part::Storage;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn end_header(&mut self) -> Result<Event, ParseError> {
        if self.header_reader.header.is_terminator() {
            trace!("batch ends");
            self.expect_header(HeaderReader::new(Context::LaterBatch));
            return Ok(Event::End);
        }
        let size = self.header_reader.header.size_within(self.limit)?;
        trace!("header: {=usize}x{=usize}x{=usize}", size.levels, size.rows, size.columns);
        Ok(Event::Header(size))
    }

    #[inline(always)]
    fn begin_case<S: Storage>(&mut self, storage: &mut S) -> Result<(), ParseError> {
        let header = &self.header_reader.header;
        let size = header.size_within(S::LIMIT)?;
        storage.begin(size);
        (self.part, self.row_reader) = (Part::Rows, RowReader::new(size, header.places[0]));
        Ok(())
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Parser {
    fn format(&self, f: defmt::Formatter<'_>) {
        let Place { line, column } = self.decoder.place;
        defmt::write!(f, "Parser(line {}, column {})", line, column);
    }
}
