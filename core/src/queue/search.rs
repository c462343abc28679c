//! A breadth-first search that moves a slot's worth of cells at a time, and can pause anywhere.

use super::layout::{Label, ROW_STRIDE, Slot, lower_columns, pair_stride};
use super::ring::Queue;
use crate::{FixedDungeon, Position, Word};

/// Clearing this many slots takes no longer than expanding one.
const CLEARED_PER_WORK: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// There is no search, and the labels mean nothing.
    None,
    /// The labels of the last search are being removed.
    Clearing,
    Expanding,
    /// The search has ended, and the caller does not know yet.
    Ended,
    Reported,
}

/// All that a search has to remember between two steps, apart from the queue and the labels.
#[derive(Clone, Copy)]
pub(super) struct Search<W> {
    pub(super) stage: Stage,
    /// Whether the search continues after it has reached the goal.
    is_full: bool,
    /// The slots that are left to clear, or left in the layer that is being expanded.
    left: usize,
    /// The distance of the newest layer.
    distance: u32,
    /// The goal's distance, once it is known.
    pub(super) minutes: Option<u32>,
    /// Each is a slot and a bit. No bit means no cell.
    source: (usize, W),
    goal: (usize, W),
}

impl<W: Word> Search<W> {
    pub(super) const NONE: Self = Self {
        stage: Stage::None,
        is_full: false,
        left: 0,
        distance: 0,
        minutes: None,
        source: (0, W::ZERO),
        goal: (0, W::ZERO),
    };
}

impl<W: Word, const L: usize, const R: usize, const C: usize, const S: usize>
    FixedDungeon<W, L, R, C, S>
{
    /// Prepares to label cells outwards from `source`, layer by layer.
    pub(super) fn begin_search(&mut self, source: Position, goal: Position, is_full: bool) {
        let locate = |position| self.locate(position).unwrap_or((0, W::ZERO));
        let (source, goal, left) = (locate(source), locate(goal), self.slots.len());
        self.search =
            Search { stage: Stage::Clearing, is_full, left, source, goal, ..Search::NONE };
    }

    /// Does as much work as expanding `work` slots, or less if the stage ends first. `report`
    /// gets each slot's new cells and their distance.
    pub(super) fn advance(&mut self, work: usize, report: impl FnMut(usize, W, u32)) {
        let (size, search) = (self.size(), &mut self.search);
        let mut labeller = Labeller {
            slots: &mut self.slots,
            queue: &mut self.queue,
            pair_stride: pair_stride(size.rows),
            distance: search.distance,
            report,
        };
        match search.stage {
            Stage::Clearing => labeller.clear(search, work.min(S) * CLEARED_PER_WORK),
            Stage::Expanding => labeller.expand_layers(search, work),
            Stage::None | Stage::Ended | Stage::Reported => {}
        }
        search.distance = labeller.distance;
    }
}

/// The parts of a dungeon that one call changes.
struct Labeller<'a, W, Report, const SLOTS: usize> {
    /// These are only the slots in use, so that the bounds check is the edge test for up and down.
    slots: &'a mut [Slot<W>],
    queue: &'a mut Queue<SLOTS>,
    pair_stride: usize,
    distance: u32,
    report: Report,
}

impl<W: Word, Report: FnMut(usize, W, u32), const SLOTS: usize> Labeller<'_, W, Report, SLOTS> {
    fn clear(&mut self, search: &mut Search<W>, count: usize) {
        let part = search.left.saturating_sub(count)..search.left;
        search.left = part.start;
        for slot in self.slots.get_mut(part.clone()).unwrap_or_default() {
            *slot = Slot::of(slot.open());
        }
        self.queue.clear(part);
        if search.left == 0 {
            self.reach(search.source.0, search.source.1);
            search.stage = Stage::Expanding;
        }
    }

    fn expand_layers(&mut self, search: &mut Search<W>, mut work: usize) {
        while work > 0 {
            if search.left == 0 {
                // The queue now holds exactly the newest layer.
                let (slot, bit) = search.goal;
                if self.slots.get(slot).is_some_and(|slot| slot.seen() & bit != W::ZERO) {
                    search.minutes.get_or_insert(self.distance);
                }
                search.left = self.queue.len();
                if search.left == 0 || search.minutes.is_some() && !search.is_full {
                    search.stage = Stage::Ended;
                    return;
                }
                self.distance += 1;
            }
            let count = search.left.min(work);
            (search.left, work) = (search.left - count, work - count);
            self.expand_slots(count);
        }
    }

    #[inline(always)]
    fn expand_slots(&mut self, count: usize) {
        let label = Label::of(self.distance.wrapping_sub(1));
        for _ in 0..count {
            let Some(slot) = self.queue.pop() else { return };
            // Cells from four layers back match too. They have no unseen neighbours.
            let cells = self.slots.get(slot).map_or(W::ZERO, |slot| slot.labelled(label));
            let twin = slot ^ 1;
            let lower = cells & lower_columns(slot);
            // The twin holds the cells to the west, to the east, and in the pair's other level.
            self.reach(twin, cells >> 1 | cells << 1 | cells);
            self.reach(slot.wrapping_sub(ROW_STRIDE), cells);
            self.reach(slot + ROW_STRIDE, cells);
            self.reach(twin.wrapping_sub(self.pair_stride), lower);
            self.reach(twin + self.pair_stride, cells & !lower);
        }
    }

    /// Adds the unseen ones among `cells` to the newest layer. They are marked here, as they are
    /// queued, so no cell is reached twice.
    #[inline(always)]
    fn reach(&mut self, index: usize, cells: W) {
        let Some(slot) = self.slots.get_mut(index) else { return };
        let fresh = slot.unseen() & cells;
        if fresh != W::ZERO {
            slot.mark(fresh, Label::of(self.distance));
            self.queue.push(index);
            (self.report)(index, fresh, self.distance);
        }
    }
}
