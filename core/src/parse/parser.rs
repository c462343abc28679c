//! The parser itself. It gives each character to the reader of headers or to the reader of rows.

use super::between::{Context, HeaderReader};
#[cfg(feature = "wide")]
use super::first_text::FirstText;
use super::header::Header;
use super::letters::{OPEN, ROCK};
use super::rows::RowReader;
use super::signs::Signs;
use super::text::{Character, Decoder, Place, Plain};
use super::title::{Ended, TitleReader};
use super::{Cause, ParseError, pasted};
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

/// Reads judge text into a dungeon. The text may come in pieces, and be cut anywhere.
///
/// ```
/// use dungeon_core::{Dungeon, Event, Outcome, Parser};
///
/// let mut dungeon = Dungeon::new();
/// let mut parser = Parser::new(Dungeon::CAPACITY);
/// let mut answers = Vec::new();
/// for piece in ["1 1 3\nS.", "E\n\n1 1", " 3\nS#E"] {
///     let mut input = piece.as_bytes();
///     while let Some(event) = parser.push(&mut input, &mut dungeon)? {
///         if event == Event::Case {
///             answers.push(dungeon.solve()?);
///         }
///     }
/// }
/// // The last row has no line end, so only the end of the input completes its case.
/// while parser.finish(&mut dungeon)? == Event::Case {
///     answers.push(dungeon.solve()?);
/// }
/// assert_eq!(answers, [Outcome::Escaped(2), Outcome::Trapped]);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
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
    pub(super) part: Part,
    pub(super) decoder: Decoder,
    pub(super) header_reader: HeaderReader,
    pub(super) row_reader: RowReader,
    // Each option is a function and not a flag, so that the linker leaves its code out of firmware
    // which does not ask for it. That saves 1,700 bytes of flash.
    replace_pasted: Option<ReplacePasted>,
    read_with_titles: Option<ReadWithTitles>,
    title_reader: TitleReader,
    #[cfg(feature = "wide")]
    pub(super) portable: bool,
    #[cfg(feature = "wide")]
    pub(super) first_text: FirstText,
}

type ReplacePasted = fn(&Parser, char, Place) -> Plain;
type ReadWithTitles = fn(&mut Parser, char, Place) -> Result<bool, ParseError>;

/// What the parser needs next.
///
/// ```text
///            the third number ends,        the caller
///            which is `Event::Header`      calls again
///    Header ─────────────────────▶ Storage ───────────▶ Rows
///      ▲                                                  │
///      └──────────────────────────────────────────────────┘
///         the last row ends, which is `Event::Case`
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Header,
    /// The character that showed an error has also ended a header, which is the next event.
    HeaderAfterError,
    /// The header is whole, and the caller picks the storage.
    Storage,
    Rows,
}

impl Parser {
    /// A parser that refuses any header above `limit`: the largest storage that the caller has.
    pub const fn new(limit: Size) -> Self {
        Self {
            limit,
            part: Part::Header,
            decoder: Decoder::new(),
            header_reader: HeaderReader::new(Context::FirstBatch),
            row_reader: RowReader::new(limit, Place::FIRST),
            replace_pasted: None,
            read_with_titles: None,
            title_reader: TitleReader::NEW,
            #[cfg(feature = "wide")]
            portable: false,
            #[cfg(feature = "wide")]
            first_text: FirstText::NONE,
        }
    }

    /// Also accepts `…` for `...`, full-width cells, digits and commas, and zero-width spaces.
    pub fn accept_pasted_characters(&mut self) {
        self.replace_pasted = Some(Self::plain_form_of_pasted);
    }

    /// Also accepts a title line after a case. A title that says "input" is skipped, and a title
    /// that says "output" ends the batch. The words may be English, Chinese, Japanese or Korean.
    pub fn accept_titles_between_cases(&mut self) {
        self.read_with_titles = Some(Self::read_header_or_title);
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
    // Inlining saves a host 3% of the instructions for tiny cases, but a chip needs a single copy.
    #[cfg_attr(feature = "wide", inline(always))]
    pub fn push<D: Storage>(
        &mut self,
        input: &mut &[u8],
        storage: &mut D,
    ) -> Result<Option<Event>, ParseError> {
        let event = self.read_to_event(input, storage);
        event.map_err(|error| self.recover(error))
    }

    /// Tells the parser that the input has ended, after [`push`](Self::push) has used all of it.
    /// The last line may still hold events, so call this until it gives [`Event::End`].
    ///
    /// # Errors
    ///
    /// The input ends inside a case, or it has text but no header.
    pub fn finish<D: Storage>(&mut self, storage: &mut D) -> Result<Event, ParseError> {
        let end = self.decoder.place;
        // The end of the input also ends the last line.
        let mut line_end: &[u8] = if self.decoder.is_at_line_start() { b"" } else { b"\n" };
        if let Some(event) = self.push(&mut line_end, storage)? {
            return Ok(event);
        }
        let error = match self.part {
            Part::Header | Part::HeaderAfterError => self.header_reader.error_at_end(end),
            Part::Storage | Part::Rows => Some(self.row_reader.missing_rows(end)),
        };
        match error {
            Some(error) => Err(self.recover(error)),
            None => Ok(Event::End),
        }
    }

    /// Tells the parser that bytes are missing or damaged at this point, and gives the error to
    /// report. The case is dropped, and so is the rest of the line, because we no longer know which
    /// case it belongs to. The parser continues at the next line of exactly three numbers.
    pub fn bytes_lost(&mut self) -> ParseError {
        self.decoder.forget_last_bytes();
        let error = self.decoder.place.error(Cause::BytesLost);
        self.recover(error)
    }

    /// Takes one character off `input` without parsing it, to look at what follows [`Event::End`].
    /// Gives it with its line and column, or `None` if more input is needed. Any line end comes
    /// as `'\n'`, any blank as `' '`, and an accepted pasted character as the plain one.
    pub fn skip_character(&mut self, input: &mut &[u8]) -> Option<(char, u32, u32)> {
        self.expect_header(Context::Recovering);
        loop {
            let Character { found, at } = self.decoder.next_character(input)?;
            let plain = self.plain(found, at);
            if plain.times > 0 {
                #[cfg(feature = "wide")]
                self.first_text.read(plain.character, at);
                return Some((plain.character, at.line, at.column));
            }
        }
    }

    /// Takes a run of up to 32 `.` and `#` in a row. They bring neither an event nor an error.
    /// This costs 420 bytes of flash, and a byte then takes 36 instructions in place of 391.
    #[inline]
    pub(crate) fn take_plain_cells(&mut self, input: &mut &[u8], storage: &mut impl Storage) {
        let is_cell = matches!(input.first(), Some(&(OPEN | ROCK)));
        if is_cell && self.part == Part::Rows && self.decoder.can_skip_cells() {
            let count = self.row_reader.take_plain_cells(input, self.decoder.place, storage);
            self.decoder.skip_cells(count, input);
        }
    }

    #[inline(always)]
    fn read_to_event(
        &mut self,
        input: &mut &[u8],
        storage: &mut impl Storage,
    ) -> Result<Option<Event>, ParseError> {
        self.resume(storage)?;
        loop {
            #[cfg(feature = "wide")]
            self.take_clean_lines(input, storage);
            if self.part == Part::Storage || self.is_header_ended_by_row(input) {
                return self.end_header().map(Some);
            }
            if self.part == Part::Rows && self.row_reader.progress.is_complete() {
                self.row_reader.finish_case(storage)?;
                self.expect_header(Context::AfterCase);
                return Ok(Some(Event::Case));
            }
            self.take_plain_cells(input, storage);
            let Some(Character { found, at }) = self.decoder.next(input)? else { return Ok(None) };
            self.read_character(found, at, storage)?;
        }
    }

    /// Goes on after a pause, in which the caller may have picked another storage.
    #[inline(always)]
    fn resume(&mut self, storage: &mut impl Storage) -> Result<(), ParseError> {
        if self.part == Part::Storage {
            self.begin_case(storage)?;
        } else if self.part == Part::HeaderAfterError {
            self.part = Part::Storage;
        } else if self.part == Part::Rows && !storage.is_filling(self.row_reader.progress.size) {
            // The rows so far are in another storage, so for this one they are lost.
            return Err(self.decoder.place.error(Cause::BytesLost));
        }
        Ok(())
    }

    #[inline(always)]
    fn read_character(
        &mut self,
        found: char,
        at: Place,
        storage: &mut impl Storage,
    ) -> Result<(), ParseError> {
        let Plain { character, times } = self.plain(found, at);
        for _ in 0..times {
            if self.part == Part::Rows {
                self.row_reader.read(character, at, storage)?;
            } else {
                self.header_reader.signs.has_pasted_characters |= character != found;
                self.read_between_cases(character, at)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn plain(&self, found: char, at: Place) -> Plain {
        match self.replace_pasted {
            None => Plain::once(found),
            Some(replace) => replace(self, found, at),
        }
    }

    fn plain_form_of_pasted(&self, found: char, at: Place) -> Plain {
        // A byte order mark comes as a blank that takes no column. It must not cut a side in two.
        // After a zero it stays a blank, because it may stand between `0 0 0` and the next file.
        let is_mark = found == ' ' && at == self.decoder.place;
        if is_mark
            && self.part == Part::Header
            && self.header_reader.numbers.is_in_positive_number()
        {
            return Plain::NOTHING;
        }
        pasted::plain_form_of(found)
    }

    #[inline(always)]
    fn read_between_cases(&mut self, found: char, at: Place) -> Result<(), ParseError> {
        #[cfg(feature = "wide")]
        self.first_text.read(found, at);
        self.header_reader.signs.read(found);
        let is_header_whole = match self.read_with_titles {
            Some(read) => read(self, found, at)?,
            None => self.header_reader.read(found, at)?,
        };
        if found == '\n' {
            self.header_reader.signs = Signs::NONE;
        }
        if is_header_whole {
            self.part = Part::Storage;
        }
        Ok(())
    }

    /// Like `HeaderReader::read`, it says whether the reader now holds a whole header.
    fn read_header_or_title(&mut self, found: char, at: Place) -> Result<bool, ParseError> {
        let last_row_line = self.row_reader.row_place.line;
        match self.title_reader.read(&mut self.header_reader, found, at, last_row_line)? {
            Ended::Nothing => return Ok(false),
            Ended::Header => {}
            Ended::Batch => self.header_reader.numbers.header = Header::TERMINATOR,
        }
        Ok(true)
    }

    #[inline(always)]
    fn expect_header(&mut self, context: Context) {
        self.part = Part::Header;
        self.header_reader = HeaderReader::new(context);
    }

    #[inline(always)]
    fn end_header(&mut self) -> Result<Event, ParseError> {
        self.part = Part::Storage;
        let header = &self.header_reader.numbers.header;
        if header.is_terminator() {
            trace!("batch ends");
            #[cfg(feature = "wide")]
            self.first_text.forget_terminator(header.levels.place.line);
            self.expect_header(Context::LaterBatch);
            return Ok(Event::End);
        }
        let size = header.size_within(self.limit)?;
        trace!("header: {=usize}x{=usize}x{=usize}", size.levels, size.rows, size.columns);
        Ok(Event::Header(size))
    }

    #[inline(always)]
    fn begin_case<D: Storage>(&mut self, storage: &mut D) -> Result<(), ParseError> {
        let header = &self.header_reader.numbers.header;
        let size = header.size_within(D::LIMIT)?;
        storage.begin(size);
        self.row_reader = RowReader::new(size, header.levels.place);
        self.part = Part::Rows;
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
