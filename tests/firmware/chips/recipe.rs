//! A user's new crate, which is made as a page of the manual says.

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
    /// Each file of the recipe is a block of code after a line with its name.
    pub fn new(page: &str) -> Self {
        // The place is always the same, so that the build is kept from run to run. The source is not.
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(page).join("robot");
        fs::remove_dir_all(folder.join("src")).ok();
        let recipe = Self { folder };
        let manual = read(&format!("docs/{page}.md"));
        for (at, opening) in manual.match_indices("`:\n\n```") {
            let name = manual[..at].rsplit('`').next().unwrap();
            let block = manual[at + opening.len()..].split_once('\n').unwrap().1;
            let text = block.split_once("```").unwrap().0;
            // In this folder, the crate would otherwise be part of our workspace.
            let extra = if name == "Cargo.toml" { "[workspace]" } else { "" };
            recipe.write(name, &format!("{text}{extra}"));
        }
        // This keeps the versions that we test with.
        recipe.write("Cargo.lock", &read("tests/chip/Cargo.lock"));
        recipe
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
