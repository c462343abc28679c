//! `show --svg FILE` loses no picture.

use std::fs;
use std::fs::Permissions;
use std::os::unix::fs::{MetadataExt as _, PermissionsExt as _, chown, symlink};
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
    let fail = |folder: &TempDir| {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"ulimit -f 1; exec "$0" show --svg out"#]).arg(binary());
        run(shell.current_dir(folder), "1 1 2 SE").failure(1, "out: File too large");
    };
    for old in [LOGO, &own, &LOGO.repeat(99), ""] {
        let folder = folder_of(&[("out", old)]);
        fail(&folder);
        assert!(names_in(&folder) == ["out"] && read(&folder, "out") == old);
    }
    let empty = folder_of(&[]);
    fail(&empty);
    assert!(names_in(&empty).is_empty());
}

/// Only the same file is sure to keep its owner, its group and its access list.
#[test]
fn the_file_stays_the_same_file_and_its_backup_is_private() {
    let folder = folder_of(&[("out", LOGO)]);
    let file = |name| fs::metadata(folder.path().join(name)).unwrap();
    // This works for root, who would otherwise own all that is new.
    let _ = chown(folder.path().join("out"), Some(1234), Some(5678));
    let before = file("out");
    draw(&folder, "out", "");
    let identity = |file: &fs::Metadata| (file.ino(), file.uid(), file.gid(), file.mode());
    assert_eq!(identity(&file("out")), identity(&before));
    let backup = file("out.~1~");
    assert_eq!((backup.mode() & 0o777, backup.uid()), (0o600, before.uid()));
    assert_eq!(backup.modified().unwrap(), before.modified().unwrap());
}

#[test]
fn pictures_that_are_drawn_at_once_leave_one_of_them_whole() {
    let folder = folder_of(&[("out", LOGO)]);
    let options = ["", "--animate", "--case 2"];
    std::thread::scope(|scope| {
        for option in options.repeat(3) {
            scope.spawn(|| draw(&folder, "out", option));
        }
    });
    let alone = |option| run(&mut dungeon(&format!("show --svg - {option}")), SAMPLE).success();
    assert!(options.map(alone).contains(&read(&folder, "out")));
    assert!(names_in(&folder) == ["out", "out.~1~"] && read(&folder, "out.~1~") == LOGO);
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
