//! The UF2 format: blocks of 512 bytes, each with a header and one page of the flash.

use std::ops::RangeInclusive;

const PAGE: u32 = 256;
const BLOCK: usize = 512;
const MAGIC_AT_START: [u32; 2] = [0x0a32_4655, 0x9e5d_5157];
const MAGIC_AT_END: [u8; 4] = 0x0ab1_6f30_u32.to_le_bytes();
const HAS_FAMILY: u32 = 0x2000;
const HAS_TAGS: u32 = 0x8000;

const RP2350_FAMILIES: RangeInclusive<u32> = 0xe48b_ff59..=0xe48b_ff5b;

/// The file for `flash`, which begins at the address `first`.
pub fn file(first: u32, flash: &[u8], family: u32) -> Vec<u8> {
    let mut file = Vec::new();
    if RP2350_FAMILIES.contains(&family) {
        file.extend(block_for_erratum_e10());
    }
    let pages = flash.chunks(PAGE as usize);
    let count = pages.len() as u32;
    for (number, page) in (0..).zip(pages) {
        let address = first + number * PAGE;
        file.extend(Header { flags: HAS_FAMILY, address, number, count, family }.block(page));
    }
    file
}

/// Without this block, an RP2350 of stepping A2 ignores the file if its flash has a partition
/// table. It claims to be the first of two, so that the chip does not restart after it.
fn block_for_erratum_e10() -> Vec<u8> {
    const LAST_PAGE: u32 = 0x10ff_ff00;
    const ABSOLUTE_FAMILY: u32 = 0xe48b_ff57;
    const LATER_CHIPS_SKIP_IT: u32 = 0x9957_e304;
    let data = [&[0xef; PAGE as usize][..], &LATER_CHIPS_SKIP_IT.to_le_bytes()].concat();
    let flags = HAS_FAMILY | HAS_TAGS;
    Header { flags, address: LAST_PAGE, number: 0, count: 2, family: ABSOLUTE_FAMILY }.block(&data)
}

struct Header {
    flags: u32,
    address: u32,
    /// The block's number among `count` blocks.
    number: u32,
    count: u32,
    family: u32,
}

impl Header {
    fn block(self, data: &[u8]) -> Vec<u8> {
        let fields = [self.flags, self.address, PAGE, self.number, self.count, self.family];
        let words = MAGIC_AT_START.into_iter().chain(fields);
        let mut block: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();
        block.extend(data);
        block.resize(BLOCK - MAGIC_AT_END.len(), 0);
        block.extend(MAGIC_AT_END);
        block
    }
}
