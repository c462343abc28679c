//! A trail as the caller gets it: as an iterator of moves, or as text.

use core::fmt;
use core::iter::FusedIterator;

use super::exits::Exits;
use super::trail::{Labels, Trail};
use crate::{Direction, Position, Word};

/// The moves from a cell to the exit, which [`moves_from`](crate::FixedDungeon::moves_from) gives.
#[derive(Clone)]
pub struct Moves<'a, W> {
    pub(super) labels: Labels<'a, W>,
    pub(super) trail: Trail,
    /// A trail leads past the exits of the other colour, so with two colours each move looks here.
    pub(super) stops: Option<&'a Exits>,
}

impl<W> Moves<'_, W> {
    fn position(&self) -> Position {
        self.trail.spot.position(self.labels.size)
    }
}

impl<W: Word> Iterator for Moves<'_, W> {
    type Item = Direction;

    fn next(&mut self) -> Option<Direction> {
        if self.stops.is_some_and(|exits| exits.contains(self.trail.spot)) {
            return None;
        }
        self.trail.next(&self.labels)
    }
}

impl<W: Word> FusedIterator for Moves<'_, W> {}

impl<W> fmt::Debug for Moves<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Moves(from {:?})", self.position())
    }
}

#[cfg(feature = "defmt")]
impl<W> defmt::Format for Moves<'_, W> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Moves(from {})", self.position());
    }
}

/// The moves from the start to the exit, one for each minute. It displays the moves that are left.
///
/// ```
/// use dungeon_core::{Cell, Direction, Dungeon, Position, Size};
///
/// let mut dungeon = Dungeon::new();
/// dungeon.reset(Size::new(2, 1, 3), Cell::Open)?;
/// dungeon.set(Position::new(0, 0, 0), Cell::Start)?;
/// dungeon.set(Position::new(1, 0, 2), Cell::Exit)?;
///
/// let mut route = dungeon.route()?.expect("no rock is in the way");
/// assert_eq!(route.len(), 3);
/// assert_eq!(route.to_string(), "east 2, up 1");
/// assert_eq!(route.next(), Some(Direction::East));
/// assert_eq!(route.to_string(), "east 1, up 1");
/// # Ok::<(), dungeon_core::GridError>(())
/// ```
///
/// The route keeps its direction for as long as that is shortest, and is the same at every capacity.
#[derive(Clone)]
pub struct Route<'a, W> {
    moves: Moves<'a, W>,
    minutes_left: u32,
}

impl<'a, W> Route<'a, W> {
    pub(super) fn new(moves: Moves<'a, W>, minutes: u32) -> Self {
        Self { moves, minutes_left: minutes }
    }
}

impl<W: Word> Iterator for Route<'_, W> {
    type Item = Direction;

    fn next(&mut self) -> Option<Direction> {
        self.minutes_left = self.minutes_left.checked_sub(1)?;
        self.moves.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let length = self.minutes_left as usize;
        (length, Some(length))
    }
}

impl<W: Word> ExactSizeIterator for Route<'_, W> {}

impl<W: Word> FusedIterator for Route<'_, W> {}

impl<W: Word> fmt::Display for Route<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut writer = RouteWriter::new(self.moves.trail);
        while writer.advance(&self.moves.labels, f)? {}
        Ok(())
    }
}

impl<W: Word> fmt::Debug for Route<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Route({self})")
    }
}

#[cfg(feature = "defmt")]
impl<W> defmt::Format for Route<'_, W> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Route({} minutes from {})", self.minutes_left, self.moves.position());
    }
}

/// Writes a route as `east 4, south 3`. It makes one move at a time, so that a board needs no
/// buffer for the whole text.
#[derive(Clone, Copy)]
pub(crate) struct RouteWriter {
    trail: Trail,
    /// The number of moves since the last change of direction.
    straight_moves: u32,
}

impl RouteWriter {
    pub(crate) const fn new(trail: Trail) -> Self {
        Self { trail, straight_moves: 0 }
    }

    /// Makes one move. If a straight part ends there, it writes that part. Says whether the route
    /// goes on.
    pub(crate) fn advance<W: Word>(
        &mut self,
        labels: &Labels<'_, W>,
        out: &mut impl fmt::Write,
    ) -> Result<bool, fmt::Error> {
        let heading = self.trail.heading;
        let next_move = self.trail.next(labels);
        let goes_on = next_move.is_some();
        if next_move != Some(heading) && self.straight_moves > 0 {
            out.write_str(heading.name())?;
            out.write_char(' ')?;
            write_number(out, self.straight_moves)?;
            if goes_on {
                out.write_str(", ")?;
            }
            self.straight_moves = 0;
        }
        self.straight_moves += 1;
        Ok(goes_on)
    }
}

/// Most straight parts are short, and `write!` would make `--route` on mazes a tenth slower.
fn write_number(out: &mut impl fmt::Write, number: u32) -> fmt::Result {
    if number < 10 {
        let digit = char::from(b'0' + number as u8);
        return out.write_char(digit);
    }
    write!(out, "{number}")
}
