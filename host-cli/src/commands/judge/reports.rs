//! The folder of `--reports`, with a file for each row that was judged.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use dungeon_host::error::Error;
use dungeon_host::output::is_backup;
use dungeon_host::terminal::escape::{name_of, printable};
use dungeon_judge::files::{files_under, has_ending};
use dungeon_judge::source::Language;

use super::rows::Row;
use super::session::Session;
use crate::commands::overwrite::Kind;
use crate::commands::replace;

/// A teacher may have written a comment before the report's first line.
const REPORT: Kind = Kind {
    flag: "--reports",
    name: "a report from dungeon",
    is_of_kind: |text| {
        text.lines().any(|line| line.starts_with("seed ") && line.contains(", limits "))
    },
};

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
        for row in rows.iter().filter(|row| row.path.is_dir() || Language::of(&row.path).is_some())
        {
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

    pub fn write(&self, row: &Row, text: &str) -> Result<(), Error> {
        let file = self.file_of(row);
        make_folder(file.parent().unwrap_or(self.folder))?;
        replace::write(&file, text.as_bytes(), |_| false)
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
