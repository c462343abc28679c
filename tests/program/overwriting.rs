//! No output may destroy an input.

use std::fs::{self, File};
use std::os::unix::fs::symlink;

use dungeon_cli::SAMPLE;
use dungeon_tests::program::{dungeon, run};

use crate::judge::folder_of;

#[test]
fn an_output_that_is_an_input_under_any_name_is_refused() {
    let files = [("d/a.in", SAMPLE), ("d/a.ans", "7\n"), ("p", "exit 1\n")];
    let folder = folder_of(&files);
    let inside = |name| folder.path().join(name);
    symlink("d/a.in", inside("soft")).unwrap();
    fs::hard_link(inside("d/a.in"), inside("hard")).unwrap();
    for command in [
        "show --svg d/a.in d/a.in",
        "show --svg d/../d/./a.in d/a.in",
        "show --svg soft d/a.in",
        "show --svg hard soft",
        "judge --tests d --save d/a.in -- true",
        "judge --tests d --save d/a.ans -- true",
        "judge --tests d --save hard -- true",
        "judge --save p -- ./p",
        "judge --save ./p -- sh p",
    ] {
        run(dungeon(command).current_dir(&folder), "").failure(2, "would overwrite");
    }
    let mut redirected = dungeon("show --svg soft");
    redirected.current_dir(&folder).stdin(File::open(inside("d/a.in")).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    for (name, text) in files {
        assert_eq!(fs::read_to_string(inside(name)).unwrap(), text);
    }
    run(dungeon("show --svg p d/a.in").current_dir(&folder), "").success();
}
