//! The one way in which the judge takes a lock.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// It takes the lock even after a thread has panicked with it, so that programs are still ended.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
