//! A submission's files in a temporary folder, under the names that the compiler gets.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use dungeon_host::error::Error;
use dungeon_host::terminal::escape::name_of;
use tempfile::TempDir;

use super::search::folders_above;
use super::submission::File;
use super::write::write_file;
use super::{Language, node};
use crate::process::without_temporary_folders;

/// The folder for headers that the compiler takes only if it has none of that name.
const SPARE_HEADERS: &str = "dungeon-headers";

/// One file as the compiler gets it.
pub struct Layout {
    pub file: PathBuf,
    pub class: String,
    pub text: Vec<u8>,
}

impl Layout {
    /// The program does not keep the user's name, which may hide a module, as `queue.py` does.
    pub(super) fn plain(file: &File, all: &[File]) -> Self {
        let mut path = file.path.clone();
        let is_program = file.path == all[0].path;
        if is_program && !file.is_imported_by(all) {
            let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            path.set_file_name(free_name(&ending, &all[1..]));
        }
        Self { file: path, class: String::new(), text: file.text.clone() }
    }
}

/// A name for the program that none of the `others` has.
fn free_name(ending: &str, others: &[File]) -> String {
    let mut stem = "solution".to_owned();
    loop {
        let name = format!("{stem}.{ending}");
        if !others.iter().any(|other| name_of(&other.path).to_lowercase().contains(&name)) {
            return name;
        }
        stem.push('_');
    }
}

/// The folder is removed when this is dropped.
pub struct Copies {
    folder: TempDir,
    pub program: Layout,
    /// The user's name for the program's file.
    pub name: String,
    /// The paths of all the user's files in the folder.
    files: Vec<PathBuf>,
    /// The files that may have to be built, as arguments. The program is the first.
    pub sources: Vec<OsString>,
    header_folders: BTreeSet<PathBuf>,
}

impl Copies {
    pub(super) fn write(
        files: &[File],
        language: &Language,
        folder: TempDir,
    ) -> Result<Self, Error> {
        let mut copies = Self {
            folder,
            program: (language.layout)(&files[0], files),
            name: name_of(files[0].path.file_name().unwrap_or_default().as_ref()),
            files: Vec::new(),
            sources: Vec::new(),
            header_folders: BTreeSet::new(),
        };
        for file in files {
            copies.add(file, &(language.layout)(file, files), language)?;
        }
        if language.build.contains("{headers}") {
            let path = copies.folder().join(SPARE_HEADERS).join("bits/stdc++.h");
            write_file(&path, include_bytes!("stdc++.h"))?;
        }
        if language.run.contains("{like_linux}") {
            node::write_script(copies.folder())?;
        }
        Ok(copies)
    }

    fn add(&mut self, file: &File, layout: &Layout, language: &Language) -> Result<(), Error> {
        self.files.push(layout.file.clone());
        let copy = self.folder().join(&layout.file);
        if copy.exists() {
            // The files that are built come first, so any other may give way.
            if !file.is_built {
                return Ok(());
            }
            let own = name_of(&file.path);
            let given = name_of(&layout.file);
            return Err(Error::Submission(format!("{own} and another file are both {given}")));
        }
        write_file(&copy, &layout.text)?;
        // With `./`, a name that begins with `-` or `@` is no option.
        let with_dot = Path::new(".").join(&layout.file);
        if file.is_built && language.may_use(&file.path) {
            let is_plain = name_of(&layout.file).starts_with(char::is_alphanumeric);
            let argument = if is_plain { &layout.file } else { &with_dot };
            self.sources.push(argument.into());
        } else if !file.is_source() {
            // `#include "dungeon/maze.h"` names the header from a folder above its own.
            let folders = folders_above(&layout.file);
            self.header_folders.extend(folders.map(|folder| Path::new(".").join(folder)));
        }
        Ok(())
    }

    pub fn header_options(&self, searched_first: Option<&Path>) -> Vec<OsString> {
        let mut options = Vec::new();
        for folder in &self.header_folders {
            options.extend(["-iquote".into(), folder.into()]);
            // This is for a name in angle brackets. It comes after the system's folders, so that an
            // old exercise cannot hide `<string.h>`. It would also undo a wider search.
            if folder.strip_prefix(".").ok() != searched_first {
                options.extend(["-idirafter".into(), folder.into()]);
            }
        }
        options.extend(["-idirafter", SPARE_HEADERS].map(OsString::from));
        options
    }

    pub fn has_header_for(&self, source: &Path) -> bool {
        let is_header = |file: &&PathBuf| Language::of(file).is_none();
        self.files.iter().filter(is_header).any(|header| header.file_stem() == source.file_stem())
    }

    /// The user's name for the file at `path`, if it is one of theirs. A tool may give the path in
    /// the folder, the whole path, or only the name.
    pub fn own_name(&self, path: &Path) -> Option<String> {
        // The way to the folder may go through a link, so only its own name is compared.
        let folder = path.ancestors().find(|above| above.file_name() == self.folder().file_name());
        let inside = path.strip_prefix(folder.unwrap_or(Path::new("."))).unwrap_or(path);
        inside.file_name()?;
        let is_it = |file: &&PathBuf| file.as_path() == inside;
        let has_its_name = |file: &&PathBuf| file.ends_with(inside);
        let file = self.files.iter().find(is_it).or(self.files.iter().find(has_its_name))?;
        Some(self.with_own_name(&name_of(file)))
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// `message` with the user's name for the program's file, and with no temporary folder.
    pub fn with_own_name(&self, message: &str) -> String {
        let scratch = self.folder().parent().unwrap_or(self.folder());
        let given = self.program.file.file_name().unwrap_or_default().to_string_lossy();
        without_temporary_folders(message, scratch).replace(&*given, &self.name)
    }
}
