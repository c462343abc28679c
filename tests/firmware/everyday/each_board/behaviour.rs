//! The images that are flashed, each in its emulator.

use dungeon_host::dungeon::map::{batch_text, cube};
use dungeon_host::generate::SeededRng;
use dungeon_tests::cases::{SAMPLE, every_kind, scattered};
use dungeon_tests::oracle;
use dungeon_tests::port::READY;

use crate::rig::{IMAGES, ONE, Rig, microseconds, symbol_with};

#[test]
fn answers_agree_with_the_oracle_and_routes_with_the_host() {
    let rng = &mut SeededRng::new(1);
    let mut maps =
        [every_kind(cube(30), rng), scattered(190, 8, rng), scattered(10, 30, rng)].concat();
    rng.shuffle(&mut maps);
    for image in &*IMAGES {
        let mut rig = Rig::boot(image);
        for map in &maps {
            let answer = rig.ask(&map.text());
            assert_eq!(answer, oracle::outcome(map).to_string(), "{}", image.board.name);
            let route = map.route_text().map_or("none".to_owned(), |(_, moves)| moves);
            assert_eq!(rig.ask("\x12"), format!("Route: {route}"));
        }
    }
}

/// An emulator holds input back while the interrupt is masked, so a full queue shows as lost bytes or
/// as a hang if masking or unmasking is wrong.
#[test]
fn input_that_outruns_the_receive_queue_is_not_lost() {
    let rng = &mut SeededRng::new(2);
    let maps = [every_kind(cube(16), rng), scattered(60, 4, rng)].concat();
    for image in &*IMAGES {
        let mut rig = Rig::boot(image);
        rig.send(&batch_text(&maps));
        let answers: String = maps.iter().map(|_| rig.line() + "\n").collect();
        assert_eq!(answers, oracle::answers(&maps));
    }
}

#[test]
fn it_recovers_from_errors_and_ctrl_c_and_takes_batch_after_batch() {
    for image in &*IMAGES {
        let mut rig = Rig::boot(image);
        let error = "Error: line 2, column 2: found '?', expected '#', '.', 'S' or 'E'";
        assert_eq!(rig.ask("1 2 2\rS?\r.E\r"), error);
        assert!(rig.ask("31 1 1\r").ends_with("found 31 levels, expected 1 to 30"));
        assert_eq!(rig.ask("1 1 2\rSE\r"), ONE);
        assert_eq!(rig.ask("2 2 2\nS.\n.\x03"), READY);
        for end in ["\r\n", "\n"] {
            assert_eq!(rig.ask(&SAMPLE.replace('\n', end)), "Escaped in 11 minute(s).");
            assert_eq!(rig.line(), "Trapped!");
        }
    }
}

#[test]
fn the_log_tells_what_happened() {
    for image in &*IMAGES {
        let mut rig = Rig::boot(image);
        assert_eq!(rig.ask("1 1 2\nSE\n"), ONE);
        rig.ask("0 0 0\n1 1 3\nSE\n");
        let (stamps, messages): (Vec<_>, Vec<_>) =
            rig.log().into_iter().map(|message| (microseconds(&message), message.text)).unzip();
        let expected = [
            &format!("serving on {}", image.board.name),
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
fn a_panic_a_hard_fault_or_a_failure_to_open_is_logged_and_resets_the_board() {
    /// `cpsie i`, because Renode holds a fault back while interrupts are masked, and then `udf`.
    const UNDEFINED: u32 = 0xde00_b662;
    for image in &*IMAGES {
        // Before the first case, the dungeon is all zeros. That makes a panic with no file name.
        let (zeros, reset) =
            (symbol_with(image, "DUNGEON").0, symbol_with(image, "5fault5reset").0);
        let (panic, fault) = (symbol_with(image, "9panic_fmt").0, zeros + 64);
        for (address, message) in [
            (panic, "panic at :0".to_owned()),
            (fault, format!("hard fault at {:#010x}", fault + 2)),
            // A second `main` finds that the first has taken the chip.
            (crate::rig::address(image, "main"), "cannot open the board: AlreadyOpen".to_owned()),
        ] {
            let mut rig = Rig::boot(image);
            rig.probe().write(fault, UNDEFINED).unwrap();
            rig.probe().jump(address, zeros, reset).unwrap();
            rig.send("\n"); // Wakes the core, which is most likely asleep.
            rig.probe().wait_for_halt().unwrap();
            assert_eq!(rig.log().last().unwrap().text, message, "{}", image.board.name);
            rig.probe().resume().unwrap();
            assert_eq!(rig.line(), READY);
            assert_eq!(rig.ask("1 1 2\nSE\n"), ONE);
        }
    }
}
