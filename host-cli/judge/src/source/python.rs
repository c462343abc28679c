//! The one syntax error that `py_compile` lets pass.

/// The first line that Python refuses to run, because it is not UTF-8 and the file names no other
/// encoding. `py_compile` does not look at the bytes of a comment.
pub fn first_unreadable_line(text: &[u8]) -> Option<usize> {
    let lines = || text.split(|&byte| byte == b'\n');
    let names_encoding = |line: &[u8]| {
        let line = String::from_utf8_lossy(line);
        line.trim_start().starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    };
    if lines().take(2).any(names_encoding) {
        return None;
    }
    let index = lines().position(|line| str::from_utf8(line).is_err())?;
    Some(index + 1)
}
