//! `firmware-example/emulate`, as a user runs it.

use std::io::{BufRead as _, BufReader, Write as _};
use std::process::{Command, Stdio};

use dungeon_boards::boards::BOARDS;
use dungeon_tests::cases::{SAMPLE, SAMPLE_ANSWERS};
use dungeon_tests::port::READY;
use dungeon_tests::program::{as_a_user_would, cargo, project, run};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::rig::{IMAGES, ONE, emulate};

#[test]
fn it_prints_what_solve_does_through_dungeon_board() {
    let pasted = format!("\u{feff}Sample Input\r\n{}", SAMPLE.to_lowercase().replace(' ', ", "));
    let solve = "run --quiet --locked --package dungeon-cli -- --json --route".split(' ');
    let json = run(cargo("").args(solve), SAMPLE).success();
    for name in IMAGES.iter().map(|image| image.board.name) {
        let from_file =
            run(emulate(name).args(["sample.in", "--log"]).current_dir(project("host-cli")), "");
        assert!(from_file.stderr.contains(" debug search ends: Escaped(11)\n"), "{from_file:?}");
        assert_eq!(from_file.success(), SAMPLE_ANSWERS);
        assert_eq!(run(emulate(name).args(["--json", "--route"]), &pasted).success(), json);
    }
}

#[test]
fn it_passes_on_errors_and_refuses_wrong_usage() {
    let refused =
        run(emulate(IMAGES[0].board.name).args(["--timeout", "60"]), "1 1 2\nSE\n31 1 1\n");
    assert_eq!(refused.failure(1, "expected 1 to 30"), format!("{ONE}\n"));
    run(&mut emulate("abacus"), "").failure(2, "microbit, nucleo-f401re");
    run(emulate("pico").arg("--gdb"), "").failure(2, "only for the boards that QEMU runs");
}

#[test]
fn the_help_lists_the_boards() {
    for arguments in ["emulate --help", "emulate pico a.in -h", "flash --help", "flash pico -h"] {
        let mut tool = as_a_user_would(project("firmware-example/tool/run"));
        let help = run(tool.args(arguments.split(' ')), "").success();
        assert!(BOARDS.iter().all(|board| help.contains(board.name)), "{help}");
    }
}

#[test]
fn the_terminal_shows_the_replies_to_what_is_typed() {
    let typed = "1 1 2\nSE\n\x12\x031 1 2\nSE";
    let replies = run(emulate(IMAGES[0].board.name).arg("--terminal"), typed).success();
    assert_eq!(replies.lines().collect::<Vec<_>>(), [READY, ONE, "Route: east 1", READY, ONE]);
}

#[test]
fn it_leaves_no_emulator_behind_after_ctrl_c() {
    for image in &*IMAGES {
        let mut command = emulate(image.board.name);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut script = command.spawn().unwrap();
        let (mut input, output) = (script.stdin.take().unwrap(), script.stdout.take().unwrap());
        input.write_all(b"1 1 2\nSE\n").unwrap();
        assert_eq!(BufReader::new(output).lines().next().unwrap().unwrap(), ONE);
        let children =
            run(Command::new("pgrep").args(["-P", &script.id().to_string()]), "").success();
        assert_eq!(children.lines().count(), 2);

        kill(Pid::from_raw(script.id().cast_signed()), Signal::SIGINT).unwrap();
        assert_eq!(script.wait().unwrap().code(), Some(130));
        for child in children.lines() {
            assert!(kill(Pid::from_raw(child.parse().unwrap()), None).is_err(), "{child} lives on");
        }
    }
}
