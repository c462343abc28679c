//! The search's queue.

use core::ops::Range;

use heapless::Deque;

/// The slots whose newest cells are not expanded yet, oldest first.
///
/// The ring cannot overflow. A slot is pushed only while its flag is clear, and the flag stays set
/// until the slot is popped. So the ring holds each of the `SLOTS` slots at most once, and it has
/// room for `SLOTS`.
///
/// One flag is enough because a slot has one colour. While layer `d` is expanded, only slots of
/// the other colour gain cells, and those of them that are waiting are waiting for layer `d + 1`.
#[derive(Clone)]
pub(super) struct Queue<const SLOTS: usize> {
    ring: Deque<u16, SLOTS>,
    /// A flag for each slot, which is set while the slot is in the ring.
    is_waiting: [bool; SLOTS],
}

impl<const SLOTS: usize> Queue<SLOTS> {
    pub(super) const fn new() -> Self {
        const { assert!(SLOTS <= u16::MAX as usize, "a queue entry is 16 bits") };
        Self { ring: Deque::new(), is_waiting: [false; SLOTS] }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.ring.len()
    }

    /// Empties the ring, and clears the flags of `slots`. A search clears all that it will use.
    pub(super) fn clear(&mut self, slots: Range<usize>) {
        self.ring.clear();
        let flags = self.is_waiting.get_mut(slots).unwrap_or_default();
        flags.fill(false);
    }

    /// Does nothing if the slot is waiting already.
    pub(super) fn push(&mut self, slot: usize) {
        let Some(is_waiting) = self.is_waiting.get_mut(slot) else { return };
        if !*is_waiting {
            *is_waiting = true;
            let pushed = self.ring.push_back(slot as u16);
            debug_assert!(pushed.is_ok(), "the ring has room for every slot");
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<usize> {
        let slot = usize::from(self.ring.pop_front()?);
        if let Some(is_waiting) = self.is_waiting.get_mut(slot) {
            *is_waiting = false;
        }
        Some(slot)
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
