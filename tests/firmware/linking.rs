//! What the linker can prove: that no panic is reachable, and that the public API is enough.

use dungeon_tests::program::{cargo, run};

use crate::qemu::BOARDS;

const BUILD: [&str; 3] = ["build", "--release", "--locked"];

#[test]
fn the_release_firmware_cannot_panic() {
    for board in &*BOARDS {
        let mut build = cargo("firmware-example");
        // A folder of its own, so that this image is never taken for the real one.
        build.args(BUILD).args(["--target", &board.target, "--target-dir", "target/forbid-panics"]);
        run(build.args(["--features", &format!("{},forbid-panics", board.name)]), "").success();
    }
}

#[test]
fn a_user_s_firmware_links_against_the_public_api_and_cannot_panic() {
    for board in &*BOARDS {
        let build = |features| {
            let options = ["--target", &board.target, "--features", features];
            run(cargo("tests/no-std-user").args(BUILD).args(options), "")
        };
        build("").success();
        build("with-a-panic").failure(101, "a_panic_is_reachable");
    }
}
