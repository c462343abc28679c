//! What the linker can prove: that no panic is reachable, that the public API is enough, and that
//! nothing allocates.

use std::fs;

use dungeon_boards::boards::{BOARDS, Board};
use dungeon_boards::commands::install_target;
use dungeon_tests::program::{cargo, run};
use object::Object as _;
use object::read::elf::ElfFile32;

use crate::rig::IMAGES;

#[test]
fn the_release_firmware_cannot_panic() {
    let link = |board: &Board, flags: &[&str]| {
        install_target(board.target).unwrap();
        let mut build = cargo("firmware-example");
        build.args(["rustc", "--release", "--locked", "--target", board.target]);
        // A folder of its own, so that this image is never taken for the real one.
        build.args(["--target-dir", "target/forbid-panics"]);
        build.args(["--features", &format!("{},forbid-panics", board.name), "--"]);
        run(build.args(flags), "")
    };
    for board in BOARDS.iter().filter(|board| !board.can_panic) {
        link(board, &[]).success();
    }
    // Without the optimiser, the checks of indices stay in, and the link has to notice them.
    link(&BOARDS[0], &["-C", "opt-level=0"]).failure(101, "a_panic_is_reachable");
}

#[test]
fn a_user_s_firmware_links_against_the_public_api_and_cannot_panic() {
    // What the optimiser can prove depends on its level.
    for (target, level) in [("thumbv6m-none-eabi", "z"), ("thumbv7em-none-eabihf", "3")] {
        let build = |features| {
            let options = ["--bin", "no_panic", "--target", target, "--features", features];
            let mut build = cargo("tests/chip");
            build.args(["build", "--release", "--locked"]);
            run(build.args(options).env("CARGO_PROFILE_RELEASE_OPT_LEVEL", level), "")
        };
        build("programs").success();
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
        let (mut build, code) = (cargo("tests/chip"), folder.path().join("code.s"));
        build.args(["rustc", "--release", "--locked", "--target", "thumbv6m-none-eabi"]);
        build.args(["--bin", "no_panic", "--features", features, "--"]);
        build.arg(format!("--emit=asm={}", code.display()));
        let ran = run(&mut build, "");
        assert!(ran.code == Some(0) || ran.stderr.contains("a_panic_is_reachable"), "{ran:?}");
        let code = fs::read_to_string(code).unwrap();
        let is_call =
            |line: &&str| line.trim_start().starts_with("bl") && line.contains("panicking");
        let (checks, others): (Vec<_>, Vec<_>) =
            code.lines().filter(is_call).partition(|call| call.ends_with("async_fn_resumed"));
        others.len() - usize::from(!checks.is_empty())
    };
    assert_eq!(panics("with-async"), 0);
    assert!(panics("with-async,with-a-panic") > 0);
}

/// LTO can inline an allocator, so the symbols are not enough. The debug information names it too.
#[test]
fn no_allocator_is_linked() {
    let has_allocator = |elf: &[u8]| {
        let file: ElfFile32<'_> = ElfFile32::parse(elf).unwrap();
        assert!(file.section_by_name(".debug_str").is_some());
        let names = String::from_utf8_lossy(elf);
        names.contains("__rust_alloc") || names.contains("malloc")
    };
    assert!(has_allocator(&fs::read(crate::programs::build("allocates", "")).unwrap()));
    for image in &*IMAGES {
        assert!(!has_allocator(&image.elf), "{}", image.board.name);
    }
}
