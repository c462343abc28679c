//! The queue engine: a breadth-first search that moves a slot's worth of cells at a time.

use heapless::Deque;

use super::layout::{
    Label, ROW_STRIDE, Slot, lower_columns, pair_stride, position_of, slots_in_use,
};
use crate::{FixedDungeon, GridError, Outcome, Position, Word};

/// The slots whose newest cells are not expanded yet, oldest first.
///
/// It cannot overflow. A slot is pushed only while its flag is clear, and the flag stays set
/// until the slot is popped. So the ring holds each of the `SLOTS` slots at most once, and it has
/// room for `SLOTS`.
///
/// One flag is enough because a slot has one colour. While layer `d` is expanded, only slots of
/// the other colour gain cells, and those of them that are waiting are waiting for layer `d + 1`.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Queue<const SLOTS: usize> {
    ring: Deque<u16, SLOTS>,
    waiting: [bool; SLOTS],
}

impl<const SLOTS: usize> Queue<SLOTS> {
    pub(crate) const fn new() -> Self {
        const { assert!(SLOTS <= u16::MAX as usize, "a queue entry is 16 bits") };
        Self { ring: Deque::new(), waiting: [false; SLOTS] }
    }

    #[inline(always)]
    fn push(&mut self, slot: usize) {
        if let Some(waiting @ false) = self.waiting.get_mut(slot) {
            *waiting = true;
            let pushed = self.ring.push_back(slot as u16);
            debug_assert!(pushed.is_ok(), "the ring has room for every slot");
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        let slot = usize::from(self.ring.pop_front()?);
        *self.waiting.get_mut(slot)? = false;
        Some(slot)
    }
}

impl<W: Word, const L: usize, const R: usize, const C: usize, const S: usize>
    FixedDungeon<W, L, R, C, S>
{
    /// Finds the fewest minutes from the start to the exit. The cells stay as they are.
    ///
    /// # Errors
    ///
    /// [`GridError::NoStart`] or [`GridError::NoExit`].
    #[inline(never)] // One copy in flash serves `route` too.
    pub fn solve(&mut self) -> Result<Outcome, GridError> {
        let (start, exit) = self.ends.both()?;
        trace!("search begins");
        // From the exit, so that following the labels back leads from the start to the exit.
        let outcome = self.search(exit, Some(start), |_, _, _| {});
        trace!("search ends: {}", outcome);
        Ok(outcome)
    }

    /// Calls `visit` once for each cell that can be reached from the start, nearest first, with
    /// its distance in minutes. The flood does not stop at the exit.
    ///
    /// # Errors
    ///
    /// [`GridError::NoStart`].
    pub fn flood(&mut self, mut visit: impl FnMut(Position, u32)) -> Result<(), GridError> {
        let start = self.ends.start.ok_or(GridError::NoStart)?;
        let size = self.size();
        self.search(start, None, |slot, mut cells, distance| {
            while cells != W::ZERO {
                let column = cells.first_column();
                cells ^= W::ONE << column;
                visit(position_of(size, slot, column), distance);
            }
        });
        Ok(())
    }

    /// Labels cells outwards from `source`, layer by layer, until `goal` has its label.
    /// `report` gets each slot's new cells and their distance.
    fn search(
        &mut self,
        source: Position,
        goal: Option<Position>,
        report: impl FnMut(usize, W, u32),
    ) -> Outcome {
        let source = self.locate(source);
        let goal = goal.and_then(|goal| self.locate(goal));
        let mut search = Search {
            pair_stride: pair_stride(self.size().rows),
            slots: {
                let in_use = slots_in_use(self.size());
                self.slots.get_mut(..in_use).unwrap_or_default()
            },
            queue: &mut self.queue,
            distance: 0,
            report,
        };
        search.clear_last_search();
        if let Some((slot, bit)) = source {
            search.reach(slot, bit);
        }
        while !search.queue.ring.is_empty() {
            if goal.is_some_and(|(slot, bit)| search.has_seen(slot, bit)) {
                return Outcome::Escaped(search.distance);
            }
            search.advance();
        }
        Outcome::Trapped
    }
}

/// A search that is running.
struct Search<'a, W, Report, const SLOTS: usize> {
    /// Only those in use, so that the bounds check is the edge test for up and down.
    slots: &'a mut [Slot<W>],
    queue: &'a mut Queue<SLOTS>,
    pair_stride: usize,
    /// Of the newest layer.
    distance: u32,
    report: Report,
}

impl<W: Word, Report: FnMut(usize, W, u32), const SLOTS: usize> Search<'_, W, Report, SLOTS> {
    fn clear_last_search(&mut self) {
        while self.queue.pop().is_some() {}
        for slot in &mut *self.slots {
            slot.set_open(slot.open());
        }
    }

    fn has_seen(&self, slot: usize, bit: W) -> bool {
        self.slots.get(slot).is_some_and(|slot| slot.unseen() & bit == W::ZERO)
    }

    /// Expands the newest layer, which is all that the queue holds.
    fn advance(&mut self) {
        let label = Label::of(self.distance);
        self.distance += 1;
        for _ in 0..self.queue.ring.len() {
            let Some(slot) = self.queue.pop() else { return };
            // Cells from four layers back match too. They have no unseen neighbours.
            let cells = self.slots.get(slot).map_or(W::ZERO, |slot| slot.labelled(label));
            let twin = slot ^ 1;
            let lower = cells & lower_columns(slot);
            // West, east, and the other level of this pair.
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

#[cfg(test)]
mod tests {
    use super::Queue;

    #[test]
    fn the_queue_holds_every_slot_at_once_and_none_twice() {
        let mut queue = Queue::<930>::new();
        for first in [0, 500] {
            let order = || (first..930).chain(0..first);
            order().chain(order()).for_each(|slot| queue.push(slot));
            assert!(core::iter::from_fn(|| queue.pop()).eq(order()));
        }
    }
}
