//! A breadth-first search that moves a slot's worth of cells at a time, and can pause anywhere.

use super::exits::Exits;
use super::layout::{Colour, Label, ROW_STRIDE, Slot, lower_columns, pair_stride};
use super::ring::Queue;
use crate::{FixedDungeon, Outcome, Position, Word};

/// Clearing this many slots takes no longer than expanding one.
const CLEARED_PER_WORK: usize = 10;

/// The minutes to a cell that cannot be reached.
const NEVER: u32 = u32::MAX;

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
    /// A cell with a label has become rock. The other labels are still good, but not the minutes.
    Blocked,
}

/// All that a search has to remember between two steps, apart from its exits, queue and labels.
#[derive(Clone, Copy)]
pub(super) struct Search<W> {
    pub(super) stage: Stage,
    /// Whether the search continues after it has reached the goal.
    is_full: bool,
    /// A layer has one colour, so the search begins only at the exits of this one.
    pub(super) colour: Colour,
    /// The slots that are left to clear, or left in the layer that is being expanded.
    left: usize,
    /// The distance of the newest layer.
    distance: u32,
    /// The goal's distance, once it is known.
    minutes: u32,
    /// The exits of the other colour are no nearer to the goal than this. Blocks keep that true.
    other_minutes: u32,
    /// A slot and a bit. No bit means no cell.
    goal: (usize, W),
}

impl<W: Word> Search<W> {
    pub(super) const NONE: Self = Self {
        stage: Stage::None,
        is_full: false,
        colour: Colour::of(Position::new(0, 0, 0)),
        left: 0,
        distance: 0,
        minutes: 0,
        other_minutes: 0,
        goal: (0, W::ZERO),
    };

    pub(super) fn outcome(&self) -> Outcome {
        if self.minutes == NEVER { Outcome::Trapped } else { Outcome::Escaped(self.minutes) }
    }

    /// Whether the labels lead to the exits. With two colours, that is known only at the end.
    pub(super) fn has_labels(&self) -> bool {
        match self.stage {
            Stage::None | Stage::Clearing => false,
            Stage::Expanding => self.other_minutes == NEVER,
            Stage::Ended | Stage::Reported | Stage::Blocked => true,
        }
    }

    /// A cell with a label has become rock. `slots` is the number of slots in use.
    pub(super) fn lose_label(&mut self, slots: usize) {
        if self.has_labels() {
            self.stage = Stage::Blocked;
        } else if self.stage == Stage::Expanding {
            // Nobody can have used these labels yet, so this colour's turn just begins again.
            (self.stage, self.left) = (Stage::Clearing, slots);
        }
    }

    /// Ends the search, unless the other colour may be nearer. That colour then gets its turn, and
    /// if it is farther after all, this one gets a second turn to bring its labels back.
    fn end(&mut self, slots: usize) {
        self.stage = Stage::Ended;
        if self.minutes > self.other_minutes {
            (self.colour, self.other_minutes) = (self.colour.other(), self.minutes);
            (self.stage, self.left) = (Stage::Clearing, slots);
        }
    }
}

impl<W: Word, const L: usize, const R: usize, const C: usize, const S: usize>
    FixedDungeon<W, L, R, C, S>
{
    /// Prepares to label cells outwards from `source`, layer by layer.
    pub(super) fn begin_search(&mut self, source: Position, goal: Position, is_full: bool) {
        self.exits.clear();
        self.exits.add(self.size(), source);
        let search = &mut self.search;
        (search.stage, search.is_full, search.left) = (Stage::Clearing, is_full, self.slots.len());
        (search.colour, search.other_minutes) = (Colour::of(source), NEVER);
        self.search.goal = self.locate(goal).unwrap_or((0, W::ZERO));
    }

    /// Adds another source to a search that has just begun.
    pub(super) fn add_source(&mut self, source: Position) {
        self.exits.add(self.size(), source);
        if Colour::of(source) != self.search.colour {
            self.search.other_minutes = 0;
        }
    }

    /// Does as much work as expanding `work` slots, or less if the stage ends first. `report`
    /// gets each slot's new cells and their distance.
    pub(super) fn advance(&mut self, work: usize, report: impl FnMut(usize, W, u32)) {
        let (size, search) = (self.size(), &mut self.search);
        // With this limit in sight, the compiler makes one bounds check for a slot and its flag.
        let in_use = self.slots.len().min(S);
        let mut labeller = Labeller::<_, _, L, S> {
            slots: self.slots.get_mut(..in_use).unwrap_or_default(),
            queue: &mut self.queue,
            pair_stride: pair_stride(size.rows),
            distance: search.distance,
            report,
        };
        match search.stage {
            Stage::Clearing if search.left == 0 => labeller.seed(search, &self.exits),
            Stage::Clearing => labeller.clear(search, work.min(S) * CLEARED_PER_WORK),
            Stage::Expanding => labeller.expand_layers(search, work),
            _ => {}
        }
        search.distance = labeller.distance;
    }
}

/// The parts of a dungeon that one call changes.
struct Labeller<'a, W, Report, const LEVELS: usize, const SLOTS: usize> {
    /// These are only the slots in use, so that the bounds check is the edge test for up and down.
    slots: &'a mut [Slot<W>],
    queue: &'a mut Queue<SLOTS>,
    pair_stride: usize,
    distance: u32,
    report: Report,
}

impl<W: Word, Report: FnMut(usize, W, u32), const LEVELS: usize, const SLOTS: usize>
    Labeller<'_, W, Report, LEVELS, SLOTS>
{
    #[cold] // This and `seed` then leave the registers to the loop that expands.
    fn clear(&mut self, search: &mut Search<W>, count: usize) {
        let part = search.left.saturating_sub(count)..search.left;
        search.left = part.start;
        for slot in self.slots.get_mut(part.clone()).unwrap_or_default() {
            *slot = Slot::of(slot.open());
        }
        self.queue.clear(part);
    }

    #[cold]
    fn seed(&mut self, search: &mut Search<W>, exits: &Exits) {
        (self.distance, search.minutes, search.stage) = (0, NEVER, Stage::Expanding);
        for (slot, column) in exits.of_colour(search.colour) {
            self.reach(slot, W::ONE << (column % W::WIDTH));
        }
    }

    #[inline(always)]
    fn expand_layers(&mut self, search: &mut Search<W>, mut work: usize) {
        while work > 0 {
            if search.left == 0 {
                // The queue now holds exactly the newest layer.
                let (slot, bit) = search.goal;
                if self.slots.get(slot).is_some_and(|slot| slot.seen() & bit != W::ZERO) {
                    search.minutes = search.minutes.min(self.distance);
                }
                search.left = self.queue.len();
                if search.left == 0 || search.minutes != NEVER && !search.is_full {
                    return search.end(self.slots.len());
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
        for _ in 0..count {
            let Some(slot) = self.queue.pop() else { return };
            // Cells of older layers are among these, but they have no unseen neighbours.
            let Some(cells) = self.slots.get(slot).map(|slot| slot.seen()) else { return };
            let twin = slot ^ 1;
            // The twin holds the cells to the west, to the east, and in the pair's other level.
            self.reach(twin, cells >> 1 | cells << 1 | cells);
            self.reach(slot.wrapping_sub(ROW_STRIDE), cells);
            self.reach(slot + ROW_STRIDE, cells);
            if LEVELS > 2 {
                let lower = cells & lower_columns(slot);
                self.reach(twin.wrapping_sub(self.pair_stride), lower);
                self.reach(twin + self.pair_stride, cells & !lower);
            }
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
