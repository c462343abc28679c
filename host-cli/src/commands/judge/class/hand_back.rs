//! The folder of `--reports`, with a file to hand back for each row that is not skipped.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use dungeon_host::error::Error;
use dungeon_host::output::{Inputs, Kind, Output, USUAL_PATIENCE, is_backup};
use dungeon_host::terminal::escape::{name_of, printable};
use dungeon_judge::files::{files_under, has_ending, read_text};

use super::mark::Mark;
use super::rows::Row;
use crate::commands::exit::report;
use crate::commands::judge::report::NOT_JUDGED;

const REPORT: Kind = Kind {
    flag: "--reports",
    name: "a report from dungeon",
    is_of_kind: is_report,
    can_be_made_again: |_| false,
    patience: USUAL_PATIENCE,
};

pub struct HandBack {
    /// By the index of the row.
    files: HashMap<usize, Output>,
    /// Whether every report so far has been written.
    pub is_complete: bool,
}

impl HandBack {
    /// Makes the folder. Fails if a report would destroy another file, or leave the folder.
    pub fn prepare(folder: &Path, rows: &[Row], inputs: &Inputs) -> Result<Self, Error> {
        let mut files = HashMap::new();
        let mut owners = HashMap::new();
        for (index, row) in rows.iter().enumerate().filter(|(_, row)| !row.is_skipped) {
            let file = file_of(row, folder);
            let refusal =
                |problem| Error::Usage(format!("--reports: {} {problem}", name_of(&file)));
            let mut inside_the_folder = file.ancestors().take_while(|&part| part != folder);
            if inside_the_folder.any(Path::is_symlink) {
                return Err(refusal("is behind a link, which may lead out of the folder"));
            }
            let earlier_owner = owners.insert(file.clone(), &row.name);
            if earlier_owner.is_some_and(|other| *other != row.name) {
                return Err(refusal("would be the report of two solutions; judge them apart"));
            }
            files.insert(index, Output::check(&REPORT, &file, inputs)?);
        }
        make_folder(folder)?;
        Ok(Self { files, is_complete: true })
    }

    /// It does not fail, because the marks are finished even if a report cannot be written.
    pub fn add(&mut self, index: usize, mark: &Mark) {
        if let Some(file) = self.files.get(&index)
            && let Err(error) = write(file, &text_of(mark))
        {
            report(&error);
            self.is_complete = false;
        }
    }
}

fn text_of(mark: &Mark) -> String {
    let mut text = format!("{}\n", printable(&mark.file));
    if let Some(program) = &mark.program {
        text += &format!("program: {}\n", printable(program));
    }
    text + mark.report.as_deref().unwrap_or_default()
}

/// A file that still holds `text` is left alone, so that a teacher's comment in it stays.
fn write(file: &Output, text: &str) -> Result<(), Error> {
    // An editor may have changed the line ends, or the encoding.
    if let Ok(old) = read_text(file.path())
        && String::from_utf8_lossy(&old).replace('\r', "").contains(text)
    {
        return Ok(());
    }
    if let Some(folder) = file.path().parent() {
        make_folder(folder)?;
    }
    file.write(text.as_bytes())
}

/// A name that is an absolute path or goes up would lead out of the folder.
fn file_of(row: &Row, folder: &Path) -> PathBuf {
    let name = printable(&row.name) + ".txt";
    let mut file = folder.to_owned();
    for part in Path::new(&name).components() {
        match part {
            Component::Normal(name) => file.push(name),
            Component::ParentDir => file.push("__"),
            Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
        }
    }
    file
}

fn make_folder(folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|cause| Error::file(folder, cause))
}

/// Whether `path` is the `folder` of the reports or a file in it, and holds nothing of a student's.
pub fn has_only_old_reports(path: &Path, folder: &Path) -> bool {
    let Ok(folder) = folder.canonicalize() else { return false };
    let Ok(path) = path.canonicalize() else { return false };
    let is_file_in_it = path.starts_with(&folder) && path.is_file();
    if path != folder && !is_file_in_it {
        return false;
    }
    let Ok(files) = files_under(&path, |_| false) else { return false };
    files.iter().all(|file| is_backup(file) || is_report_file(file))
}

fn is_report_file(file: &Path) -> bool {
    has_ending(file, &["txt"])
        && fs::read(file).is_ok_and(|bytes| is_report(&String::from_utf8_lossy(&bytes)))
}

/// A teacher may have written a comment before the report's first line, or after its last.
fn is_report(text: &str) -> bool {
    let has_limits = |line: &str| line.starts_with("seed ") && line.contains(", limits ");
    let is_not_judged = |line: &str| line.strip_prefix("JE") == Some(NOT_JUDGED);
    text.lines().any(|line| has_limits(line) || is_not_judged(line))
}
