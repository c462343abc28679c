//! What is special about a board that is a USB device itself.

use dungeon_host::dungeon::map::cube;
use dungeon_host::generate::{Kind, SeededRng};
use dungeon_tests::port::READY;

use crate::behaviour::ONE;
use crate::rig::{Rig, picos};

#[test]
fn it_keeps_serving_usb_during_a_search() {
    const CYCLES_PER_MILLISECOND: u32 = 125_000;
    for image in picos() {
        let mut rig = Rig::boot(image);
        let text = Kind::Open.make(cube(30), &mut SeededRng::new(1)).text();
        assert_eq!(rig.ask(&text), "Escaped in 87 minute(s).");
        let pause: u32 = rig.probe().command("longest-pause").unwrap().parse().unwrap();
        println!("{}: at most {pause} cycles between two polls of USB", image.board.name);
        assert!((1_000..CYCLES_PER_MILLISECOND).contains(&pause), "{pause}");
    }
}

#[test]
fn it_survives_a_host_that_closes_the_port_in_a_case_or_in_a_reply() {
    for image in picos() {
        let mut rig = Rig::boot(image);
        let map = Kind::Maze.make(cube(16), &mut SeededRng::new(1));
        let (outcome, moves) = map.route_text().unwrap();
        assert!(moves.len() > 256, "it fills the board's buffers");
        assert_eq!(rig.ask(&map.text()), outcome.to_string());
        for unfinished in ["\x12", "2 2 2\nS."] {
            rig.probe().command("close").unwrap();
            rig.send(unfinished);
            std::thread::sleep(std::time::Duration::from_millis(300));
            rig.probe().command("open").unwrap();
            if unfinished == "\x12" {
                assert_eq!(rig.line(), format!("Route: {moves}"));
            }
            assert_eq!(rig.ask("\x03"), READY);
        }
        assert_eq!(rig.ask("1 1 2\nSE\n"), ONE);
    }
}
