//! The serial protocol, with no I/O of its own: judge text in, one line out for each case.
//!
//! [`Protocol`] is the board's end. The constants are also for a program that talks to a board.

use core::fmt::{self, Write as _};

use heapless::String;

use crate::queue::RouteWriter;
use crate::{Event, FixedDungeon, ParseError, Parser, Word};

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
    /// A little work has been done. Call [`Protocol::poll`] again.
    Work,
    /// The input has ended, and every reply has been sent.
    Done,
}

/// The board's end of the serial protocol, for a USB stack, an interrupt handler or RTIC to
/// drive. It never waits. For a [`Dungeon`](crate::Dungeon), no call takes more than 2,000
/// Cortex-M0 instructions, unless it writes an error line.
///
/// Each case gets its answer when its last row ends. The constants of this module give the other
/// requests and replies, and `docs/firmware.md` has the whole protocol.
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
    /// Whether the last case that came has been answered, and no error has followed it.
    is_answered: bool,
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
    /// The parser has left this byte, which only showed that the character before it was broken.
    ReadAgain(u8),
    Search,
    WriteRoute(RouteWriter),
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
            is_answered: false,
            dungeon,
            sent: 0,
            piece: String::new(),
            parser: Parser::new(FixedDungeon::<W, L, R, C, S>::CAPACITY),
        }
    }

    /// Does a little work if there is any, and says what is needed next.
    pub fn poll(&mut self) -> Action<'_> {
        self.poll_with(FixedDungeon::<W, L, R, C, S>::WORK_PER_STEP)
    }

    /// Takes bytes from the front of `input`, and says how many. To keep the call short, that may
    /// be fewer than it was given. Right after [`Action::Receive`], it is at least one. While a
    /// search or a reply is under way, it is none.
    #[must_use = "the bytes that were not taken have to be given again"]
    pub fn receive(&mut self, input: &[u8]) -> usize {
        let Some(&first) = input.first().filter(|_| self.wants_input()) else { return 0 };
        let mut rest = input;
        self.parser.take_plain_cells(&mut rest, self.dungeon);
        if rest.len() < input.len() {
            return input.len() - rest.len();
        }
        self.read_byte(first);
        1
    }

    /// Tells the protocol that the first `count` bytes of the last [`Action::Send`] have been sent.
    pub fn sent(&mut self, count: usize) {
        self.sent = self.sent.saturating_add(count);
        if self.sent >= self.piece.len() {
            self.sent = 0;
            self.piece.clear();
        }
    }

    /// Tells the protocol that bytes were lost or damaged, after the last byte that it has taken.
    /// That fails the case, like bad input.
    pub fn bytes_lost(&mut self) {
        self.has_lost_bytes = true;
    }

    /// Tells the protocol that no more input will come.
    pub fn end_of_input(&mut self) {
        self.has_input_ended = true;
    }

    pub(super) fn is_in_reply(&self) -> bool {
        !self.piece.is_empty() || matches!(self.task, Task::WriteRoute(_))
    }

    fn wants_input(&self) -> bool {
        let is_free = self.piece.is_empty() && matches!(self.task, Task::Read);
        is_free && !self.has_lost_bytes && !self.has_input_ended
    }

    /// `work` is the number of slots that a step of the search may expand.
    pub(super) fn poll_with(&mut self, work: usize) -> Action<'_> {
        if !self.piece.is_empty() {
            return Action::Send(self.piece.as_bytes().get(self.sent..).unwrap_or_default());
        }
        match &mut self.task {
            Task::Restart => self.restart(),
            Task::Search => {
                // The search cannot fail, because nothing else can change the dungeon.
                if let Ok(Some(outcome)) = self.dungeon.step_by(work) {
                    (self.task, self.is_answered) = (Task::Read, true);
                    self.reply(&[], &outcome);
                }
            }
            Task::WriteRoute(writer) => {
                if writer.advance(&self.dungeon.labels(), &mut self.piece) != Ok(true) {
                    self.task = Task::Read;
                    self.write(LINE_END);
                }
            }
            &mut Task::ReadAgain(byte) => self.read_byte(byte),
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

    fn read_byte(&mut self, byte: u8) {
        self.task = Task::Read;
        match byte {
            RESTART => self.task = Task::Restart,
            ASK_ROUTE => self.begin_route(),
            _ => {
                let mut rest = &[byte][..];
                if let Some(parsed) = self.parser.push(&mut rest, self.dungeon).transpose() {
                    self.handle(parsed);
                }
                if !rest.is_empty() {
                    self.task = Task::ReadAgain(byte);
                }
            }
        }
    }

    fn restart(&mut self) {
        let capacity = FixedDungeon::<W, L, R, C, S>::CAPACITY;
        (self.task, self.parser) = (Task::Read, Parser::new(capacity));
        self.reply(&[READY, env!("CARGO_PKG_VERSION"), CAPACITY], &capacity);
    }

    fn begin_route(&mut self) {
        let start = self.dungeon.start().filter(|_| self.is_answered);
        if let Some(trail) = start.and_then(|start| self.dungeon.trail(start, None)) {
            self.task = Task::WriteRoute(RouteWriter::new(trail));
            self.write(ROUTE);
        } else {
            self.reply(&[ROUTE], &format_args!("none"));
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
            Err(error) => self.reply(&[ERROR], &error),
        }
        self.is_answered = false;
    }

    /// Writes a whole line. To format a `&str` would take 600 bytes of flash, so `words` are copied.
    fn reply(&mut self, words: &[&str], value: &dyn fmt::Display) {
        words.iter().for_each(|words| self.write(words));
        let written = write!(self.piece, "{value}\r\n");
        debug_assert!(written.is_ok(), "there is room for the longest piece");
    }

    fn write(&mut self, text: &str) {
        let written = self.piece.push_str(text);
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
        let error = ParseError { line: u32::MAX, column: u32::MAX, cause };
        assert_eq!(std::format!("{ERROR}{error}{LINE_END}").len(), LONGEST_PIECE);
    }
}
