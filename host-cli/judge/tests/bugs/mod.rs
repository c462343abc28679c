//! Tables of bugs.

mod faults;
mod hints;
mod slips;
