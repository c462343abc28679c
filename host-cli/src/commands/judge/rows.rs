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
            let inside = path.strip_prefix(argument).ok().filter(|_| has_short_names);
            // In the place of a student's folder, an archive is that student's work.
            let is_packed = by_folder && advice_on_archive(&path).is_some();
            let is_skipped = !(path.is_dir() || Language::of(&path).is_some() || is_packed);
            rows.push(Row { name: name_of(inside.unwrap_or(&path)), path, is_skipped });
        }
    }
    let is_judged = |row: &Row| Language::of(&row.path).is_some() || by_folder && row.path.is_dir();
    if !rows.iter().any(is_judged) {
        let advice = rows.iter().find_map(|row| advice_on_archive(&row.path));
        let advice = advice.map(|advice| format!(": {advice}")).unwrap_or_default();
        return Err(Error::Usage(format!("found no source file in a known language{advice}")));
    }
    Ok(rows)
}

/// Whether `folder` seems to hold a folder for each student.
pub fn looks_like_folders(folder: &Path) -> bool {
    let entries = entries(folder).unwrap_or_default();
    let sources = entries.iter().filter(|path| Language::of(path).is_some()).count();
    entries.iter().filter(|path| path.is_dir()).count() > sources.max(1)
}

/// What lies directly in `folder`. Files count too, so that no student is silently left out.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let paths =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = paths.map_err(|error| {
        let no_folder = format!("{}: {error}; --by-folder needs a folder", name_of(folder));
        Error::Usage(advice_on_archive(folder).unwrap_or(no_folder))
    })?;
    paths.retain(|path| !is_hidden(path) && !path.ends_with("__MACOSX"));
    sort_naturally(&mut paths);
    Ok(paths)
}
