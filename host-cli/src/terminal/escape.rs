//! Other people's text, made safe to show.

/// `text` with everything escaped that a terminal would run as a command or hide.
pub fn printable(text: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in text.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\\' | '\'' | '"' => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}

/// `word` as one word of a shell command.
pub fn for_shell(word: &std::ffi::OsStr) -> String {
    let bytes = word.as_encoded_bytes();
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-+./:,@".contains(byte);
    if cfg!(windows) {
        let text = printable(bytes).replace('"', "\"\"");
        let is_plain =
            bytes.iter().all(|byte| *byte == b'\\' || is_plain(byte) && !b",@".contains(byte));
        return if is_plain && !text.is_empty() { text } else { format!("\"{text}\"") };
    }
    match word.to_str() {
        Some(text) if !text.is_empty() && bytes.iter().all(is_plain) => text.to_owned(),
        Some(text) if printable(text) == text => format!("'{}'", text.replace('\'', r"'\''")),
        _ => format!("$'{}'", bytes.escape_ascii()),
    }
}
