//! The files that users flash, checked without running them.

use std::fs;

use dungeon_boards::boards::Format;
use dungeon_boards::image::flash_contents;
use dungeon_tests::program::{cargo, project, run};
use ihex::Record;
use object::read::elf::ElfFile32;
use object::{Object as _, ObjectSection as _};

use crate::rig::{IMAGES, address, symbol_with, word};

#[test]
fn a_hex_file_holds_the_bytes_of_its_elf_file() {
    for image in IMAGES.iter().filter(|image| image.board.formats.contains(&Format::Hex)) {
        let (first, expected) = flash_contents(&image.elf).unwrap();
        assert_eq!(first, address(image, "__vector_table"));
        let (mut upper, mut bytes) = (0, Vec::new());
        let text = fs::read_to_string(image.elf_path.with_extension("hex")).unwrap();
        for record in ihex::Reader::new(&text) {
            match record.unwrap() {
                Record::ExtendedLinearAddress(address) => upper = u32::from(address) << 16,
                Record::Data { offset, value } => {
                    assert_eq!(upper + u32::from(offset), first + bytes.len() as u32);
                    bytes.extend(value);
                }
                other => assert_eq!(other, Record::EndOfFile),
            }
        }
        assert!(bytes == expected && text.ends_with(":00000001FF\n"));
    }
}

#[test]
fn a_section_outside_the_flash_is_refused_by_name() {
    for image in &*IMAGES {
        let elf: ElfFile32<'_> = ElfFile32::parse(image.elf.as_slice()).unwrap();
        let (data, _) = elf.section_by_name(".data").unwrap().file_range().unwrap();
        // A program header has eight words. The second is its offset, and the fourth its address.
        let mut headers = (word(&image.elf, 7) as usize / 4..).step_by(8);
        let header = headers.find(|at| u64::from(word(&image.elf, at + 1)) == data).unwrap();
        let (start, end) = (address(image, "_flash_start"), address(image, "_flash_end"));
        for outside in [0x2000_0000, start.wrapping_sub(1), end - 1] {
            let mut moved = image.elf.clone();
            moved[4 * (header + 3)..][..4].copy_from_slice(&outside.to_le_bytes());
            let error = flash_contents(&moved).err().unwrap().to_string();
            assert!(
                error.starts_with(&format!(".data would be stored at {outside:#010x}")),
                "{error}"
            );
        }
    }
}

#[test]
fn the_manual_s_command_for_windows_builds_an_image() {
    let manual = fs::read_to_string(project("docs/firmware.md")).unwrap();
    let command = manual.split('`').find(|code| code.ends_with("-- build BOARD")).unwrap();
    let command = command.strip_prefix("cargo ").unwrap().replace("BOARD", IMAGES[0].board.name);
    let ran = run(cargo("").args(command.split(' ')), "");
    assert!(ran.stderr.contains(IMAGES[0].paths[0].to_str().unwrap()), "{ran:?}");
    ran.success();
}

#[test]
fn the_stack_lies_below_the_statics_and_the_dungeon_in_bss() {
    for image in &*IMAGES {
        let elf: ElfFile32<'_> = ElfFile32::parse(image.elf.as_slice()).unwrap();
        let vectors = elf.section_by_name(".vector_table").unwrap();
        assert!(word(vectors.data().unwrap(), 0) <= address(image, "__sdata"));
        assert_eq!(address(image, "_stack_end"), 0x2000_0000, "there is no RAM below it");
        let bss = address(image, "__sbss")..address(image, "__ebss");
        assert!(bss.contains(&symbol_with(image, "DUNGEON").0));
    }
}
