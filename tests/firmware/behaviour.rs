//! The images that are flashed, under QEMU.

use std::io::{BufRead as _, BufReader, Write as _};
use std::os::unix::process::CommandExt as _;
use std::process::{Command, Stdio};

use dungeon_cli::SAMPLE;
use dungeon_cli::dungeon::map::{batch_text, cube};
use dungeon_cli::generate::SeededRng;
use dungeon_tests::cases::{SAMPLE_ANSWERS, every_kind, scattered};
use dungeon_tests::oracle;
use dungeon_tests::port::READY;
use dungeon_tests::program::{as_a_user_would, dungeon, project, run};
use nix::sys::signal::{SigHandler, Signal, kill, signal};
use nix::unistd::Pid;
use object::{Object as _, ObjectSymbol as _};

use crate::qemu::{BOARDS, Qemu};

const ONE: &str = "Escaped in 1 minute(s).";

#[test]
fn answers_agree_with_the_oracle_and_routes_with_the_host() {
    let rng = &mut SeededRng::new(1);
    let mut maps =
        [every_kind(cube(30), rng), scattered(190, 8, rng), scattered(10, 30, rng)].concat();
    rng.shuffle(&mut maps);
    for board in &*BOARDS {
        let mut qemu = Qemu::boot(board);
        for map in &maps {
            assert_eq!(qemu.ask(&map.text()), oracle::outcome(map).to_string(), "{}", board.name);
            let route = map.owned_route().map_or("none".to_owned(), |route| route.text);
            assert_eq!(qemu.ask("\x12"), format!("Route: {route}"));
        }
    }
}

/// QEMU holds input back while the interrupt is masked, so a full queue shows as lost bytes or
/// as a hang if masking or unmasking is wrong.
#[test]
fn input_that_outruns_the_receive_queue_is_not_lost() {
    let rng = &mut SeededRng::new(2);
    let maps = [every_kind(cube(16), rng), scattered(60, 4, rng)].concat();
    for board in &*BOARDS {
        let mut qemu = Qemu::boot(board);
        qemu.send(&batch_text(&maps));
        assert_eq!(
            maps.iter().map(|_| qemu.line() + "\n").collect::<String>(),
            oracle::answers(&maps)
        );
    }
}

#[test]
fn it_recovers_from_errors_and_ctrl_c_and_takes_batch_after_batch() {
    for board in &*BOARDS {
        let mut qemu = Qemu::boot(board);
        let error = "Error: line 2, column 2: found '?', expected '#', '.', 'S' or 'E'";
        assert_eq!(qemu.ask("1 2 2\rS?\r.E\r"), error);
        assert!(qemu.ask("31 1 1\r").ends_with("found 31 levels, expected 1 to 30"));
        assert_eq!(qemu.ask("1 1 2\rSE\r"), ONE);
        assert_eq!(qemu.ask("2 2 2\nS.\n.\x03"), READY);
        for end in ["\r\n", "\n"] {
            assert_eq!(qemu.ask(&SAMPLE.replace('\n', end)), "Escaped in 11 minute(s).");
            assert_eq!(qemu.line(), "Trapped!");
        }
    }
}

#[test]
fn the_log_tells_what_happened() {
    for board in &*BOARDS {
        let mut qemu = Qemu::boot(board);
        assert_eq!(qemu.ask("1 1 2\nSE\n"), ONE);
        qemu.ask("0 0 0\n1 1 3\nSE\n");
        let (stamps, messages): (Vec<_>, Vec<_>) = qemu.log().into_iter().unzip();
        let expected = [
            &format!("serving on {}", board.name),
            "header: 1x1x2",
            "search begins",
            "search ends: Escaped(1)",
            "batch ends",
            "header: 1x1x3",
            "refused: line 5, column 1: RowLength { found: 2, expected: 3 }",
        ];
        assert_eq!(messages, expected);
        assert!(stamps.is_sorted() && stamps.first() < stamps.last());
    }
}

#[test]
fn a_panic_or_a_hard_fault_is_logged_and_resets_the_board() {
    for board in &*BOARDS {
        let elf = board.elf();
        let is_reset = |name: &str| name.contains("5fault5reset");
        let reset =
            elf.symbols().find(|symbol| symbol.name().is_ok_and(is_reset)).unwrap().address();
        // The logger panics if it is released unasked, and an even address is not Thumb code.
        for (address, message) in
            [(board.address("_defmt_release"), "panic at "), (0x100, "hard fault at 0x00000100")]
        {
            let mut qemu = Qemu::boot(board);
            let log = qemu.divert(address, reset as u32);
            assert!(log.last().unwrap().1.starts_with(message), "{log:?}");
            assert_eq!(qemu.line(), READY);
            assert_eq!(qemu.ask("1 1 2\nSE\n"), ONE);
        }
    }
}

fn emulate(board: &str) -> Command {
    let mut command = as_a_user_would(project("firmware-example/emulate"));
    command.arg(board);
    command
}

#[test]
fn emulate_prints_what_solve_does_through_dungeon_board() {
    let pasted = format!("\u{feff}Sample Input\r\n{}", SAMPLE.to_lowercase().replace(' ', ", "));
    let json = run(&mut dungeon("--json --route"), SAMPLE).success();
    for board in &*BOARDS {
        let from_file =
            run(emulate(&board.name).arg("sample.in").current_dir(project("host-cli")), "");
        assert_eq!(from_file.success(), SAMPLE_ANSWERS);
        assert_eq!(run(emulate(&board.name).args(["--json", "--route"]), &pasted).success(), json);
        let refused = run(&mut emulate(&board.name), "1 1 2\nSE\n31 1 1\n");
        assert_eq!(refused.failure(1, "expected 1 to 30"), format!("{ONE}\n"));
    }
    run(&mut emulate("abacus"), "").failure(2, "microbit nucleo-f401re");
}

#[test]
#[expect(unsafe_code, reason = "a signal's handling can be reset only between fork and exec")]
fn emulate_leaves_no_qemu_behind_after_ctrl_c() {
    let mut command = emulate(&BOARDS[0].name);
    // Tests that run as a background job ignore SIGINT, and bash cannot trap what it inherits so.
    // SAFETY: `signal` is async-signal-safe, and the default needs no handler.
    unsafe { command.pre_exec(|| Ok(signal(Signal::SIGINT, SigHandler::SigDfl).map(drop)?)) };
    let mut script =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut input = script.stdin.take().unwrap();
    input.write_all(b"1 1 2\nSE\n").unwrap();
    assert_eq!(BufReader::new(script.stdout.take().unwrap()).lines().next().unwrap().unwrap(), ONE);
    let children = run(Command::new("pgrep").args(["-P", &script.id().to_string()]), "").success();
    assert_eq!(children.lines().count(), 2);

    kill(Pid::from_raw(script.id().cast_signed()), Signal::SIGINT).unwrap();
    assert_eq!(script.wait().unwrap().code(), Some(130));
    for child in children.lines() {
        assert!(kill(Pid::from_raw(child.parse().unwrap()), None).is_err(), "{child} lives on");
    }
}
