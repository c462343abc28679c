//! The first byte picks the size of the chunks, and the rest arrives at the port. 0xFF is a loss.

#![no_main]

use dungeon_tests::port::LOSS;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [chunk, bytes @ ..] = data {
        let script: Vec<_> =
            bytes.iter().map(|&byte| if byte == 0xff { LOSS } else { Ok(byte) }).collect();
        dungeon_tests::properties::check_serve(&script, usize::from(*chunk) + 1);
    }
});
