//! What the caller can read from the labels of the last search.

use super::layout::{Colour, Spot};
use super::trail::{Labels, Trail};
use crate::{Direction, FixedDungeon, Moves, Position, Word};

/// # Read the plan
impl<W: Word, const LEVELS: usize, const ROWS: usize, const COLUMNS: usize, const SLOTS: usize>
    FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>
{
    /// The moves of a shortest route from `from` to the exit, for something that faces `heading`.
    /// The route keeps a direction for as long as that is shortest, and turns back only if no other
    /// first move is as short. Each move takes constant time.
    ///
    /// There are moves for every cell that the last search has reached so far, but none for an exit
    /// itself. Other cells give `None`, and so do all after a change with [`set`](Self::set). With
    /// exits of both colours, there may be no moves until the search ends.
    ///
    /// The moves never enter rock, and never leave an exit. Where a [block](Self::block) is in the
    /// way, they may end early, and it is time to search again.
    ///
    /// After a search for [exits of both colours](Self::start_search_to), the moves from that
    /// search's own `from` are a shortest route. From any other cell they lead to an exit, but
    /// perhaps not by a shortest route. If [`distance_from`](Self::distance_from) gives a number,
    /// all the moves that arrive take that many minutes.
    ///
    /// ```
    /// # use dungeon_core::{Cell, Direction, Dungeon, Position, Size};
    /// # let mut dungeon = Dungeon::new();
    /// dungeon.reset(Size::new(1, 2, 3), Cell::Open)?;
    /// dungeon.set(Position::new(0, 0, 0), Cell::Exit)?;
    /// let robot = Position::new(0, 1, 2);
    /// dungeon.start_search(robot)?;
    /// while dungeon.step()?.is_none() {}
    ///
    /// let moves = dungeon.moves_from(robot, Direction::West).expect("the search has reached it");
    /// assert!(moves.eq([Direction::West, Direction::West, Direction::North]));
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    pub fn moves_from(&self, from: Position, heading: Direction) -> Option<Moves<'_, W>> {
        self.moves(from, Some(heading))
    }

    /// The first move of [`moves_from`](Self::moves_from), for something that has no heading.
    /// A route that is made of these moves has more turns.
    pub fn next_move(&self, from: Position) -> Option<Direction> {
        self.moves(from, None)?.next()
    }

    /// The fewest minutes from `from` to the nearest exit of the last search, or `None`. It never
    /// gives another number, also not after a [block](Self::block).
    ///
    /// It walks the whole route that begins with [`next_move`](Self::next_move), and gives `None`
    /// if a block has broken that one, even where the moves with another heading still arrive.
    /// Otherwise, once the search has [moves](Self::moves_from), these cells have their number:
    ///
    /// - Every open exit. Its number is 0.
    /// - With exits of one colour, every cell that the search has reached.
    /// - With [exits of both colours](Self::start_search_to), every cell on the moves from the
    ///   search's own `from`. Another cell may give `None`. To get its number, search from there.
    ///
    /// **This call takes long,** unlike the others that read the plan. With exits of one colour, it
    /// takes up to 500 Cortex-M0 instructions for each minute. With both colours, it may also walk
    /// the route from the search's own `from` up to seven times, which takes millions of
    /// instructions in a long corridor.
    ///
    /// ```
    /// # use dungeon_core::{Cell, Dungeon, Position, Size};
    /// # let mut dungeon = Dungeon::new();
    /// let column = |column| Position::new(0, 0, column);
    /// let exits = [column(3), column(6)];
    /// dungeon.reset(Size::new(1, 1, 7), Cell::Open)?;
    /// dungeon.start_search_to(column(0), &exits)?;
    /// while dungeon.step()?.is_none() {}
    /// assert_eq!(dungeon.distance_from(column(1)), Some(2));
    /// assert_eq!(dungeon.distance_from(column(5)), None);
    ///
    /// dungeon.start_search_to(column(5), &exits)?;
    /// while dungeon.step()?.is_none() {}
    /// assert_eq!(dungeon.distance_from(column(5)), Some(1));
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    pub fn distance_from(&self, from: Position) -> Option<u32> {
        self.proved_distance(from)
    }

    pub(super) fn moves(&self, from: Position, heading: Option<Direction>) -> Option<Moves<'_, W>> {
        let trail = self.trail(from, heading)?;
        let stops = self.search.has_both_colours.then_some(&self.exits);
        Some(Moves { labels: self.labels(), trail, stops })
    }

    /// Gives `None` unless there is a plan, and `from` has a label in it.
    pub(crate) fn trail(&self, from: Position, heading: Option<Direction>) -> Option<Trail> {
        let spot = Spot::of(self.size, from)?;
        if !self.search.has_plan() {
            return None;
        }
        let has_odd_distance = Colour::of(from) != self.search.colour;
        Trail::new(&self.labels(), spot, has_odd_distance, heading)
    }

    pub(crate) fn labels(&self) -> Labels<'_, W> {
        Labels { slots: &self.slots, size: self.size }
    }
}
