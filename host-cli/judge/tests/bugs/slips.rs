//! Right solvers in C and Python, with each slip and with pairs of slips. No hint may name a bug
//! that was not put in.

use std::{env, fs};

use dungeon_host::generate::SeededRng;
use dungeon_tests::program::{compile, edited, run};

use super::faults::{FORGET, POP, ROCK_TEST};
use super::hints::TRAPPED;
use crate::helpers::{MAIN, READ_ROW, SEARCH, json, python};
use crate::program::dungeon;

type Edits = &'static [(&'static str, &'static str)];

struct Slip {
    name: &'static str,
    /// The hint that it gets alone, or "" for none.
    code: &'static str,
    /// For `plain.c` and for `ordinary.py`.
    edits: [Edits; 2],
}

macro_rules! slips {
    ($($name:ident: $code:literal, $c:expr, $python:expr;)*) => {
        &[$(Slip { name: stringify!($name), code: $code, edits: [&$c, &$python] }),*]
    };
}

const BLANK: &str = "input()  # the blank line";
const HEADER: &str = "levels, rows, columns = map";
const ANSWER: &str = "    answer = search(";

const SLIPS: &[Slip] = slips! {
    opens_a_file: "ignores-input",
        [(MAIN, r#"int main(void) { freopen("in.txt", "r", stdin);"#)],
        [("minutes = {}", "minutes = {}\nimport sys; sys.stdin = open('in.txt')")];
    miscounts_the_line_ends: "reads-blanks",
        [(READ_ROW, r#"for (int x = 0; x < C; x++) scanf("%c", &grid[z][y][x]);"#)],
        [(BLANK, "z < levels - 1 and input()")];
    forgets_the_blank_line: "reads-blanks",
        [(READ_ROW, "getchar(); fread(grid[z][y], 1, C, stdin);")],
        [(BLANK, "")];
    takes_the_wrong_line_for_blank: "reads-blanks",
        [(READ_ROW, "fgets(grid[z][y], 32, stdin); if (y == R - 1) fgets((char[32]){0}, 32, stdin);")],
        [(BLANK, ""), ("        grid.append(", "        input()\n        grid.append(")];
    reads_one_line_too_many: "reads-blanks",
        [(SEARCH, "for (int n = 0; n < 3; n++) fgets((char[32]){0}, 32, stdin);\nint minutes = search(start);")],
        [(ANSWER, "    input()\n    answer = search(")];
    swaps_rows_and_columns: "header-order",
        [("&L, &R, &C", "&L, &C, &R")], [(HEADER, "levels, columns, rows = map")];
    reads_the_header_backwards: "header-order",
        [("&L, &R, &C", "&C, &R, &L")], [(HEADER, "columns, rows, levels = map")];
    answers_the_terminator: "no-stop",
        [(" == 3 && L)", " == 3)")], [("if levels == 0:", "if levels == '0':")];
    has_no_loop: "first-case-only",
        [("while (scanf", "if (scanf")], [("while True:", "for _ in range(1):")];
    prints_the_start: "extra-output",
        [(SEARCH, r#"printf("start %d\n", start.x + 1); int minutes = search(start);"#)],
        [(ANSWER, "    print(start[2] + 1)\n    answer = search(")];
    says_minutes: "wording", [("minute(s).", "minutes.")], [("minute(s).", "minutes.")];
    exits_with_1: "exit-code",
        [("    return 0;", "    return 1;")], [("        break", "        raise SystemExit(1)")];
    takes_the_exit_for_rock: "never-escapes",
        [(ROCK_TEST, "grid[to.z][to.y][to.x] != '.'")], [(r##"!= "#""##, r#"== ".""#)];
    counts_the_start: "off-by-one",
        [("return here - 1", "return here")], [("minutes[start] = 0", "minutes[start] = 1")];
    leaves_out_the_last_step: "off-by-one",
        [("return here - 1", "return here - 2"), ("minutes < 0", "minutes <= 0")],
        [("minutes[start] = 0", "minutes[start] = -1")];
    has_five_moves: "missing-direction", [("k < 6", "k < 5")], [(", (0, 0, -1)]", "]")];
    stays_on_one_level: "missing-direction",
        [("k = 0", "k = 2")], [("(1, 0, 0), (-1, 0, 0), ", "")];
    has_29_levels: "largest-side",
        [("c.z < L", "c.z < L && c.z < 29")], [("a < levels", "a < min(levels, 29)")];
    keeps_the_marks: "leftover-state", [(FORGET, "")], [("minutes.clear()", "")];
    hangs_when_trapped: "never-ends",
        [(TRAPPED, "for (;;) {}")], [("    return -1", "    while True: pass")];
    goes_past_the_edge: "crosses-edge",
        [("c.x < C", "c.x <= C"), (ROCK_TEST, "to.x < C && grid[to.z][to.y][to.x] == '#'")],
        [("0 <= c", "-1 <= c")];
    uses_a_stack: "not-shortest", [(POP, "queue[--tail]")], [("popleft()", "pop()")];
    has_a_small_infinity: "long-answer",
        [("minutes < 0", "minutes < 0 || minutes > 999")], [("answer < 0", "not 0 <= answer <= 999")];
    has_a_short_queue: "queue-size",
        [("QUEUE = 27001", "QUEUE = 300")], [("deque([start])", "deque([start], 50)")];
    leaves_out_the_first_level: "", [("c.z >= 0", "c.z > 0")], [("0 <= a", "0 < a")];
    checks_rows_against_columns: "", [("c.y < R", "c.y < R && c.y < C")], [("b < rows", "b < min(rows, columns)")];
    walks_through_rock: "", [(ROCK_TEST, "0")], [(r##"!= "#""##, "")];
    counts_visited_cells: "",
        [("tail = 0;", "tail = 0; int seen = 0;"), ("= here + 1;", "= here + 1; seen++;"), ("return here - 1", "return seen")],
        [("return minutes[at]", "return len(minutes) - 1")];
};

#[derive(Clone, Copy)]
enum Solver {
    C,
    Python,
}

impl Solver {
    /// `None` if the slips change the same text.
    fn with(self, slips: &[&Slip]) -> Option<String> {
        let right = edited(["plain.c", "ordinary.py"][self as usize], &[]);
        let mut edits = slips.iter().flat_map(|slip| slip.edits[self as usize]);
        edits.try_fold(right, |source, (right, wrong)| {
            source.contains(right).then(|| source.replace(right, wrong))
        })
    }

    /// It is judged as a command, which saves the time of two optimised builds.
    fn hints(self, source: &str) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(["a.c", "a.py"][self as usize]);
        fs::write(&file, source).unwrap();
        let mut judge = dungeon("judge --json --");
        match self {
            Self::C => {
                compile(&file, &file.with_extension("exe"), &["-w"]);
                judge.arg(file.with_extension("exe"))
            }
            Self::Python => judge.arg(python()).arg("-S").arg(&file),
        };
        let report = json(&run(judge.current_dir(&folder), ""));
        let codes = report["hints"].as_array().unwrap().iter().map(|hint| &hint["code"]);
        codes.map(|code| code.as_str().unwrap().to_owned()).collect()
    }

    fn assert_each_slip_is_named(self) {
        let wrong = |slip: &Slip| {
            let hints = self.hints(&self.with(&[slip]).expect(slip.name)).join(" ");
            (hints != slip.code).then(|| format!("{}: {hints:?}", slip.name))
        };
        assert_eq!(SLIPS.iter().filter_map(wrong).collect::<Vec<_>>(), [""; 0]);
    }

    /// All the pairs take some minutes, so they run only if `DUNGEON_TEST_ALL_PAIRS` is set.
    fn assert_no_false_hint_for_pairs(self, usual_count: usize) {
        let later = |(index, first)| SLIPS[index + 1..].iter().map(move |second| [first, second]);
        let pairs = SLIPS.iter().enumerate().flat_map(later);
        let mut pairs: Vec<_> = pairs.filter_map(|pair| Some((pair, self.with(&pair)?))).collect();
        if env::var_os("DUNGEON_TEST_ALL_PAIRS").is_none() {
            SeededRng::new(self as u64).shuffle(&mut pairs);
            pairs.truncate(usual_count);
        }
        let (mut false_hints, mut named) = (Vec::new(), 0);
        for ([first, second], source) in &pairs {
            let hints = self.hints(source);
            eprintln!("{} + {}: {hints:?}", first.name, second.name);
            named += usize::from(!hints.is_empty());
            let is_false = |code: &&String| ![first.code, second.code].contains(&code.as_str());
            let describe = |code| format!("{} + {}: {code}", first.name, second.name);
            false_hints.extend(hints.iter().filter(is_false).map(describe));
        }
        assert_eq!(false_hints, [""; 0]);
        assert!(2 * named > pairs.len(), "only {named} of {} pairs get a hint", pairs.len());
    }
}

#[test]
fn each_slip_in_c_gets_its_own_hint() {
    Solver::C.assert_each_slip_is_named();
}

#[test]
fn each_slip_in_python_gets_its_own_hint() {
    Solver::Python.assert_each_slip_is_named();
}

#[test]
fn two_slips_in_c_get_no_hint_about_a_third() {
    Solver::C.assert_no_false_hint_for_pairs(40);
}

#[test]
fn two_slips_in_python_get_no_hint_about_a_third() {
    Solver::Python.assert_no_false_hint_for_pairs(12);
}
