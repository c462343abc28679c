//! Does the same work on many items at once.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use dungeon_host::error::Error;

/// `finish` gets each item's index and result, on this thread, as soon as it is there. If it fails,
/// each worker stops after its current item.
pub fn side_by_side<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    mut finish: impl FnMut(usize, R) -> Result<(), Error>,
) -> Result<(), Error> {
    // There is one extra worker, because a program that hangs may leave its processor idle.
    // The limits count only a program's own processor time and its own waiting.
    let workers = 1 + thread::available_parallelism().map_or(1, usize::from);
    let next = AtomicUsize::new(0);
    let work_through_the_items = |sender: mpsc::Sender<(usize, R)>| {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { return };
            if sender.send((index, work(item))).is_err() {
                return;
            }
        }
    };
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, workers) {
            scope.spawn(|| work_through_the_items(sender));
        }
        for (index, result) in results {
            finish(index, result)?;
        }
        Ok(())
    })
}
