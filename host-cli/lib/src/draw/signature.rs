//! The last lines of an SVG picture, which show that we drew it and that nobody has changed it.

const OPENING: &str = "<!-- drawn by dungeon, checksum ";

/// Ends the picture that begins with `body`.
pub(super) fn close(body: &str) -> String {
    format!("{body}{OPENING}{:08x} -->\n</svg>\n", checksum(body))
}

pub fn is_own_picture(file: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(file) else { return false };
    let Some((body, _)) = text.rsplit_once(OPENING) else { return false };
    close(body) == text
}

/// This is FNV-1a. The hash in std may change with each version of Rust.
fn checksum(text: &str) -> u32 {
    let mut sum: u32 = 0x811c_9dc5;
    for byte in text.bytes() {
        sum ^= u32::from(byte);
        sum = sum.wrapping_mul(0x0100_0193);
    }
    sum
}
