//! The words of each hint, and programs that nearly earn one. All are `solvers/plain.c` with a
//! small change, and each gets exactly the hints that are listed.

use dungeon_tests::program::edited;

use super::faults::{FORGET, MARK, POP, ROCK_TEST};
use crate::helpers::{MAIN, READ_ROW, SEARCH, json, judge_file};

/// `expected` is the verdict and the codes. `words` are in one of the hints.
fn assert_hints(edits: &[(&str, &str)], expected: &str, words: &str) {
    let report = json(&judge_file("--json", "a.c", edited("plain.c", edits)));
    let codes = report["hints"].as_array().unwrap().iter().map(|hint| &hint["code"]);
    let found: Vec<_> =
        [&report["verdict"]].into_iter().chain(codes).flat_map(|word| word.as_str()).collect();
    assert_eq!(found.join(" "), expected, "{}", report["hints"]);
    assert!(report["hints"].to_string().contains(words), "{}", report["hints"]);
}

macro_rules! hints {
    ($($name:ident: $expected:literal, $words:literal, $edits:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_hints(&$edits, $expected, $words);
        }
    )*};
}

pub const TRAPPED: &str = "    return -1;";

hints! {
    wrong_words: "WA wording", "minutes.", [("minute(s).", "minutes.")];
    forgets_the_line_end: "WA wording", "End each answer", [(r"(s).\n", "(s)."), ("puts(", "printf(")];
    prints_only_numbers: "WA wording", r#"prints \"1\""#, [("Escaped in %d minute(s).", "%d"), ("Trapped!", "-1")];
    wrong_words_and_a_wrong_number: "WA wording", "Escaped in 2 minute(s).", [("minute(s).", "minutes."), ("return here - 1", "return here")];

    debug_output: "WA extra-output", "start", [(SEARCH, r#"puts("start"); int minutes = search(start);"#)];
    debug_output_on_standard_error: "AC", "", [(SEARCH, r#"fputs("start", stderr); int minutes = search(start);"#)];

    reads_a_file: "WA ignores-input", "freopen", [(MAIN, r#"int main(void) { freopen("in.txt", "r", stdin);"#)];
    crashes_before_it_reads: "RTE", "", [(MAIN, "int main(void) { return 3;")];

    maps_its_input_and_is_wrong: "WA off-by-one", "", [
        (MAIN, "#include <sys/mman.h>\nint main(void) { char *text = mmap(0, 1 << 20, PROT_READ, MAP_PRIVATE, 0, 0); if (text == MAP_FAILED) return 0; FILE *in = fmemopen(text, lseek(0, 0, SEEK_END), \"r\");"),
        ("#include <string.h>", "#include <string.h>\n#include <unistd.h>"),
        ("scanf(", "fscanf(in, "),
        ("return here - 1", "return here"),
    ];

    takes_line_ends_for_cells: "WA reads-blanks", "is right on 12 small dungeons when they have no line ends.", [(READ_ROW, "fread(grid[z][y], 1, C, stdin);")];
    misreads_only_flat_dungeons: "WA reads-blanks", "smallest input when they have", [(SEARCH, "for (int n = 0; L == 1 && n < 3; n++) getchar(); int minutes = search(start);")];
    swaps_levels_and_rows: "WA header-order", "rows, levels, columns (R L C)", [("&L, &R, &C", "&R, &L, &C")];

    returns_7: "RTE exit-code", "code 7. A judge accepts only the code 0. Write `int main`", [("    return 0;", "return 7;")];
    crashes_after_its_answers: "RTE", "", [("    return 0;", "fflush(stdout); __builtin_abort();")];

    counts_the_start: "WA off-by-one", "one minute too long", [("return here - 1", "return here")];
    counts_two_too_many: "WA", "", [("return here - 1", "return here + 1")];
    is_one_off_only_above_5: "WA", "", [("return here - 1", "return here - (here < 7)")];

    cannot_step_on_the_exit: "WA never-escapes", "E is next to S", [(ROCK_TEST, "grid[to.z][to.y][to.x] != '.'")];
    is_trapped_only_next_to_the_exit: "WA", "", [("minutes < 0", "minutes < 2")];

    answers_the_terminator: "WA no-stop", "0 0 0", [(" == 3 && L)", " == 3)")];
    says_goodbye: "WA extra-output", "bye", [("    return 0;", r#"puts("bye");"#)];

    keeps_the_marks: "WA leftover-state", "case 2 is right alone", [(FORGET, "")];
    stops_after_one_case: "WA first-case-only", "prints one answer", [("while (scanf", "if (scanf")];
    stops_after_a_trap: "WA", "", [(r#"puts("Trapped!");"#, r#"return puts("Trapped!") < 0;"#)];

    never_goes_west: "WA missing-direction", "straight west (in the column before) from", [("k < 6", "k < 5")];
    never_enters_the_first_level: "WA", "", [("c.z >= 0", "c.z > 0")];

    walks_past_the_last_column: "WA crosses-edge", "outer wall", [("c.x < C", "c.x <= C"), (ROCK_TEST, "to.x < C && grid[to.z][to.y][to.x] == '#'")];
    walks_through_rock: "WA", "", [(ROCK_TEST, "0")];

    uses_a_stack: "WA not-shortest", "only one route", [(POP, "queue[--tail]")];
    counts_the_cells_that_it_visits: "WA", "", [("return here - 1", "return head - 1")];

    infinity_is_10000: "WA long-answer", "right at 9999 minutes", [("minutes < 0", "minutes < 0 || minutes >= 10000")];
    infinity_is_large_enough: "AC", "", [("minutes < 0", "minutes < 0 || minutes >= 27000")];

    the_last_level_is_missing: "WA largest-side", "longest side of 29", [("c.z < L", "c.z < L && c.z < 29")];
    one_odd_side_is_wrong: "WA", "", [("c.z < L", "c.z < L && L != 13")];

    the_ring_is_too_short: "WA queue-size", "27000", [("QUEUE = 27001", "QUEUE = 500")];
    the_ring_is_long_enough: "AC", "", [("QUEUE = 27001", "QUEUE = 9000")];

    marks_cells_as_they_leave_the_queue: "MLE repeats-work", "again and again", [
        ("int z, y, x;", "int z, y, x, d;"),
        ("QUEUE = 27001", "QUEUE = 30000000"),
        ("int here = dist[at.z][at.y][at.x];", "int here = dist[at.z][at.y][at.x] = at.d + 1;"),
        (MARK, "to.d = here;"),
    ];
    is_slow_on_every_case: "TLE", "", [(FORGET, "memset(dist, 0, sizeof dist); for (clock_t end = clock() + 5000; clock() < end;) {}"), ("#include <string.h>", "#include <string.h>\n#include <time.h>")];

    hangs_when_trapped: "TLE never-ends", "3 cells", [(TRAPPED, "for (;;) {}")];
    is_slow_to_start: "TLE", "", [(MAIN, "#include <time.h>\nint main(void) { while (clock() < 1200000) {}")];

    looks_before_it_checks: "AC undefined-behaviour", "a.c:29: index -1", [("if (!inside(to) ||", "volatile int *seen = &dist[0][0][to.x]; (void)seen; if (!inside(to) ||")];
    checks_before_it_looks: "AC", "", [("if (!inside(to) ||", "if (!inside(to) || !&dist[0][0][to.x] ||")];

    counts_the_line_ends: "AC line-ends", "CRLF", [(READ_ROW, "if (!y) getchar(); fread(grid[z][y], 1, C + 1, stdin);")];
    skips_blank_space: "AC", "", [(READ_ROW, r#"scanf(" "); fread(grid[z][y], 1, C, stdin);"#)];
}

#[test]
fn a_hang_is_shrunk_and_the_report_fits_one_screen() {
    let ran = judge_file("", "a.c", edited("plain.c", &[(TRAPPED, "for (;;) {}")]));
    assert!(
        ran.stdout.contains("1 case(s) and 3 cells") && ran.stdout.lines().count() <= 24,
        "{ran:?}"
    );
    let ran = judge_file("", "a.c", edited("plain.c", &[("QUEUE = 27001", "QUEUE = 500")]));
    assert!(ran.stdout.contains("/tmp/failing-") && ran.stdout.lines().count() <= 24, "{ran:?}");
}
