//! The serial protocol, with no I/O of its own: judge text in, one line out for each case.
//!
//! [`Protocol`] is the board's end. The constants are also for a program that talks to a board.

use core::fmt::{self, Write as _};

use heapless::String;

use crate::queue::Walk;
use crate::{Event, FixedDungeon, GridError, Outcome, ParseError, Parser, Word};

/// Ctrl-C. The board drops a half-read case and replies with a [`READY`] line.
pub const RESTART: u8 = 0x03;

/// Ctrl-R. The board replies with a [`ROUTE`] line.
pub const ASK_ROUTE: u8 = 0x12;

/// Begins the line that names the version, and then the [`CAPACITY`].
pub const READY: &str = "Ready: dungeon ";

/// Stands before the largest size in a [`READY`] line.
pub const CAPACITY: &str = ", up to ";

/// Begins the line with the moves of the case that was just answered.
pub const ROUTE: &str = "Route: ";

/// Begins the line that reports bad input or lost bytes.
pub const ERROR: &str = "Error: ";

const LINE_END: &str = "\r\n";

/// The longest piece is an error line. It has at most 43 bytes for `Error: ` and the place, and
/// 2 for the line end. The longest cause is `SwappedSides`, with 78 bytes of words and 4 numbers
/// of at most 5 digits, because a queue entry has 16 bits.
const LONGEST_PIECE: usize = 43 + 2 + 78 + 4 * 5;

/// What a [`Protocol`] needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Action<'a> {
    /// Send these bytes, or some of them, and tell [`Protocol::sent`] how many.
    Send(&'a [u8]),
    /// Give [`Protocol::receive`] more input.
    Receive,
    /// It has done a little work. Call [`Protocol::poll`] again.
    Work,
    /// The input has ended, and every reply has been sent.
    Done,
}

/// The board's end of the serial protocol, for a USB stack, an interrupt handler or RTIC to
/// drive. It never waits, and it searches in small steps.
///
/// | in | out, with CRLF |
/// |---|---|
/// | nothing yet, or Ctrl-C, which drops a half-read case | `Ready: dungeon VERSION, up to 30x30x30` |
/// | a case's last row | the judge's answer |
/// | Ctrl-R | `Route: east 4, south 3, up 1` for the case just answered, or `Route: none` |
/// | bad input | `Error: …`; it continues at the next line of exactly three numbers |
///
/// ```
/// use dungeon_core::Dungeon;
/// use dungeon_core::protocol::{Action, Protocol};
///
/// let (mut input, mut output) = (&b"1 1 3\nS.E\n"[..], Vec::new());
/// let mut dungeon = Dungeon::new();
/// let mut protocol = Protocol::new(&mut dungeon);
/// loop {
///     match protocol.poll() {
///         Action::Send(bytes) => {
///             output.push(bytes[0]);
///             protocol.sent(1);
///         }
///         Action::Receive if input.is_empty() => protocol.end_of_input(),
///         Action::Receive => input = &input[protocol.receive(input)..],
///         Action::Work => {}
///         Action::Done => break,
///     }
/// }
/// assert!(output.ends_with(b"Escaped in 2 minute(s).\r\n"));
/// ```
pub struct Protocol<'a, D> {
    task: Task,
    /// These two wait here until all that came before them is answered.
    has_lost_bytes: bool,
    has_input_ended: bool,
    /// For the last case that came, if the dungeon holds it whole and it has a route.
    minutes: Option<u32>,
    dungeon: &'a mut D,
    /// How much of `piece` has been sent.
    sent: usize,
    piece: String<LONGEST_PIECE>,
    parser: Parser,
}

/// What comes after the current piece has been sent.
#[derive(Clone, Copy)]
enum Task {
    Restart,
    Read,
    Search,
    WriteRoute(Walk),
}

impl<'a, W: Word, const L: usize, const R: usize, const C: usize, const S: usize>
    Protocol<'a, FixedDungeon<W, L, R, C, S>>
{
    /// A protocol that reads its cases into `dungeon`. Its first reply is the `Ready` line.
    #[inline(never)] // Its parts are then built on a stack frame that does not stay.
    pub const fn new(dungeon: &'a mut FixedDungeon<W, L, R, C, S>) -> Self {
        Self {
            task: Task::Restart,
            has_lost_bytes: false,
            has_input_ended: false,
            minutes: None,
            dungeon,
            sent: 0,
            piece: String::new(),
            parser: Parser::new(FixedDungeon::<W, L, R, C, S>::CAPACITY),
        }
    }

    /// Does a little work if there is any, and says what is needed next.
    pub fn poll(&mut self) -> Action<'_> {
        self.poll_with(FixedDungeon::step)
    }

    /// Takes bytes from the front of `input`, and says how many. It stops where a reply begins,
    /// and takes none until [`poll`](Self::poll) gives [`Action::Receive`] again.
    #[must_use = "the bytes that were not taken have to be given again"]
    pub fn receive(&mut self, input: &[u8]) -> usize {
        let mut taken = 0;
        while let Some(&byte) = input.get(taken).filter(|_| self.wants_input()) {
            // The parser leaves a byte that only shows an error in the bytes before it.
            let mut rest = &[byte][..];
            match byte {
                RESTART => self.task = Task::Restart,
                ASK_ROUTE => self.begin_route(),
                _ => {
                    if let Some(parsed) = self.parser.push(&mut rest, self.dungeon).transpose() {
                        self.handle(parsed);
                    }
                    if !rest.is_empty() {
                        continue;
                    }
                }
            }
            taken += 1;
        }
        taken
    }

    /// Tells it that the first `count` bytes of the last [`Action::Send`] have been sent.
    pub fn sent(&mut self, count: usize) {
        self.sent = self.sent.saturating_add(count);
        if self.sent >= self.piece.len() {
            self.sent = 0;
            self.piece.clear();
        }
    }

    /// Tells it that bytes were lost or damaged, after the last byte that it has taken. That
    /// fails the case, like bad input.
    pub fn bytes_lost(&mut self) {
        self.has_lost_bytes = true;
    }

    /// Tells it that no more input will come.
    pub fn end_of_input(&mut self) {
        self.has_input_ended = true;
    }

    pub(super) fn poll_without_pauses(&mut self) -> Action<'_> {
        self.poll_with(|dungeon| dungeon.step_by(usize::MAX))
    }

    pub(super) fn is_in_reply(&self) -> bool {
        !self.piece.is_empty() || matches!(self.task, Task::WriteRoute(_))
    }

    fn wants_input(&self) -> bool {
        let is_free = self.piece.is_empty() && matches!(self.task, Task::Read);
        is_free && !self.has_lost_bytes && !self.has_input_ended
    }

    fn poll_with(
        &mut self,
        step: impl FnOnce(&mut FixedDungeon<W, L, R, C, S>) -> Result<Option<Outcome>, GridError>,
    ) -> Action<'_> {
        if !self.piece.is_empty() {
            return Action::Send(self.piece.as_bytes().get(self.sent..).unwrap_or_default());
        }
        match &mut self.task {
            Task::Restart => self.restart(),
            Task::Search => {
                // The search cannot fail, because nothing else can change the dungeon.
                if let Ok(Some(outcome)) = step(self.dungeon) {
                    (self.task, self.minutes) = (Task::Read, outcome.minutes());
                    self.reply(format_args!("{outcome}{LINE_END}"));
                }
            }
            Task::WriteRoute(walk) if walk.has_arrived() => {
                self.task = Task::Read;
                self.reply(format_args!("{LINE_END}"));
            }
            Task::WriteRoute(walk) => _ = walk.write_run(self.dungeon.labels(), &mut self.piece),
            Task::Read if self.has_lost_bytes => {
                self.has_lost_bytes = false;
                let error = self.parser.bytes_lost();
                self.handle(Err(error));
            }
            Task::Read if self.has_input_ended => match self.parser.finish(self.dungeon) {
                Ok(Event::End) => return Action::Done,
                parsed => self.handle(parsed),
            },
            Task::Read => return Action::Receive,
        }
        Action::Work
    }

    fn restart(&mut self) {
        let (version, capacity) =
            (env!("CARGO_PKG_VERSION"), FixedDungeon::<W, L, R, C, S>::CAPACITY);
        (self.task, self.parser) = (Task::Read, Parser::new(capacity));
        self.reply(format_args!("{READY}{version}{CAPACITY}{capacity}{LINE_END}"));
    }

    fn begin_route(&mut self) {
        if let Some((start, minutes)) = self.dungeon.start().zip(self.minutes) {
            self.task = Task::WriteRoute(Walk::new(start, minutes));
            self.reply(format_args!("{ROUTE}"));
        } else {
            self.reply(format_args!("{ROUTE}none{LINE_END}"));
        }
    }

    fn handle(&mut self, parsed: Result<Event, ParseError>) {
        match parsed {
            Ok(Event::End) => return,
            Ok(Event::Header(_)) => {}
            Ok(Event::Case) => {
                if self.dungeon.start().is_some_and(|from| self.dungeon.start_search(from).is_ok())
                {
                    self.task = Task::Search;
                }
            }
            Err(error) => self.reply(format_args!("{ERROR}{error}{LINE_END}")),
        }
        self.minutes = None;
    }

    fn reply(&mut self, piece: fmt::Arguments<'_>) {
        let written = self.piece.write_fmt(piece);
        debug_assert!(written.is_ok(), "there is room for the longest piece");
    }
}

impl<D: fmt::Debug> fmt::Debug for Protocol<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Protocol({:?})", self.dungeon)
    }
}

#[cfg(feature = "defmt")]
impl<D: defmt::Format> defmt::Format for Protocol<'_, D> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Protocol({})", *self.dungeon);
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::{ERROR, LINE_END, LONGEST_PIECE};
    use crate::{Cause, ParseError};

    #[test]
    fn the_longest_error_line_fits_exactly() {
        let cause = Cause::SwappedSides { levels: 65_535, rows: 65_535 };
        let error = ParseError::new(u32::MAX, u32::MAX, cause);
        assert_eq!(std::format!("{ERROR}{error}{LINE_END}").len(), LONGEST_PIECE);
    }
}
