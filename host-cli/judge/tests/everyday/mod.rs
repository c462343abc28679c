//! The quick tests, which need only a C and a C++ compiler.

mod attempts;
mod backups;
mod class;
mod folders;
mod interface;
mod machine;
mod overwriting;
mod own_tests;
mod parts;
mod programs;
mod report;
mod reports;
