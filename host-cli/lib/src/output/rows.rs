//! An output that gets its rows one by one, so that those which are finished survive a Ctrl-C.
//!
//! The rows may come in any order, and each goes to the end of the file. `finish` sorts them.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::Write as _;

use super::Output;
use super::locked::LockedFile;
use crate::error::Error;

pub struct Rows {
    output: Output,
    heading: String,
    /// The rows so far, by their place in the finished file.
    rows: BTreeMap<usize, String>,
    target: Target,
}

enum Target {
    Stream(File),
    File(LockedFile, Content),
}

enum Content {
    /// The lines that the file held before this run.
    Old(HashSet<String>),
    /// What this run has written.
    Own(String),
}

impl Rows {
    /// The file is claimed for the whole run, so a second run is refused before it does any work.
    pub fn begin(output: Output, heading: String) -> Result<Self, Error> {
        let failed = |cause| output.failure(cause);
        let target = if let Some(mut stream) = output.open_stream()? {
            stream.write_all(heading.as_bytes()).map_err(failed)?;
            Target::Stream(stream)
        } else {
            let file = output.when_it_is_free(|| LockedFile::claim(&output.path))?;
            let old = file.content().map_err(failed)?;
            let old = String::from_utf8_lossy(&old);
            Target::File(file, Content::Old(old.split_inclusive('\n').map(str::to_owned).collect()))
        };
        let is_empty = matches!(&target, Target::File(_, Content::Old(lines)) if lines.is_empty());
        let mut rows = Self { output, heading, rows: BTreeMap::new(), target };
        if is_empty {
            rows.write_in_order()?;
        }
        Ok(rows)
    }

    /// `row` has its line end.
    pub fn add(&mut self, place: usize, row: &str) -> Result<(), Error> {
        self.rows.insert(place, row.to_owned());
        let failed = |cause| self.output.failure(cause);
        match &mut self.target {
            Target::Stream(stream) => return stream.write_all(row.as_bytes()).map_err(failed),
            // The old file stays for as long as it holds every row so far.
            Target::File(_, Content::Old(lines)) if lines.contains(row) => return Ok(()),
            Target::File(_, Content::Old(_)) => {}
            Target::File(file, Content::Own(text)) => {
                if file.append(row.as_bytes(), text.len() as u64).map_err(failed)? {
                    text.push_str(row);
                    return Ok(());
                }
            }
        }
        self.write_in_order()
    }

    pub fn finish(mut self) -> Result<(), Error> {
        self.write_in_order()
    }

    /// Lets a file hold exactly the rows so far. A stream has them already.
    fn write_in_order(&mut self) -> Result<(), Error> {
        let Target::File(file, content) = &mut self.target else { return Ok(()) };
        let mut text = self.heading.clone();
        text.extend(self.rows.values().map(String::as_str));
        let is_our_own =
            |old: &[u8]| matches!(&*content, Content::Own(own) if own.as_bytes() == old);
        self.output.replace(file, text.as_bytes(), is_our_own)?;
        *content = Content::Own(text);
        Ok(())
    }
}
