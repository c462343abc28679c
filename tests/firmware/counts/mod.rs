//! The figures of the docs, and their budgets.

mod budgets;
mod instructions;
mod library;
mod manual;
mod mouse;
