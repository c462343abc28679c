//! The first byte picks the size of the chunks, and the rest is the text.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [chunk, text @ ..] = data {
        dungeon_tests::properties::check_parser(text, usize::from(*chunk) + 1);
    }
});
