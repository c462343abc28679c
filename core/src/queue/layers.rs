//! The work of a search on the cells: it clears old labels, and writes new ones layer by layer.

use super::exits::Exits;
use super::layout::{SLOTS_PER_ROW, lower_columns, slots_per_pair, twin_of};
use super::ring::Queue;
use super::search::{NEVER, Search, Stage};
use super::slot::{Label, Slot};
use crate::{FixedDungeon, Word};

/// Work is counted in slots that are expanded. To clear this many takes no longer than one of those.
const SLOTS_CLEARED_PER_WORK: usize = 10;

/// Some cells that have just got their labels.
pub(super) struct Reached<W> {
    pub(super) slot: usize,
    pub(super) cells: W,
    pub(super) distance: u32,
}

impl<W: Word, const LEVELS: usize, const ROWS: usize, const COLUMNS: usize, const SLOTS: usize>
    FixedDungeon<W, LEVELS, ROWS, COLUMNS, SLOTS>
{
    /// Does `work`, or less if the stage ends first, and tells `report` of the cells that it reaches.
    pub(super) fn advance(&mut self, work: usize, report: impl FnMut(Reached<W>)) {
        let search = &mut self.search;
        // The length is never above `SLOTS`. When the compiler sees that too, one bounds check
        // serves for a slot and for its flag in the queue. That saves 1 to 5% of a search.
        let slots_in_use = self.slots.len().min(SLOTS);
        let mut labeller = Labeller::<_, _, LEVELS, SLOTS> {
            slots: self.slots.get_mut(..slots_in_use).unwrap_or_default(),
            queue: &mut self.queue,
            slots_per_pair: slots_per_pair(self.size),
            distance: search.distance,
            report,
        };
        match search.stage {
            Stage::Clearing if search.slots_to_clear == 0 => {
                labeller.label_exits(search, &self.exits);
            }
            Stage::Clearing => labeller.clear(search, work.min(SLOTS) * SLOTS_CLEARED_PER_WORK),
            Stage::Expanding => labeller.expand_layers(search, work),
            Stage::None | Stage::Ended | Stage::Reported | Stage::Blocked => {}
        }
        search.distance = labeller.distance;
    }
}

/// What the inner loop needs, apart from the dungeon, so that it can stay in registers.
struct Labeller<'a, W, Report, const LEVELS: usize, const SLOTS: usize> {
    /// These are only the slots in use, so the bounds check is also the test for the top and the
    /// bottom of the dungeon.
    slots: &'a mut [Slot<W>],
    queue: &'a mut Queue<SLOTS>,
    slots_per_pair: usize,
    distance: u32,
    report: Report,
}

impl<W: Word, Report: FnMut(Reached<W>), const LEVELS: usize, const SLOTS: usize>
    Labeller<'_, W, Report, LEVELS, SLOTS>
{
    /// Removes the labels from up to `count` slots, from the last one down.
    // The compiler then gives the registers to the loop that expands, which saves 3% on a Cortex-M4.
    #[cold]
    fn clear(&mut self, search: &mut Search<W>, count: usize) {
        let end = search.slots_to_clear;
        let first = end.saturating_sub(count);
        search.slots_to_clear = first;
        for slot in self.slots.get_mut(first..end).unwrap_or_default() {
            *slot = Slot::with_open(slot.open());
        }
        self.queue.clear(first..end);
    }

    /// Makes the first layer.
    #[cold] // The reason is that of `clear`.
    fn label_exits(&mut self, search: &mut Search<W>, exits: &Exits) {
        search.stage = Stage::Expanding;
        search.minutes = NEVER;
        search.slots_to_expand = 0;
        self.distance = 0;
        for exit in exits.of_colour(search.colour) {
            self.reach(exit.slot, exit.bit());
        }
    }

    #[inline(always)]
    fn expand_layers(&mut self, search: &mut Search<W>, mut work: usize) {
        while work > 0 {
            if search.slots_to_expand == 0 {
                if self.has_reached_from(search) {
                    // A full search comes here again for each later layer.
                    search.minutes = search.minutes.min(self.distance);
                }
                // A layer has been expanded, so the queue now holds exactly the next one.
                search.slots_to_expand = self.queue.len();
                let has_answer = search.minutes != NEVER;
                if search.slots_to_expand == 0 || (has_answer && !search.is_full) {
                    search.end_round(self.slots.len());
                    return;
                }
                self.distance += 1;
            }
            let count = search.slots_to_expand.min(work);
            search.slots_to_expand -= count;
            work -= count;
            self.expand_slots(count);
        }
    }

    #[inline(always)]
    fn has_reached_from(&self, search: &Search<W>) -> bool {
        self.slots.get(search.from_slot).is_some_and(|slot| slot.seen().has_any(search.from_bit))
    }

    /// Takes `count` slots out of the queue, and makes all six moves from their cells.
    #[inline(always)]
    fn expand_slots(&mut self, count: usize) {
        for _ in 0..count {
            let Some(slot) = self.queue.pop() else { return };
            // Cells of older layers are among these, but they have no unseen neighbours.
            let Some(cells) = self.slots.get(slot).map(|slot| slot.seen()) else { return };

            // The twin has the cells to the west, to the east, and in the pair's other level.
            let twin = twin_of(slot);
            self.reach(twin, (cells >> 1) | (cells << 1) | cells);

            let north = slot.wrapping_sub(SLOTS_PER_ROW);
            let south = slot + SLOTS_PER_ROW;
            self.reach(north, cells);
            self.reach(south, cells);

            // With a capacity of one pair, the compiler leaves this out. A step at 31×31 would
            // otherwise take 18% more instructions.
            if LEVELS > 2 {
                let lower_cells = cells & lower_columns(slot);
                let upper_cells = cells & !lower_cells;
                self.reach(twin.wrapping_sub(self.slots_per_pair), lower_cells);
                self.reach(twin + self.slots_per_pair, upper_cells);
            }
        }
    }

    /// Adds the unseen ones among `cells` to the newest layer. They get their labels as they are
    /// queued, so no cell is reached twice.
    #[inline(always)]
    fn reach(&mut self, index: usize, cells: W) {
        let Some(slot) = self.slots.get_mut(index) else { return };
        let new_cells = slot.unseen() & cells;
        if new_cells != W::ZERO {
            slot.set_label(new_cells, Label::of(self.distance));
            self.queue.push(index);
            (self.report)(Reached { slot: index, cells: new_cells, distance: self.distance });
        }
    }
}
