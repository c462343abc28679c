//! The example's images with a fault put in. Their bytes are changed, which needs no new build.

use std::fs;

use dungeon_boards::image::Image;
use dungeon_tests::cases::SAMPLE;
use dungeon_tests::program::{Ran, run};
use object::read::elf::ElfFile32;
use object::{Object as _, ObjectSection as _};

use crate::rig::{self, symbol_with};

/// `b .`
pub const ENDLESS_LOOP: &[u16] = &[0xe7fe];
/// `push {r0-r7}`, and a branch back to it.
pub const ENDLESS_STACK: &[u16] = &[0xb4ff, 0xe7fd];

/// `bl` to the function that a panic ends in. It is for [`in_the_search`].
pub fn call_of_reset(image: &Image) -> [u16; 2] {
    let target = symbol_with(image, "5fault5reset").0 & !1;
    // The distance counts in halfwords from the next instruction, and is short.
    let distance = target.wrapping_sub(search(image) + 4) >> 1;
    [0xf000 | ((distance >> 11) & 0x7ff) as u16, 0xf800 | (distance & 0x7ff) as u16]
}

fn search(image: &Image) -> u32 {
    symbol_with(image, "7step_by").0 & !1
}

/// The image, with these instructions at the beginning of the search.
pub fn in_the_search(image: &Image, instructions: &[u16]) -> Vec<u8> {
    let file: ElfFile32<'_> = ElfFile32::parse(image.elf.as_slice()).unwrap();
    let text = file.section_by_name(".text").unwrap();
    let place = u64::from(search(image)) - text.address() + text.file_range().unwrap().0;
    let bytes: Vec<u8> = instructions.iter().flat_map(|half| half.to_le_bytes()).collect();
    let mut elf = image.elf.clone();
    elf[place as usize..][..bytes.len()].copy_from_slice(&bytes);
    elf
}

/// The image, with the first `right` text replaced by one of the same length.
pub fn with_text(image: &Image, right: &str, wrong: &str) -> Vec<u8> {
    let mut elf = image.elf.clone();
    let place = elf.windows(right.len()).position(|bytes| bytes == right.as_bytes()).unwrap();
    elf[place..][..right.len()].copy_from_slice(wrong.as_bytes());
    elf
}

/// Gives the sample to the image `elf`, on the board of `image`.
pub fn emulate(image: &Image, elf: &[u8], options: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("own.elf"), elf).unwrap();
    let mut command = rig::emulate(image.board.name);
    command.args(["--elf", "own.elf"]).args(options.split_whitespace()).current_dir(&folder);
    run(&mut command, SAMPLE)
}
