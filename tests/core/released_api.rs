//! The core still has the API that `tests/released-api` lists, and that check can fail.

use std::fs;
use std::process::Command;

use dungeon_tests::program::{cargo, project, run};

#[test]
fn the_released_api_holds_and_each_kind_of_break_is_found() {
    // A copy, so that it can be broken. It is at a fixed place, so that the build is cached.
    let copy = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("released-api");
    fs::create_dir_all(&copy).unwrap();
    let script = r#"rm -rf "$0/core" && tar -c --exclude target "$@" | tar -xm -C "$0""#;
    let mut tar = Command::new("sh");
    tar.args(["-c", script]).arg(&copy).args(["Cargo.toml", "core", "tests/released-api"]);
    tar.arg("tests/chip/src/bin/no_panic/port.rs");
    run(tar.current_dir(project("")), "").success();
    let check = || {
        let manifest = copy.join("tests/released-api/Cargo.toml");
        run(cargo("").args(["check", "--locked", "--manifest-path"]).arg(manifest), "")
    };
    check().success();

    for (file, released, broken) in [
        ("outcome.rs", "pub const fn minutes", "pub fn minutes"),
        ("outcome.rs", "impl core::error::Error for GridError {}", ""),
        ("serve/protocol.rs", "pub const fn new", "pub fn new"),
        ("serve/protocol.rs", "\"defmt\")]\nimpl", "\"none\")]\nimpl"),
        ("serve/protocol.rs", "= 0x12;", "= 0x13;"),
        ("geometry.rs", "pub fn step", "pub(crate) fn step"),
        ("geometry.rs", "    Exit,\n", "    Exit,\n    Door,\n"),
    ] {
        let path = copy.join("core/src").join(file);
        let source = fs::read_to_string(&path).unwrap();
        fs::write(&path, source.replace(released, broken)).unwrap();
        check().failure(101, "could not compile `released-api`");
        fs::write(&path, source).unwrap();
    }
}
