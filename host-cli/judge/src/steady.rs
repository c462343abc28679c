//! Takes out of a message what is different in each run, so that equal failures read the same.

/// An address has more digits than this, and one of Windows' codes for a crash does not.
const MOST_DIGITS_OF_A_CODE: usize = 8;
/// Both gcc and clang put this many into the name of a temporary file.
const RANDOM_LETTERS: usize = 6;

pub fn steady(message: &str) -> String {
    without_system_ids(&without_addresses(&without_random_names(message)))
}

/// A linker names the compiler's temporary file, such as `solution-4f09c1.o` or `ccX7pQa2.o`.
fn without_random_names(message: &str) -> String {
    // The name ends there, unlike the beginning of `success.out`.
    let pieces = message.split_inclusive(|letter: char| letter.is_whitespace() || letter == ':');
    let mut steady = String::new();
    for piece in pieces {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        steady += without_random_letters(word).as_deref().unwrap_or(word);
        steady += &piece[word.len()..];
    }
    steady
}

/// `None` if `word` is no such name.
fn without_random_letters(word: &str) -> Option<String> {
    let name = word.strip_suffix(".o")?;
    let (before, letters) = name.split_at_checked(name.len().checked_sub(RANDOM_LETTERS)?)?;
    if !letters.chars().all(|letter| letter.is_ascii_alphanumeric()) {
        return None;
    }
    let kept = if before.ends_with("cc") { before } else { before.strip_suffix('-')? };
    Some(format!("{kept}.o"))
}

/// The system puts a program's memory in another place each time.
fn without_addresses(message: &str) -> String {
    let mut pieces = message.split("0x");
    let mut steady = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|digit: char| digit.is_ascii_hexdigit());
        let is_address = piece.len() - rest.len() > MOST_DIGITS_OF_A_CODE;
        steady += &if is_address { format!("0x…{rest}") } else { format!("0x{piece}") };
    }
    steady
}

/// Rust writes `thread 'main' (4711) panicked`, and Node writes `(node:4711) Warning`.
fn without_system_ids(message: &str) -> String {
    let without_number = |line: &str| {
        let has_an_id = line.starts_with("thread '") || line.starts_with("(node:");
        let (before, rest) = line.split_once('(').filter(|_| has_an_id)?;
        let (id, after) = rest.split_once(") ")?;
        let is_id = id.trim_start_matches("node:").parse::<u64>().is_ok();
        is_id.then(|| format!("{before}{after}"))
    };
    let steady_line = |line: &str| without_number(line).unwrap_or_else(|| line.to_owned());
    message.split_inclusive('\n').map(steady_line).collect()
}
