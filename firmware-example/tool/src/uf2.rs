//! The UF2 format: blocks of 512 bytes, each with a header and one page of the flash.

use std::ops::RangeInclusive;

const PAGE: u32 = 256;
const MAGIC: [u32; 3] = [0x0a32_4655, 0x9e5d_5157, 0x0ab1_6f30];
const HAS_FAMILY: u32 = 0x2000;
const HAS_TAGS: u32 = 0x8000;

const RP2350_FAMILIES: RangeInclusive<u32> = 0xe48b_ff59..=0xe48b_ff5b;

/// The file for `flash`, which begins at the address `first`.
pub fn file(first: u32, flash: &[u8], family: u32) -> Vec<u8> {
    let pages = flash.chunks(PAGE as usize);
    let count = pages.len() as u32;
    let blocks = (0..).zip(pages).map(|(index, page)| {
        block([HAS_FAMILY, first + index * PAGE, PAGE, index, count, family], page)
    });
    let before = RP2350_FAMILIES.contains(&family).then(block_for_erratum_e10);
    before.into_iter().chain(blocks).flatten().collect()
}

/// Without this block, an RP2350 of stepping A2 ignores the file if its flash has a partition
/// table. It claims to be the first of two, so that the chip does not restart after it.
fn block_for_erratum_e10() -> Vec<u8> {
    const LAST_PAGE: u32 = 0x10ff_ff00;
    const ABSOLUTE_FAMILY: u32 = 0xe48b_ff57;
    const LATER_CHIPS_SKIP_IT: u32 = 0x9957_e304;
    let data = [&[0xef; PAGE as usize][..], &LATER_CHIPS_SKIP_IT.to_le_bytes()].concat();
    block([HAS_FAMILY | HAS_TAGS, LAST_PAGE, PAGE, 0, 2, ABSOLUTE_FAMILY], &data)
}

/// `header` has the flags, the address, the size, the block's number, the count and the family.
fn block(header: [u32; 6], data: &[u8]) -> Vec<u8> {
    let words = MAGIC[..2].iter().chain(&header);
    let mut block: Vec<u8> = words.flat_map(|word| word.to_le_bytes()).collect();
    block.extend(data);
    block.resize(508, 0);
    block.extend(MAGIC[2].to_le_bytes());
    block
}
