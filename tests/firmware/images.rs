//! The files that users flash, checked without running them.

use std::fs;

use dungeon_boards::boards::Format;
use dungeon_boards::image::flash_contents;
use ihex::Record;
use object::read::elf::ElfFile32;
use object::{Object as _, ObjectSection as _};

use crate::rig::{IMAGES, address, image, picos, symbol_with};

fn word(bytes: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(bytes[4 * index..][..4].try_into().unwrap())
}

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
