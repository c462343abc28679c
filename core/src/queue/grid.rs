//! The fixed-capacity dungeon: its memory, and filling it.

use core::fmt;

use heapless::Vec;

use super::exits::Exits;
use super::layout::{ROW_STRIDE, Slot, lower_columns, pair_stride, slot_of, slots, spot_of};
use super::ring::Queue;
use super::search::{Search, Stage};
use crate::storage::{Ends, Fill};
use crate::{Cell, GridError, Position, Size, Storage, Word};

/// A dungeon of up to 30×30×30, the judges' limit.
pub type Dungeon = FixedDungeon<u32, 30, 30, 30, { slots(30, 30) }>;

const _: () = assert!(size_of::<Dungeon>() <= 12 * 1024);

/// A dungeon and all the memory that its search needs. Most users want the alias [`Dungeon`].
///
/// `W` needs a bit for each column. `SLOTS` is [`slots(LEVELS, ROWS)`](slots), which stable Rust
/// cannot calculate for you. Parameters that do not agree fail to compile:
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
#[repr(C)] // The busiest fields come first, because a Cortex-M0 loads quickly at short offsets.
pub struct FixedDungeon<
    W,
    const LEVELS: usize,
    const ROWS: usize,
    const COLUMNS: usize,
    const SLOTS: usize,
> {
    pub(super) queue: Queue<SLOTS>,
    pub(super) search: Search<W>,
    size: Size,
    /// All cells after these are rock. So a new case need not clear them, which would take long.
    pub(super) slots: Vec<Slot<W>, SLOTS>,
    pub(super) exits: Exits,
    pub(super) ends: Ends,
}

impl<W: Word, const LEVELS: usize, const ROWS: usize, const COLUMNS: usize, const SLOTS: usize>
    FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>
{
    /// The largest size that this type holds.
    pub const CAPACITY: Size = Size::new(LEVELS, ROWS, COLUMNS);

    /// A dungeon with no cells. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const {
            assert!(LEVELS > 0 && ROWS > 0 && COLUMNS > 0, "a capacity of zero holds nothing");
            assert!(COLUMNS <= W::WIDTH, "the word needs a bit for each column");
            assert!(SLOTS >= slots(LEVELS, ROWS), "SLOTS must be slots(LEVELS, ROWS)");
        }
        Self {
            size: Size::new(0, 0, 0),
            ends: Ends::NONE,
            search: Search::NONE,
            exits: Exits::NONE,
            queue: Queue::new(),
            slots: Vec::new(),
        }
    }

    /// The current size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Where the start is.
    pub const fn start(&self) -> Option<Position> {
        self.ends.start
    }

    /// Where the exit is.
    pub const fn exit(&self) -> Option<Position> {
        self.ends.exit
    }

    /// Makes this a dungeon of `size` with no start and no exit: solid if `fill` is
    /// [`Cell::Rock`], and otherwise all open. The time that this takes grows with the rows.
    ///
    /// # Errors
    ///
    /// [`GridError::BadSize`], and nothing changes.
    pub fn reset(&mut self, size: Size, fill: Cell) -> Result<(), GridError> {
        if !size.fits(Self::CAPACITY) {
            return Err(GridError::BadSize);
        }
        self.begin(size);
        let whole_row = self.whole_row();
        for pair in 0..size.levels.div_ceil(2) {
            let has_upper_level = 2 * pair + 1 < size.levels;
            for slot in 0..pair_stride(size.rows) {
                let is_open = fill != Cell::Rock && slot < size.rows * ROW_STRIDE;
                let levels = if has_upper_level { !W::ZERO } else { lower_columns(slot) };
                // `new` has checked that there is room for every size that fits.
                let _ =
                    self.slots.push(Slot::of(if is_open { whole_row & levels } else { W::ZERO }));
            }
        }
        Ok(())
    }

    /// A one for each column.
    pub(super) fn whole_row(&self) -> W {
        !W::ZERO >> (W::WIDTH.wrapping_sub(self.size.columns) % W::WIDTH)
    }

    /// A cell's slot, and its bit there.
    pub(super) fn locate(&self, position: Position) -> Option<(usize, W)> {
        spot_of(self.size, position).map(|(slot, column)| (slot, W::ONE << column))
    }

    /// Replaces some `columns` of one row with those of `open`.
    #[inline]
    pub(super) fn put_cells(&mut self, level: usize, row: usize, columns: W, open: W) {
        self.search.stage = Stage::None;
        let even_slot = slot_of(self.size, Position::new(level, row, 0));
        // After `reset` every slot is there. The parser adds them as the rows come.
        while self.slots.len() <= even_slot | 1 && self.slots.push(Slot::of(W::ZERO)).is_ok() {}
        for (index, half) in [(even_slot, W::EVEN_COLUMNS), (even_slot ^ 1, !W::EVEN_COLUMNS)] {
            if let Some(slot) = self.slots.get_mut(index) {
                let changed = columns & half;
                *slot = Slot::of(slot.open() & !changed | open & changed);
            }
        }
    }
}

impl<W: Word, const L: usize, const R: usize, const C: usize, const S: usize> Storage
    for FixedDungeon<W, L, R, C, S>
{
}

impl<W: Word, const L: usize, const R: usize, const C: usize, const S: usize> Fill
    for FixedDungeon<W, L, R, C, S>
{
    const LIMIT: Size = Self::CAPACITY;

    fn begin(&mut self, size: Size) {
        self.size = size;
        self.ends = Ends::NONE;
        self.search.stage = Stage::None;
        self.slots.clear();
    }

    #[inline]
    fn put_segment(&mut self, first: Position, open: u32) {
        // A segment may be after the end of its row, or the caller may have changed storages.
        if self.size.contains(first) {
            // `begin` left rock, so only the open cells change.
            let open = W::from_u32(open) << first.column;
            self.put_cells(first.level, first.row, open, open);
        }
    }

    fn finish(&mut self, ends: Ends) {
        self.ends = ends;
        self.search.stage = Stage::None;
    }
}

impl<W: Word, const L: usize, const R: usize, const C: usize, const S: usize> Default
    for FixedDungeon<W, L, R, C, S>
{
    fn default() -> Self {
        Self::new()
    }
}

impl<W, const L: usize, const R: usize, const C: usize, const S: usize> fmt::Debug
    for FixedDungeon<W, L, R, C, S>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Dungeon({})", self.size)
    }
}

#[cfg(feature = "defmt")]
impl<W, const L: usize, const R: usize, const C: usize, const S: usize> defmt::Format
    for FixedDungeon<W, L, R, C, S>
{
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Dungeon({})", self.size);
    }
}
