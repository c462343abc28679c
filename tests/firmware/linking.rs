//! What the linker can prove: that no panic is reachable, and that the public API is enough.

use dungeon_boards::boards::BOARDS;
use dungeon_tests::program::{cargo, run};

const BUILD: [&str; 3] = ["build", "--release", "--locked"];

#[test]
fn the_release_firmware_cannot_panic() {
    // The Pico's HAL and USB stack have panics of their own. The other boards prove the core.
    for board in BOARDS.iter().filter(|board| board.name != "pico") {
        let mut build = cargo("firmware-example");
        // A folder of its own, so that this image is never taken for the real one.
        build.args(BUILD).args(["--target", board.target, "--target-dir", "target/forbid-panics"]);
        run(build.args(["--features", &format!("{},forbid-panics", board.name)]), "").success();
    }
}

#[test]
fn a_user_s_firmware_links_against_the_public_api_and_cannot_panic() {
    for target in ["thumbv6m-none-eabi", "thumbv7em-none-eabihf"] {
        let build = |features| {
            let options = ["--target", target, "--features", features];
            run(cargo("tests/no-std-user").args(BUILD).args(options), "")
        };
        build("").success();
        build("with-a-panic").failure(101, "a_panic_is_reachable");
    }
}

/// Rust puts a check into every `async fn`: it panics if its caller polls it after its end. So
/// this link usually fails, and the test reads the code. Every panic ends in `panic_fmt`, and only
/// that check may call it.
#[test]
fn the_async_loop_has_no_panic_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let panics = |features| {
        let (mut build, code) = (cargo("tests/no-std-user"), folder.path().join("code.s"));
        build.args(["rustc", "--release", "--locked", "--target", "thumbv6m-none-eabi"]);
        build.args(["--features", features, "--", &format!("--emit=asm={}", code.display())]);
        let ran = run(&mut build, "");
        assert!(ran.code == Some(0) || ran.stderr.contains("a_panic_is_reachable"), "{ran:?}");
        let code = std::fs::read_to_string(code).unwrap();
        let is_call =
            |line: &&str| line.trim_start().starts_with("bl") && line.contains("panicking");
        let (checks, others): (Vec<_>, Vec<_>) =
            code.lines().filter(is_call).partition(|call| call.ends_with("async_fn_resumed"));
        others.len() - usize::from(!checks.is_empty())
    };
    assert_eq!(panics("async"), 0);
    assert!(panics("async,with-a-panic") > 0);
}
