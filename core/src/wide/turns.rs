//! What the two phases of a search agree on.
//!
//! The ends take *turns*: turn `2d` is the layer at distance `d` from the start, and turn `2d + 1`
//! is that layer from the exit. If turns `t` and `t + 1` are the first to share a cell, the answer
//! is `t`. If a turn is empty, its end has no way out.

/// A turn either ends the search with its outcome, or lets it continue.
pub(super) type Flow<T = ()> = core::ops::ControlFlow<crate::Outcome, T>;
