//! The `dungeon` program, as a process.

mod backups;
mod batches;
mod board;
mod docs;
mod generate;
mod instructions;
mod interface;
mod judge;
mod judge_class;
mod judge_disk;
mod judge_faults;
mod judge_folders;
mod judge_hints;
mod judge_limits;
mod judge_report;
mod judge_slips;
mod judge_sources;
mod judge_tests;
mod overwriting;
mod pasted;
mod show;
mod solve;
mod terminal;
mod validate;
