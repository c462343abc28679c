//! `show --svg FILE` loses no picture.

use std::fs;
use std::fs::Permissions;
use std::os::unix::fs::{PermissionsExt as _, symlink};
use std::process::Command;

use dungeon_tests::cases::SAMPLE;
use dungeon_tests::program::{folder_of, names_in, read, run};
use tempfile::TempDir;

use crate::program::{binary, dungeon};

const LOGO: &str = "<svg><circle r=\"9\"/></svg>";

/// Draws the sample into `file`.
fn draw(folder: &TempDir, file: &str, option: &str) {
    run(dungeon(&format!("show --svg {file} {option}")).current_dir(folder), SAMPLE).success();
}

#[test]
fn our_own_picture_is_replaced_unless_someone_has_changed_it() {
    let folder = folder_of(&[]);
    draw(&folder, "out", "");
    draw(&folder, "out", "--animate");
    assert!(names_in(&folder) == ["out"] && read(&folder, "out").contains("<style>"));
    let changed = read(&folder, "out").replace("#ffffff", "#eeeeee");
    fs::write(folder.path().join("out"), &changed).unwrap();
    draw(&folder, "out", "");
    assert_eq!(read(&folder, "out.~1~"), changed);
}

/// A limit on the size of files stands in for a full disk.
#[test]
fn a_write_that_fails_leaves_the_old_file_whole() {
    let own = run(&mut dungeon("show --svg -"), SAMPLE).success();
    for old in [LOGO, &own] {
        let folder = folder_of(&[("out", old)]);
        let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" show --svg out"#;
        let ran = run(
            Command::new("sh").args(["-c", script]).arg(binary()).current_dir(&folder),
            "1 1 2 SE",
        );
        ran.failure(1, "out: File too large");
        assert!(names_in(&folder) == ["out"] && read(&folder, "out") == old);
    }
}

#[test]
fn a_link_and_the_permissions_stay() {
    let folder = folder_of(&[("real/logo", LOGO), ("usual", "")]);
    let inside = |name| folder.path().join(name);
    fs::set_permissions(inside("real/logo"), Permissions::from_mode(0o640)).unwrap();
    for (link, file) in [("old", "real/logo"), ("new", "real/new")] {
        symlink(file, inside(link)).unwrap();
        draw(&folder, link, "");
        assert!(inside(link).is_symlink() && read(&folder, file).contains("Escaped"));
    }
    assert_eq!(read(&folder, "real/logo.~1~"), LOGO);
    let mode = |name| fs::metadata(inside(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!([mode("real/logo"), mode("real/new")], [0o640, mode("usual")]);
}
