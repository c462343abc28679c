//! The serial protocol, with no I/O of its own: judge text in, one line out for each case.
//!
//! [`Protocol`] is the board's end. The constants are also for a program that talks to a board.

use core::fmt::{self, Write as _};

use heapless::String;

use crate::queue::RouteWriter;
use crate::{Event, FixedDungeon, ParseError, Parser, Size, Word};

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

/// A reply is sent in pieces, and the longest piece is an error line. It has at most 43 bytes for
/// `Error: ` and the place, and 2 for the line end. The longest cause is `SwappedSides`, with 78
/// bytes of words and 4 numbers of at most 5 digits, because a queue entry has 16 bits.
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

/// The board's end of the serial protocol, for a USB stack, an interrupt handler or RTIC to drive.
///
/// ```
/// use dungeon_core::Dungeon;
/// use dungeon_core::protocol::{Action, Protocol};
///
/// let mut input = "1 1 3\nS.E\n".as_bytes();
/// let mut output = Vec::new();
/// let mut dungeon = Dungeon::new(); // In firmware, put it in a `static`.
/// let mut protocol = Protocol::new(&mut dungeon);
/// loop {
///     match protocol.poll() {
///         Action::Send(bytes) => {
///             output.push(bytes[0]);
///             protocol.sent(1);
///         }
///         Action::Receive if input.is_empty() => protocol.end_of_input(),
///         Action::Receive => {
///             let taken = protocol.receive(input);
///             input = &input[taken..];
///         }
///         Action::Work => {}
///         Action::Done => break,
///     }
/// }
/// assert!(output.ends_with(b"Escaped in 2 minute(s).\r\n"));
/// ```
///
/// It never waits. For a [`Dungeon`](crate::Dungeon), no call takes more than 2,000 Cortex-M0
/// instructions, unless it writes an error line.
///
/// Each case gets its answer when its last row ends. The constants of [this module](self) give the
/// other requests and replies.
pub struct Protocol<'a, D> {
    task: Task,
    /// A loss waits here until all that came before it is answered.
    has_lost_bytes: bool,
    /// The end of the input waits in the same way.
    has_input_ended: bool,
    /// Whether the last case that came has been answered, and no error has followed it.
    is_answered: bool,
    dungeon: &'a mut D,
    /// How much of `piece` has been sent.
    sent_bytes: usize,
    /// What is being sent: a whole line, or one straight part of a route.
    piece: String<LONGEST_PIECE>,
    parser: Parser,
}

/// What comes after the current piece has been sent.
#[derive(Clone, Copy)]
enum Task {
    Restart,
    Read,
    /// This byte has shown that the character before it was broken, and has not been read itself.
    ReadAgain(u8),
    Search,
    WriteRoute(RouteWriter),
}

impl<'a, W: Word, const LEVELS: usize, const ROWS: usize, const COLUMNS: usize, const SLOTS: usize>
    Protocol<'a, FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>>
{
    const LARGEST_SIZE: Size = FixedDungeon::<W, LEVELS, ROWS, COLUMNS, SLOTS>::CAPACITY;

    /// A protocol that reads its cases into `dungeon`. Its first reply is the `Ready` line.
    pub const fn new(dungeon: &'a mut FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>) -> Self {
        Self {
            task: Task::Restart,
            has_lost_bytes: false,
            has_input_ended: false,
            is_answered: false,
            dungeon,
            sent_bytes: 0,
            piece: String::new(),
            parser: Parser::new(Self::LARGEST_SIZE),
        }
    }

    /// Does a little work if there is any, and says what is needed next.
    pub fn poll(&mut self) -> Action<'_> {
        self.poll_with(FixedDungeon::<W, LEVELS, ROWS, COLUMNS, SLOTS>::WORK_PER_STEP)
    }

    /// Takes bytes from the front of `input`, and says how many. To keep the call short, that may
    /// be fewer than it was given. Right after [`Action::Receive`], it is at least one. While a
    /// search or a reply is under way, it is none.
    #[must_use = "the bytes that were not taken have to be given again"]
    pub fn receive(&mut self, input: &[u8]) -> usize {
        let Some(&first) = input.first() else { return 0 };
        if !self.wants_input() {
            return 0;
        }
        let mut rest = input;
        self.parser.take_plain_cells(&mut rest, self.dungeon);
        let plain_cells = input.len() - rest.len();
        if plain_cells > 0 {
            return plain_cells;
        }
        self.read_byte(first);
        1
    }

    /// Tells the protocol that the first `count` bytes of the last [`Action::Send`] have been sent.
    pub fn sent(&mut self, count: usize) {
        self.sent_bytes = self.sent_bytes.saturating_add(count);
        if self.sent_bytes >= self.piece.len() {
            self.sent_bytes = 0;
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
            let unsent = self.piece.as_bytes().get(self.sent_bytes..).unwrap_or_default();
            return Action::Send(unsent);
        }
        match &mut self.task {
            Task::Restart => self.restart(),
            Task::Search => self.continue_search(work),
            Task::WriteRoute(writer) => {
                let goes_on = writer.advance(&self.dungeon.labels(), &mut self.piece);
                if goes_on != Ok(true) {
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
            _ => self.parse_byte(byte),
        }
    }

    fn parse_byte(&mut self, byte: u8) {
        let mut input: &[u8] = &[byte];
        let pushed = self.parser.push(&mut input, self.dungeon);
        if let Some(parsed) = pushed.transpose() {
            self.handle(parsed);
        }
        if !input.is_empty() {
            self.task = Task::ReadAgain(byte);
        }
    }

    fn handle(&mut self, parsed: Result<Event, ParseError>) {
        match parsed {
            // The route of the last case can still be asked for.
            Ok(Event::End) => return,
            Ok(Event::Header(_)) => {}
            Ok(Event::Case) => self.begin_search(),
            Err(error) => self.reply(&[ERROR], &error),
        }
        self.is_answered = false;
    }

    fn restart(&mut self) {
        self.task = Task::Read;
        self.parser = Parser::new(Self::LARGEST_SIZE);
        self.reply(&[READY, env!("CARGO_PKG_VERSION"), CAPACITY], &Self::LARGEST_SIZE);
    }

    /// This cannot fail, because the parser gives only cases with a start and an exit.
    fn begin_search(&mut self) {
        let Some(start) = self.dungeon.start() else { return };
        if self.dungeon.start_search(start).is_ok() {
            self.task = Task::Search;
        }
    }

    /// Nor can this, because nothing else can change the dungeon.
    fn continue_search(&mut self, work: usize) {
        if let Ok(Some(outcome)) = self.dungeon.step_by(work) {
            self.task = Task::Read;
            self.is_answered = true;
            self.reply(&[], &outcome);
        }
    }

    fn begin_route(&mut self) {
        let trail = match self.dungeon.start() {
            Some(start) if self.is_answered => self.dungeon.trail(start, None),
            _ => None,
        };
        if let Some(trail) = trail {
            self.task = Task::WriteRoute(RouteWriter::new(trail));
            self.write(ROUTE);
        } else {
            self.reply(&[ROUTE], &format_args!("none"));
        }
    }

    /// Writes a whole line: `texts`, and then `value`. The texts are copied, because the code that
    /// formats a `&str` would take 680 bytes of flash, for padding that is never used.
    fn reply(&mut self, texts: &[&str], value: &dyn fmt::Display) {
        for text in texts {
            self.write(text);
        }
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
