//! A cell's distance, which is given only where it is proved to be the fewest minutes.
//!
//! The labels lead to the exits of one colour, and prove that none of those is nearer than the end
//! of a trail. They know nothing of the other colour, so that needs a proof of its own.

use super::layout::Spot;
use crate::{Cell, Direction, FixedDungeon, Position, Word};

impl<W: Word, const LEVELS: usize, const ROWS: usize, const COLUMNS: usize, const SLOTS: usize>
    FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>
{
    pub(super) fn proved_distance(&self, cell: Position) -> Option<u32> {
        let Some(mut moves) = self.moves(cell, None) else {
            return self.is_exit_without_label(cell).then_some(0);
        };
        let minutes = moves.by_ref().count();
        // A trail may also stop at an exit of the other colour, which it has met by chance. With
        // another heading, the moves could miss that exit and take longer.
        let mut own_exits = self.exits.of_colour(self.search.colour);
        let end = moves.trail.spot;
        let is_an_exit = minutes == 0 && self.exits.contains(end);
        if !is_an_exit && !own_exits.any(|exit| exit == end) {
            return None;
        }
        let is_fewest = self.is_other_colour_too_far(cell, minutes) || self.is_on_the_way(cell);
        is_fewest.then_some(minutes as u32)
    }

    /// The search has not begun at the exits of the other colour, so it may not have reached them.
    fn is_exit_without_label(&self, cell: Position) -> bool {
        let is_exit = Spot::of(self.size, cell).is_some_and(|spot| self.exits.contains(spot));
        is_exit && self.search.has_plan() && self.get(cell) != Some(Cell::Rock)
    }

    /// Whether each exit of the other colour would take `minutes` or more, even with no rock.
    fn is_other_colour_too_far(&self, cell: Position, minutes: usize) -> bool {
        let mut exits = self.exits.of_colour(self.search.colour.other());
        exits.all(|exit| cell.straight_distance(exit.position(self.size)) >= minutes)
    }

    /// Whether the moves from the search's own `from` lead through `cell`, with any first heading
    /// or with none. An exit that was nearer to such a cell would be nearer to `from` too, and the
    /// search has shown that none is.
    fn is_on_the_way(&self, cell: Position) -> bool {
        let leads_through = |heading| self.walk_to(cell, heading).is_some();
        leads_through(None) || Direction::ALL.into_iter().map(Some).any(leads_through)
    }

    /// Moves as a robot does that begins at the search's own `from`. Gives `None` if the moves end
    /// before they reach `cell`.
    fn walk_to(&self, cell: Position, mut heading: Option<Direction>) -> Option<()> {
        let mut robot = self.search.from().position(self.size);
        while robot != cell {
            let direction = self.moves(robot, heading)?.next()?;
            robot = robot.step(direction)?;
            if heading.is_some() {
                heading = Some(direction);
            }
        }
        Some(())
    }
}
