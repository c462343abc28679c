//! The last lines of an SVG picture, which show that we drew it and that nobody has changed it.

const OPENING: &str = "<!-- drawn by dungeon, checksum ";

/// Ends the picture that begins with `body`.
pub(super) fn close(body: &str) -> String {
    // This is FNV-1a. The hash in std may change with each version of Rust.
    let mix = |sum: u32, byte: u8| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{body}{OPENING}{:08x} -->\n</svg>\n", body.bytes().fold(0x811c_9dc5, mix))
}

pub fn is_own_picture(file: &[u8]) -> bool {
    let parts = str::from_utf8(file).ok().and_then(|text| text.rsplit_once(OPENING));
    parts.is_some_and(|(body, _)| close(body).as_bytes() == file)
}
