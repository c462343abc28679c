//! The example `mouse`: its planner alone, and the whole program with a stand-in for mms.

mod driver;
mod in_mms;
mod planner;
mod real_robot;
mod recipes;
mod simulator;
mod wrong_readings;
