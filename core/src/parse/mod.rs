//! Judge text to dungeons. `text` turns bytes into characters, `header` and `rows` read those,
//! and this file switches between the two.

mod error;
#[cfg(feature = "wide")]
mod fast;
mod header;
#[cfg(feature = "wide")]
mod pasted;
mod rows;
mod text;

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
/// It takes UTF-8 as people paste it: any line ends, any blank space, title lines before the
/// first header. After an error it drops the rest of that line, and continues at the next line of
/// exactly three numbers.
#[derive(Clone, Debug)]
pub struct Parser {
    limit: Size,
    decoder: Decoder,
    stage: Stage,
    header_reader: HeaderReader,
    row_reader: RowReader,
    #[cfg(feature = "wide")]
    portable: bool,
    #[cfg(feature = "wide")]
    pasted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Header,
    /// The caller is picking the storage.
    Paused,
    Rows,
}

impl Parser {
    /// A parser that refuses any header above `limit`: the largest storage that the caller has.
    pub const fn new(limit: Size) -> Self {
        Self {
            limit,
            decoder: Decoder::new(),
            stage: Stage::Header,
            header_reader: HeaderReader::new(Context::FirstBatch),
            row_reader: RowReader::new(limit, Place::FIRST),
            #[cfg(feature = "wide")]
            portable: false,
            #[cfg(feature = "wide")]
            pasted: false,
        }
    }

    /// Lets tests run the code for processors without AVX2. Not part of the API.
    #[cfg(feature = "wide")]
    #[doc(hidden)]
    pub fn use_portable_instructions(&mut self) {
        self.portable = true;
    }

    /// Lets the `dungeon` program read `…`, full-width characters and zero-width spaces. Not part
    /// of the API.
    #[cfg(feature = "wide")]
    #[doc(hidden)]
    pub fn accept_pasted_characters(&mut self) {
        self.pasted = true;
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
    #[cfg_attr(feature = "wide", inline(always))] // A host needs the speed, and a chip needs a single copy.
    pub fn push<S: Storage>(
        &mut self,
        input: &mut &[u8],
        storage: &mut S,
    ) -> Result<Option<Event>, ParseError> {
        let pushed = match self.stage {
            Stage::Header => self.read_header(input),
            Stage::Paused | Stage::Rows => self.read_rows(input, storage),
        };
        pushed.map_err(|error| self.recover(error))
    }

    /// Tells the parser that the input has ended, after [`push`](Self::push) has used all of it.
    /// The last line may still hold events, so call this until it gives [`Event::End`].
    ///
    /// # Errors
    ///
    /// The input ends inside a case, or it has text but no header.
    pub fn finish<S: Storage>(&mut self, storage: &mut S) -> Result<Event, ParseError> {
        let end = self.decoder.place();
        if let Some(event) = self.push(&mut self.decoder.missing_line_end(), storage)? {
            return Ok(event);
        }
        let error = match self.stage {
            Stage::Header => self.header_reader.error_at_end(end),
            Stage::Paused | Stage::Rows => Some(self.row_reader.missing_rows(end)),
        };
        error.map_or(Ok(Event::End), |error| Err(self.recover(error)))
    }

    /// Tells the parser that bytes are missing or damaged at this point, and gives the error to
    /// report. The case is dropped, and so is the rest of the line, which may be part of any.
    pub fn bytes_lost(&mut self) -> ParseError {
        let error = self.decoder.place().error(Cause::BytesLost);
        trace!("refused: {}", error);
        self.decoder.forget_last_bytes();
        self.expect_header(HeaderReader::recovering(false));
        error
    }

    #[cold]
    fn recover(&mut self, error: ParseError) -> ParseError {
        trace!("refused: {}", error);
        self.expect_header(HeaderReader::recovering(self.decoder.is_at_line_start()));
        error
    }

    #[inline(always)]
    fn expect_header(&mut self, reader: HeaderReader) {
        (self.stage, self.header_reader) = (Stage::Header, reader);
    }

    #[inline(always)]
    fn read_header(&mut self, input: &mut &[u8]) -> Result<Option<Event>, ParseError> {
        loop {
            #[cfg(feature = "wide")]
            if self.header_reader.is_waiting()
                && fast::read_header(&mut self.header_reader.header, &mut self.decoder, input)
                    .is_some()
            {
                break;
            }
            let Some((character, place)) = self.decoder.next(input)? else { return Ok(None) };
            #[cfg(feature = "wide")]
            let Some(character) = self.plain_in_header(character, place) else { continue };
            if self.header_reader.read(character, place)? {
                break;
            }
        }
        if self.header_reader.header.is_terminator() {
            trace!("batch ends");
            self.expect_header(HeaderReader::new(Context::LaterBatch));
            return Ok(Some(Event::End));
        }
        let size = self.header_reader.header.size_within(self.limit)?;
        trace!("header: {=usize}x{=usize}x{=usize}", size.levels, size.rows, size.columns);
        self.stage = Stage::Paused;
        Ok(Some(Event::Header(size)))
    }

    #[inline(always)]
    fn read_rows<S: Storage>(
        &mut self,
        input: &mut &[u8],
        storage: &mut S,
    ) -> Result<Option<Event>, ParseError> {
        if self.stage == Stage::Paused {
            let size = self.header_reader.header.size_within(S::LIMIT)?;
            storage.begin(size);
            (self.stage, self.row_reader) =
                (Stage::Rows, RowReader::new(size, self.header_reader.header.place()));
        } else if !storage.is_filling(self.row_reader.progress.size) {
            // The caller has changed the storage, so the rows so far are not in it.
            return Err(self.decoder.place().error(Cause::BytesLost));
        }
        loop {
            #[cfg(feature = "wide")]
            fast::read_rows(&mut self.row_reader, &mut self.decoder, input, storage, self.portable);
            if self.row_reader.is_complete() {
                self.row_reader.finish_case(storage)?;
                self.expect_header(HeaderReader::new(Context::AfterCase));
                return Ok(Some(Event::Case));
            }
            let Some((character, place)) = self.decoder.next(input)? else { return Ok(None) };
            #[cfg(feature = "wide")]
            if self.pasted && !character.is_ascii() {
                self.read_pasted_in_row(character, place, storage)?;
                continue;
            }
            self.row_reader.read(character, place, storage)?;
        }
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Parser {
    fn format(&self, f: defmt::Formatter<'_>) {
        let Place { line, column } = self.decoder.place();
        defmt::write!(f, "Parser(line {}, column {})", line, column);
    }
}
