//! Judge text to dungeons. The parser does no I/O and owns no cells, and it can pause after any byte.
//!
//! ```text
//! for each character:
//!     between two cases: collect three numbers, and skip the titles before the first header
//!                        when the third number ends, pause, so that the caller can pick a storage
//!     inside a case:     collect a row, and give it to the storage a segment at a time
//!                        when the last row ends, check the whole case, and pause
//! after an error:        skip words until three numbers follow each other
//! ```
//!
//! # Words
//!
//! | word    | meaning |
//! |---------|---------|
//! | header  | The three numbers before a case's rows. Each of them is a *side*. |
//! | batch   | The cases up to `0 0 0`, which is the *terminator*. |
//! | title   | A line before a header that is no part of a case, such as `Sample Input`. |
//! | place   | A line and a column of the text. A *position* is a cell's, in the dungeon. |
//! | blank   | A space, a tab, or any other white space that does not end a line. |
//! | word    | The characters between two blanks or line ends. |
//! | segment | Up to 32 cells of a row, as the bits of a `u32`. |
//! | storage | The dungeon that the caller gives to be filled. |
//!
//! # The way of a byte
//!
//! ```text
//!                             ┌─▶ between ─▶ numbers ─▶ header
//! bytes ─▶ text ─▶ parser ────┤
//!          utf8               └─▶ rows ─▶ the storage
//! ```
//!
//! `progress` counts the rows, `signs` tells skipped text from a case with a typo, and `recovery`
//! finds the next header after an error. A board leaves out the options `pasted` and `title`, the
//! fast path `clean_lines`, `after_end` and `first_text`.

#[cfg(feature = "wide")]
mod after_end;
mod between;
#[cfg(feature = "wide")]
mod clean_lines;
mod error;
#[cfg(feature = "wide")]
mod first_text;
mod header;
mod letters;
mod numbers;
mod parser;
mod pasted;
mod progress;
mod recovery;
mod rows;
mod signs;
mod text;
mod title;
mod utf8;

#[cfg(feature = "wide")]
pub use after_end::CaseFinder;
pub use error::{Axis, Cause, ParseError};
pub use parser::{Event, Parser};
