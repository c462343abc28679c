//! The dungeon type, and the memory that it holds.

use heapless::Vec;

use super::exits::Exits;
use super::layout::slots;
use super::ring::Queue;
use super::search::Search;
use super::slot::Slot;
use crate::storage::Ends;
use crate::{Size, Word};

/// A dungeon of up to 30×30×30, the judges' limit. It takes under 12 KiB.
///
/// ```
/// use dungeon_core::{Cell, Dungeon, Outcome, Position, Size};
///
/// let mut dungeon = Dungeon::new();
/// dungeon.reset(Size::new(1, 2, 3), Cell::Open)?;
/// dungeon.set(Position::new(0, 0, 0), Cell::Start)?;
/// dungeon.set(Position::new(0, 0, 1), Cell::Rock)?;
/// dungeon.set(Position::new(0, 0, 2), Cell::Exit)?;
/// assert_eq!(dungeon.solve()?, Outcome::Escaped(4));
///
/// // With `{:#?}`, it shows its cells as judge text.
/// assert_eq!(format!("{dungeon:#?}"), "1 2 3\nS#E\n...\n\n");
/// # Ok::<(), dungeon_core::GridError>(())
/// ```
///
/// Its methods are those of [`FixedDungeon`].
pub type Dungeon = FixedDungeon<u32, 30, 30, 30, { slots(30, 30) }>;

const _: () = assert!(size_of::<Dungeon>() <= 12 * 1024);

/// A dungeon of any fixed capacity, with all the memory that its search needs.
///
/// ```
/// use dungeon_core::{Cell, FixedDungeon, Outcome, Position, Size, slots};
///
/// // One level of up to 16 rows and 16 columns.
/// type Map = FixedDungeon<u16, 1, 16, 16, { slots(1, 16) }>;
/// assert!(size_of::<Map>() < 600);
///
/// let mut map = Map::new();
/// map.reset(Size::new(1, 3, 4), Cell::Open)?;
/// map.set(Position::new(0, 0, 0), Cell::Start)?;
/// map.set(Position::new(0, 2, 3), Cell::Exit)?;
/// assert_eq!(map.solve()?, Outcome::Escaped(5));
/// # Ok::<(), dungeon_core::GridError>(())
/// ```
///
/// For the judges' limit of 30×30×30, use the alias [`Dungeon`].
///
/// # Which search?
///
/// | you want | call | it works |
/// |---|---|---|
/// | The minutes from the start to the exit | [`solve`](Self::solve) | at once |
/// | The moves as well | [`route`](Self::route) | at once |
/// | Every cell's minutes from the start | [`flood`](Self::flood) | at once |
/// | Moves from a robot's cell to the exit | [`start_search`](Self::start_search) | in steps |
/// | Moves from every cell to the exit | [`start_full_search`](Self::start_full_search) | in steps |
/// | Moves to the nearest of several exits | [`start_search_to`](Self::start_search_to) | in steps |
///
/// Each but `flood` leaves a *plan*, which [`moves_from`](Self::moves_from) reads. A new search
/// ends the old one and its plan. So do [`reset`](Self::reset), a new case from the
/// [`Parser`](crate::Parser), and each change by [`set`](Self::set) or [`set_row`](Self::set_row).
/// Only [`block`](Self::block) changes a cell and keeps the plan.
///
/// # Parameters
///
/// The word `W` needs a bit for each column. `SLOTS` is [`slots(LEVELS, ROWS)`](slots), which stable
/// Rust cannot calculate for you. Parameters that do not agree fail to compile:
///
/// ```compile_fail,E0080
/// # use dungeon_core::{FixedDungeon, slots};
/// let word_too_narrow = FixedDungeon::<u8, 4, 4, 9, { slots(4, 4) }>::new();
/// ```
///
/// ```compile_fail,E0080
/// # use dungeon_core::{FixedDungeon, slots};
/// let queue_too_short = FixedDungeon::<u8, 4, 4, 8, { slots(4, 4) - 1 }>::new();
/// ```
#[derive(Clone)]
// This keeps the fields in their order, with the busiest first. A Cortex-M0 needs extra
// instructions for a field that lies far from the beginning: 15% more for a step at 31×31.
#[repr(C)]
pub struct FixedDungeon<
    W,
    const LEVELS: usize,
    const ROWS: usize,
    const COLUMNS: usize,
    const SLOTS: usize,
> {
    pub(super) queue: Queue<SLOTS>,
    pub(super) search: Search<W>,
    pub(super) size: Size,
    /// All the cells after these slots are rock. So a new case only has to shorten the list.
    pub(super) slots: Vec<Slot<W>, SLOTS>,
    /// The exits of the last search. They need not be the dungeon's own exit, which is in `ends`.
    pub(super) exits: Exits,
    pub(super) ends: Ends,
}

/// # Make
impl<W: Word, const LEVELS: usize, const ROWS: usize, const COLUMNS: usize, const SLOTS: usize>
    FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>
{
    /// The largest size that this type holds.
    pub const CAPACITY: Size = Size::new(LEVELS, ROWS, COLUMNS);

    /// A dungeon with no cells. In firmware, put it in a `static`: it is all zeros, and so takes
    /// no flash.
    pub const fn new() -> Self {
        const {
            assert!(LEVELS > 0 && ROWS > 0 && COLUMNS > 0, "a capacity of zero holds nothing");
            assert!(COLUMNS <= W::WIDTH, "the word needs a bit for each column");
            assert!(SLOTS >= slots(LEVELS, ROWS), "SLOTS must be slots(LEVELS, ROWS)");
        }
        Self {
            queue: Queue::new(),
            search: Search::NONE,
            size: Size::new(0, 0, 0),
            slots: Vec::new(),
            exits: Exits::NONE,
            ends: Ends::NONE,
        }
    }

    /// The current size.
    pub const fn size(&self) -> Size {
        self.size
    }
}

impl<W: Word, const LEVELS: usize, const ROWS: usize, const COLUMNS: usize, const SLOTS: usize>
    Default for FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>
{
    fn default() -> Self {
        Self::new()
    }
}
