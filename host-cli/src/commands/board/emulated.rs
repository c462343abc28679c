//! A board in an emulator, which `firmware-example/emulate` has started.
//!
//! Only that program sees the chip and its log, so it reports every fault of the firmware. What
//! the host knows goes to it through a file of *notes*, with one on each line:
//!
//! | note | meaning |
//! |---|---|
//! | `place TEXT` | The check has come this far, such as to `case 2 of a.in` |
//! | `wrong TEXT` | The firmware has given a wrong reply |
//! | `silence` | The firmware has not replied in time |

use std::fs::File;
use std::io::Write as _;
use std::path::Path;
use std::process::ExitCode;

use dungeon_core::Size;
use dungeon_host::board::{EmulatedLink, Exchange, Fault, Link};
use dungeon_host::error::Error;
use dungeon_host::terminal::escape::printable;

use super::{Board, Options, solve_all};

pub fn run(link: Link, notes: &Path, options: &Options) -> Result<ExitCode, Error> {
    let link = EmulatedLink::new(link);
    let notes = File::create_new(notes).map_err(|cause| Error::file(notes, cause))?;
    let mut board = EmulatedBoard { link, notes };
    // The second greeting shows that the firmware has lived through its last answer.
    let solved = solve_all(&mut board, options).and_then(|code| board.greet().map(|_| code));
    match solved {
        Err(Error::Board { problem: note, .. }) => {
            board.note(&note)?;
            Ok(ExitCode::FAILURE)
        }
        solved => solved,
    }
}

struct EmulatedBoard {
    link: EmulatedLink,
    notes: File,
}

impl EmulatedBoard {
    fn note(&mut self, note: &str) -> Result<(), Error> {
        let line = printable(note) + "\n";
        let written = self.notes.write_all(line.as_bytes());
        written.map_err(|cause| Error::machine("cannot write a note for the emulator", cause))
    }
}

impl Board for EmulatedBoard {
    fn greet(&mut self) -> Result<Size, Error> {
        self.link.greet().map_err(as_error)
    }

    fn check(&mut self, number: u64, file: &str, exchanges: &[Exchange]) -> Result<(), Error> {
        self.note(&format!("place case {number} of {file}"))?;
        self.link.check_case(exchanges).map_err(as_error)?;
        self.note(&format!("place after case {number} of {file}"))
    }
}

/// The problem of an [`Error::Board`] is the note that tells of it.
fn as_error(fault: Fault) -> Error {
    let problem = match fault {
        Fault::Silence => "silence".to_owned(),
        Fault::Wrong(text) => format!("wrong {text}"),
        Fault::Port(problem) => return Error::machine("the emulator's port", problem),
    };
    Error::Board { port: String::new(), problem }
}
