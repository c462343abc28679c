//! Which rows a class has: one for each file, or one for each student's folder.

use std::fs;
use std::path::{Path, PathBuf};

use dungeon_host::error::Error;
use dungeon_host::output::is_backup;
use dungeon_host::terminal::escape::name_of;
use dungeon_judge::files::{advice_on_archive, files_under, is_hidden, sort_naturally};
use dungeon_judge::source::Language;

pub struct Row {
    pub name: String,
    pub path: PathBuf,
    /// Whether it is nobody's work, such as a note.
    pub is_skipped: bool,
}

pub fn list(arguments: &[PathBuf], by_folder: bool) -> Result<Vec<Row>, Error> {
    let mut rows = Vec::new();
    for argument in arguments {
        let paths = if by_folder { entries(argument)? } else { files_under(argument, |_| false)? };
        let has_short_names = arguments.len() == 1 && argument.is_dir();
        for path in paths.into_iter().filter(|path| !is_backup(path)) {
            let name = match path.strip_prefix(argument) {
                Ok(inside) if has_short_names => name_of(inside),
                _ => name_of(&path),
            };
            // In the place of a student's folder, an archive is that student's work.
            let is_packed = by_folder && advice_on_archive(&path).is_some();
            let is_work = path.is_dir() || Language::of(&path).is_some() || is_packed;
            rows.push(Row { name, path, is_skipped: !is_work });
        }
    }
    let is_judged = |row: &Row| Language::of(&row.path).is_some() || by_folder && row.path.is_dir();
    if !rows.iter().any(is_judged) {
        return Err(nothing_to_judge(&rows));
    }
    Ok(rows)
}

fn nothing_to_judge(rows: &[Row]) -> Error {
    let problem = "found no source file in a known language";
    match rows.iter().find_map(|row| advice_on_archive(&row.path)) {
        Some(advice) => Error::Usage(format!("{problem}: {advice}")),
        None => Error::Usage(problem.to_owned()),
    }
}

/// Whether `folder` seems to hold a folder for each student.
pub fn looks_like_folders(folder: &Path) -> bool {
    let entries = entries(folder).unwrap_or_default();
    let sources = entries.iter().filter(|path| Language::of(path).is_some()).count();
    entries.iter().filter(|path| path.is_dir()).count() > sources.max(1)
}

/// What lies directly in `folder`. Files count too, so that no student is silently left out.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let refusal = |cause| {
        let no_folder = format!("{}: {cause}; --by-folder needs a folder", name_of(folder));
        Error::Usage(advice_on_archive(folder).unwrap_or(no_folder))
    };
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(refusal)? {
        paths.push(entry.map_err(refusal)?.path());
    }
    paths.retain(|path| !is_hidden(path) && !path.ends_with("__MACOSX"));
    sort_naturally(&mut paths);
    Ok(paths)
}
