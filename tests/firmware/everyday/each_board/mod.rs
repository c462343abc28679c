//! What holds for every board. The part `boards` runs these again, on the other four.

mod behaviour;
mod emulate;
mod faults;
mod flashing;
mod images;
