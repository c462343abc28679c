//! The example `mouse`: its planner alone, and the whole program with a stand-in for mms.

mod in_mms;
mod planner;
mod simulator;
