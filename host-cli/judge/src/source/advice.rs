//! The part of a hint that depends on the language.

pub struct Advice {
    /// How to read standard input instead of a file.
    pub standard_input: &'static str,
    /// What reads a row, and skips the blank space before it.
    pub next_word: &'static str,
    /// Where the exit code comes from.
    pub exit_code: &'static str,
    /// A sentence after a space, if the language makes it easy to use one list for all the rows.
    pub shared_rows: &'static str,
    /// A sentence after a space, if the language can keep an array on the stack.
    pub large_locals: &'static str,
    /// A sentence after a space, on how the lines of the output get out of order.
    pub two_streams: &'static str,
}

impl Advice {
    pub const ANY_LANGUAGE: Self = Self {
        standard_input: "read standard input instead",
        next_word: "a function that skips blank space",
        exit_code: "Check how the program ends",
        shared_rows: "",
        large_locals: " If there is no recursion, look for a large array inside a function.",
        two_streams: "",
    };

    pub(super) const C: Self = Self {
        standard_input: "remove that line, or put the `freopen` inside `#ifndef ONLINE_JUDGE`",
        next_word: "`scanf(\"%s\", row)`",
        exit_code: "Write `int main`, and end it with `return 0`",
        ..Self::ANY_LANGUAGE
    };

    pub(super) const CPP: Self = Self {
        next_word: "`cin >> row` or `scanf(\"%s\", row)`",
        two_streams: " After `sync_with_stdio(false)`, `cout` and `printf` each keep their own text.",
        ..Self::C
    };

    pub(super) const RUST: Self = Self {
        standard_input: "read `std::io::stdin()` instead",
        next_word: "`split_whitespace()` on the whole input",
        exit_code: "Check `process::exit` and the result of `main`",
        ..Self::ANY_LANGUAGE
    };

    pub(super) const JAVA: Self = Self {
        standard_input: "read `System.in` instead",
        next_word: "the `next()` of a `Scanner`",
        exit_code: "Check each `System.exit`",
        large_locals: "",
        ..Self::ANY_LANGUAGE
    };

    pub(super) const PYTHON: Self = Self {
        standard_input: "read `sys.stdin` instead",
        next_word: "`sys.stdin.read().split()`",
        exit_code: "Check each `exit`",
        shared_rows: " Check the visited cells too: `[row] * n` repeats one list, and makes no copies.",
        large_locals: "",
        ..Self::ANY_LANGUAGE
    };

    pub(super) const JAVASCRIPT: Self = Self {
        standard_input: "use `readFileSync(0, \"utf8\")` instead",
        next_word: "`split(/\\s+/)` on the whole input",
        exit_code: "Check `process.exit` and `process.exitCode`",
        shared_rows: " Check the visited cells too: `fill(row)` repeats one array, and makes no copies.",
        large_locals: "",
        ..Self::ANY_LANGUAGE
    };
}
