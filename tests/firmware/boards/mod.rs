//! What is special about the Nucleo, the micro:bit v2, and the Picos, which are USB devices themselves.

use std::{fs, thread};

use dungeon_boards::image::flash_contents;
use dungeon_host::dungeon::map::cube;
use dungeon_host::generate::{Kind, SeededRng};
use dungeon_tests::port::READY;
use dungeon_tests::program::run;

use crate::broken::{self, ENDLESS_LOOP, in_the_search};
use crate::rig::{IMAGES, ONE, Rig, address, emulate, image, picos, word};

#[test]
fn a_hang_fails_emulate_and_its_function_is_named() {
    thread::scope(|scope| {
        for image in &*IMAGES {
            scope.spawn(move || {
                let ran =
                    broken::emulate(image, &in_the_search(image, ENDLESS_LOOP), "--timeout 9");
                assert!(ran.stderr.contains("::step_by, at "), "{ran:?}");
                ran.failure(1, "case 1 of <stdin>: the firmware seems to hang");
            });
        }
    });
}

#[test]
fn an_image_that_is_not_from_the_example_is_refused_where_it_might_not_run() {
    for name in ["microbit-v2", "pico", "pico2"] {
        let image = image(name);
        let foreign = broken::with_text(image, "_flash_start", "_other_start");
        broken::emulate(image, &foreign, "").failure(1, "only an image that is built from that");
    }
    let mut for_another_chip = emulate("pico");
    for_another_chip.arg("--elf").arg(&image("nucleo-f401re").elf_path);
    run(&mut for_another_chip, "").failure(1, "nothing at 0x10000000");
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
            thread::sleep(std::time::Duration::from_millis(300));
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

/// probe-rs stops at a reset, and says that the firmware has crashed.
#[test]
fn a_new_micro_bit_v2_opens_its_debug_port_and_resets_only_without_a_probe() {
    const APPROTECT: u32 = 0x1000_1208;
    const NVMC_CONFIG: u32 = 0x4001_e504;
    /// The firmware does not use this register of the timer, so only a reset clears it.
    const MARK: u32 = 0x4000_854c;
    let image = image("microbit-v2");
    for has_probe in [false, true] {
        let mut rig = Rig::boot(image);
        let probe = rig.probe();
        let dhcsr = format!("if offset == 0xDF0: value = {}", u8::from(has_probe));
        probe.command(&format!("sysbus SetHookAfterPeripheralRead nvic \"{dhcsr}\"")).unwrap();
        probe.command("pause; machine Reset").unwrap();
        probe.write(APPROTECT, u32::MAX).and_then(|()| probe.write(MARK, 1)).unwrap();
        probe.command("start").unwrap();
        assert_eq!(rig.line(), READY);
        let mut holds = |address: u32, word: u32| {
            let read = rig.probe().command(&format!("sysbus ReadDoubleWord {address}")).unwrap();
            read.contains(&format!("0x{word:08X}"))
        };
        assert!(holds(APPROTECT, 0x5a) && holds(NVMC_CONFIG, 0));
        assert_eq!(holds(MARK, 1), has_probe);
    }
}

/// The emulators do not check this, and a real Pico ignores a file that fails it.
#[test]
fn a_uf2_file_has_valid_blocks_for_its_own_chip() {
    for image in picos() {
        let family = if image.board.name == "pico" { 0xe48b_ff56 } else { 0xe48b_ff59 };
        let file = fs::read(image.elf_path.with_extension("uf2")).unwrap();
        let (mut blocks, []) = file.as_chunks::<512>() else { panic!("a block is cut short") };
        assert!(blocks.iter().all(|block| block.starts_with(b"UF2\nWQ]\x9e")));
        if image.board.name == "pico2" {
            let erratum = blocks.split_off_first().unwrap();
            assert_eq!(
                [2, 3, 4, 5, 6, 7, 72, 73, 127].map(|at| word(erratum, at)),
                [0xa000, 0x10ff_ff00, 256, 0, 2, 0xe48b_ff57, 0x9957_e304, 0, 0x0ab1_6f30]
            );
            assert_eq!(erratum[32..][..256], [0xef; 256]);
        }
        let mut flash = Vec::new();
        for (index, block) in (0..).zip(blocks) {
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
