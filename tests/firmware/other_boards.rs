//! What is special about the Nucleo, and about the Picos, which are USB devices themselves.

use std::fs;

use dungeon_boards::image::flash_contents;
use dungeon_host::dungeon::map::cube;
use dungeon_host::generate::{Kind, SeededRng};
use dungeon_tests::port::READY;

use crate::behaviour::ONE;
use crate::images::word;
use crate::rig::{Rig, address, image, picos};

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

#[test]
fn the_nucleo_s_bin_file_begins_with_the_first_byte_of_its_flash() {
    let image = image("nucleo-f401re");
    let file = fs::read(image.elf_path.with_extension("bin")).unwrap();
    assert!((0x0800_0000, file) == flash_contents(&image.elf).unwrap());
}

/// The emulators do not check this, and a real Pico ignores a file that fails it.
#[test]
fn a_uf2_file_has_valid_blocks_for_its_own_chip() {
    for image in picos() {
        let family = if image.board.name == "pico" { 0xe48b_ff56 } else { 0xe48b_ff59 };
        let file = fs::read(image.elf_path.with_extension("uf2")).unwrap();
        let (blocks, []) = file.as_chunks::<512>() else { panic!("a block is cut short") };
        let mut flash = Vec::new();
        for (index, block) in (0..).zip(blocks) {
            assert_eq!(block[..8], *b"UF2\nWQ]\x9e");
            let (address, count) = (0x1000_0000 + 256 * index, blocks.len() as u32);
            let header = [2, 3, 4, 5, 6, 7, 127].map(|at| word(block, at));
            assert_eq!(header, [0x2000, address, 256, index, count, family, 0x0ab1_6f30]);
            flash.extend(&block[32..][..256]);
        }
        assert!(flash.starts_with(&flash_contents(&image.elf).unwrap().1));
    }
}

/// The Pico 2's emulator runs the boot ROM, which checks the like there.
#[test]
fn the_pico_s_boot2_has_its_checksum() {
    let (_, flash) = flash_contents(&image("pico").elf).unwrap();
    assert_eq!(crc::Crc::<u32>::new(&crc::CRC_32_MPEG_2).checksum(&flash[..252]), word(&flash, 63));
    assert_eq!(address(image("pico"), "__vector_table"), 0x1000_0100, "boot2 looks for it there");
}
