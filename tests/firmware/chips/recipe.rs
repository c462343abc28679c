//! A user's new crate, beside a clone of the project.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use dungeon_tests::program::{Ran, as_a_user_would, project, run};

pub fn read(name: &str) -> String {
    fs::read_to_string(project(name)).unwrap()
}

pub struct Recipe {
    folder: PathBuf,
}

impl Recipe {
    pub fn new(name: &str) -> Self {
        // The place is always the same, so that the build is kept from run to run. The source is not.
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).join("robot");
        fs::remove_dir_all(folder.join("src")).ok();
        fs::create_dir_all(&folder).unwrap();
        Self { folder }
    }

    /// Each file is a block of code after a line with its name.
    pub fn write_blocks(&self, manual: &str) {
        for (at, opening) in manual.match_indices("`:\n\n```") {
            let name = manual[..at].rsplit('`').next().unwrap();
            let block = manual[at + opening.len()..].split_once('\n').unwrap().1;
            let text = block.split_once("```").unwrap().0;
            // In this folder, the crate would otherwise be part of our workspace.
            let extra = if name == "Cargo.toml" { "[workspace]" } else { "" };
            self.write(name, &format!("{text}{extra}"));
        }
        // This keeps the versions that we test with.
        self.write("Cargo.lock", &read("tests/chip/Cargo.lock"));
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Runs shell commands in the crate, while the project is beside it.
    pub fn run(&self, commands: &str) -> Ran {
        let link = self.folder.with_file_name("dungeon");
        fs::remove_file(&link).ok();
        symlink(project(""), &link).unwrap();
        let ran = run(as_a_user_would("sh").args(["-ec", commands]).current_dir(&self.folder), "");
        // A link to the project would be a loop for whatever copies or searches this folder.
        fs::remove_file(link).unwrap();
        ran
    }
}
