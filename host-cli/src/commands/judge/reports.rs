//! The folder of `--reports`, with a file for each row that is not skipped.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use dungeon_host::error::Error;
use dungeon_host::output::is_backup;
use dungeon_host::terminal::escape::{name_of, printable};
use dungeon_judge::files::{files_under, has_ending, read_text};

use super::report::NOT_JUDGED;
use super::rows::Row;
use super::session::Session;
use crate::commands::overwrite::Kind;
use crate::commands::replace;

/// A teacher may have written a comment before the report's first line, or after its last.
const REPORT: Kind = Kind {
    flag: "--reports",
    name: "a report from dungeon",
    is_of_kind: |text| {
        let has_limits = |line: &str| line.starts_with("seed ") && line.contains(", limits ");
        text.lines().any(|line| has_limits(line) || line.strip_prefix("JE") == Some(NOT_JUDGED))
    },
    can_be_made_again: |_| false,
    patience: replace::LONGEST_WAIT,
};

/// The whole report of a row. `result` is what it says after the names.
pub fn text(row: &Row, program: Option<&str>, result: &str) -> String {
    let mut text = format!("{}\n", printable(&row.name));
    if let Some(program) = program {
        text += &format!("program: {}\n", printable(program));
    }
    text + result
}

pub struct Reports<'a> {
    folder: &'a Path,
}

impl<'a> Reports<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder }
    }

    /// The reports of the last run may lie in the class's folder, where they are no students.
    pub fn is_old(&self, path: &Path) -> bool {
        let (Ok(folder), Ok(path)) = (self.folder.canonicalize(), path.canonicalize()) else {
            return false;
        };
        let is_report = |file: &PathBuf| {
            let text = || fs::read(file).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
            has_ending(file, &["txt"]) && text().is_ok_and(|text| (REPORT.is_of_kind)(&text))
        };
        let is_ours = |file: &PathBuf| is_backup(file) || is_report(file);
        let has_only_ours =
            || files_under(&path, |_| false).is_ok_and(|files| files.iter().all(is_ours));
        (path == folder || path.starts_with(&folder) && path.is_file()) && has_only_ours()
    }

    /// Makes the folder. Fails if a report would destroy another file, or leave the folder.
    pub fn prepare(
        &self,
        session: &Session<'_>,
        rows: &[Row],
        inputs: &[&Path],
    ) -> Result<(), Error> {
        let mut owners = HashMap::new();
        for row in rows.iter().filter(|row| !row.is_skipped) {
            let file = self.file_of(row);
            let refusal =
                |problem| Error::Usage(format!("--reports: {} {problem}", name_of(&file)));
            if file.ancestors().take_while(|&part| part != self.folder).any(Path::is_symlink) {
                return Err(refusal("is behind a link, which may lead out of the folder"));
            }
            if owners.insert(file.clone(), &row.name).is_some_and(|other| *other != row.name) {
                return Err(refusal("would be the report of two solutions; judge them apart"));
            }
            session.check_output(&REPORT, &file, inputs)?;
        }
        make_folder(self.folder)
    }

    /// A file that still holds `text` is left alone, so that a teacher's comment in it stays.
    pub fn write(&self, row: &Row, text: &str) -> Result<(), Error> {
        let file = self.file_of(row);
        // An editor may have changed the line ends, or the encoding.
        let holds_it =
            |old: Vec<u8>| String::from_utf8_lossy(&old).replace('\r', "").contains(text);
        if read_text(&file).is_ok_and(holds_it) {
            return Ok(());
        }
        make_folder(file.parent().unwrap_or(self.folder))?;
        replace::write(&file, text.as_bytes(), REPORT.can_be_made_again)
    }

    /// A name that is an absolute path or goes up would lead out of the folder.
    fn file_of(&self, row: &Row) -> PathBuf {
        let mut file = self.folder.to_owned();
        for part in Path::new(&(printable(&row.name) + ".txt")).components() {
            match part {
                Component::Normal(name) => file.push(name),
                Component::ParentDir => file.push("__"),
                Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
            }
        }
        file
    }
}

fn make_folder(folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|error| Error::of_file(folder, error))
}
