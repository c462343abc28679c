//! Runs a program on tests, gives the verdict, and explains the first failure.
//! Only the `dungeon` program uses this crate. It is not a public API.
//!
//! ```text
//! build the solution, if it is source                     source
//! run it on each test, within limits                      suite or load, runner, process, compare
//! if it has failed:
//!     prove that the tools work on a right program        source
//!     cut the first failing test down to a small input    finding, shrink
//! try experiments, until one shows the bug                hints
//! ```
//!
//! `judging` has these steps. They follow one rule: a solution is blamed only for what is its own
//! fault. Anything else gives the verdict JE.
//!
//! # Words
//!
//! | word       | meaning |
//! |------------|---------|
//! | solution   | What is judged: a *submission*, which is source files, or a *program* that is built already. |
//! | test       | One input with its expected output. It holds many *cases*. |
//! | run        | One start of a program. Its *result* has a verdict. |
//! | finding    | What is known about the first failure. |
//! | hint       | A sentence about the bug, which an experiment has proved. |
//! | judgement  | All of that, for one solution. |
//! | clean form | Cases written exactly as the problem says. |

#![doc(hidden)]

mod budget;
mod compare;
mod export;
pub mod files;
mod finding;
mod hints;
mod judgement;
mod judging;
mod load;
mod lock;
mod meaning;
pub mod process;
mod runner;
mod sanitizer;
mod shrink;
pub mod source;
mod steady;
pub mod suite;
mod test;
pub mod test_files;
mod verdict;

pub use compare::shown;
pub use export::export;
pub use finding::{Finding, Shrunk};
pub use hints::Hint;
pub use judgement::{Judgement, TestSummary};
pub use judging::{Event, Settings, Solution, judge};
pub use load::load_tests;
pub use test::{BadTest, Input, Test, Tests};
pub use verdict::Verdict;
