//! Right solvers with one change each: `plain.c`, and for some also `ordinary.py`.
//!
//! A row has the verdict, exactly the hints that are due, and the edits for C. `…` allows any
//! hints, where a compiler decides what happens. A hint `says` some words, and the shrunk input
//! has at most so many `cells`. The rows with edits for `python` are also tried in pairs.

use super::{Bug, LARGE, SMALL, check};
use crate::helpers::{MAIN, READ_ROW, SEARCH};

macro_rules! bugs {
    ($($name:ident: $due:literal, $c:expr
       $(, says $says:literal)? $(, cells $cells:expr)? $(, python $python:expr)?;)*) => {
        pub const BUGS: &[Bug] = &[$(Bug {
            name: stringify!($name),
            due: $due,
            says: concat!($($says)?),
            cells: [$($cells,)? usize::MAX][0],
            c: &$c,
            python: [$(&$python as &[_],)? &[]][0],
        }),*];
        $(#[test]
        fn $name() {
            check(stringify!($name));
        })*
    };
}

pub const POP: &str = "queue[head++ % QUEUE]";
pub const TRAPPED: &str = "    return -1;";
const ROCK_TEST: &str = "grid[to.z][to.y][to.x] == '#'";
const FORGET: &str = "memset(dist, 0, sizeof dist);";
const BLANK: &str = "input()  # the blank line";
const HEADER: &str = "levels, rows, columns = map";
const ANSWER: &str = "    answer = search(";

bugs! {
    opens_a_file: "WA ignores-input", [(MAIN, r#"int main(void) { freopen("in.txt", "r", stdin);"#)], says "freopen",
        python [("minutes = {}", "minutes = {}\nimport sys; sys.stdin = open('in.txt')")];
    crashes_before_it_reads: "RTE", [(MAIN, "int main(void) { return 3;")];
    maps_its_input_and_is_wrong: "WA off-by-one", [
        (MAIN, "#include <sys/mman.h>\nint main(void) { char *text = mmap(0, 1 << 20, PROT_READ, MAP_PRIVATE, 0, 0); if (text == MAP_FAILED) return 0; FILE *in = fmemopen(text, lseek(0, 0, SEEK_END), \"r\");"),
        ("#include <string.h>", "#include <string.h>\n#include <unistd.h>"),
        ("scanf(", "fscanf(in, "),
        ("return here - 1", "return here"),
    ];

    takes_line_ends_for_cells: "WA reads-blanks", [(READ_ROW, r#"for (int x = 0; x < C; x++) scanf("%c", &grid[z][y][x]);"#)],
        says "is right on 12 small dungeons when they have no line ends.", python [(BLANK, "z < levels - 1 and input()")];
    forgets_the_blank_line: "WA reads-blanks", [(READ_ROW, "getchar(); fread(grid[z][y], 1, C, stdin);")], python [(BLANK, "")];
    takes_the_wrong_line_for_blank: "WA reads-blanks", [(READ_ROW, "fgets(grid[z][y], 32, stdin); if (y == R - 1) fgets((char[32]){0}, 32, stdin);")],
        python [(BLANK, ""), ("        grid.append(", "        input()\n        grid.append(")];
    reads_one_line_too_many: "WA reads-blanks", [(SEARCH, "for (int n = 0; n < 3; n++) fgets((char[32]){0}, 32, stdin);\nint minutes = search(start);")],
        python [(ANSWER, "    input()\n    answer = search(")];
    misreads_only_flat_dungeons: "WA reads-blanks", [(SEARCH, "for (int n = 0; L == 1 && n < 3; n++) getchar(); int minutes = search(start);")], says "smallest input when they have";
    reads_only_one_digit: "WA|RTE …", [("%d %d %d", "%1d %1d %1d")], cells SMALL;
    a_row_s_buffer_is_one_short: "WA|RTE …", [("%31s", "%29s")], cells 30;
    counts_the_line_ends: "AC line-ends", [(READ_ROW, "if (!y) getchar(); fread(grid[z][y], 1, C + 1, stdin);")], says "CRLF";
    skips_blank_space: "AC", [(READ_ROW, r#"scanf(" "); fread(grid[z][y], 1, C, stdin);"#)];

    swaps_levels_and_rows: "WA header-order", [("&L, &R, &C", "&R, &L, &C")], says "rows, levels, columns (R L C)";
    swaps_rows_and_columns: "WA header-order", [("&L, &R, &C", "&L, &C, &R")], python [(HEADER, "levels, columns, rows = map")];
    reads_the_header_backwards: "WA header-order", [("&L, &R, &C", "&C, &R, &L")], python [(HEADER, "columns, rows, levels = map")];

    answers_the_terminator: "WA no-stop", [(" == 3 && L)", " == 3)")], says "0 0 0", cells 2, python [("if levels == 0:", "if levels == '0':")];
    stops_after_one_case: "WA first-case-only", [("while (scanf", "if (scanf")], says "prints one answer", cells 4, python [("while True:", "for _ in range(1):")];
    waits_for_a_number_after_each_case: "WA", [(SEARCH, r#"int key, minutes = search(start); scanf("%d", &key);"#)];
    prints_and_waits_for_a_number: "WA", [(SEARCH, r#"int key, minutes = search(start); puts("go on?"); scanf("%d", &key);"#)];
    stops_after_a_trap: "WA", [(r#"puts("Trapped!");"#, r#"return puts("Trapped!") < 0;"#)], cells SMALL;

    prints_the_start: "WA extra-output", [(SEARCH, r#"printf("start %d\n", start.x + 1); int minutes = search(start);"#)], says "start",
        python [(ANSWER, "    print(start[2] + 1)\n    answer = search(")];
    says_goodbye: "WA extra-output", [("    return 0;", r#"puts("bye");"#)], says "bye";
    answers_twice: "WA extra-output", [(r#"puts("Trapped!");"#, r#"puts("Trapped!"), puts("Trapped!");"#)], says "That line is an answer too";
    debug_output_on_standard_error: "AC", [(SEARCH, r#"fputs("start", stderr); int minutes = search(start);"#)];

    says_minutes: "WA wording", [("minute(s).", "minutes.")], says "minutes.", cells 2, python [("minute(s).", "minutes.")];
    forgets_the_exclamation_mark: "WA wording", [("Trapped!", "Trapped")], cells 3;
    forgets_the_line_end: "WA wording", [(r"(s).\n", "(s)."), ("puts(", "printf(")], says "End each answer";
    prints_only_numbers: "WA wording", [("Escaped in %d minute(s).", "%d"), ("Trapped!", "-1")], says r#"prints \"1\""#;
    wrong_words_and_a_wrong_number: "WA wording", [("minute(s).", "minutes."), ("return here - 1", "return here")], says r#"right line is \"Escaped in 1 minute(s)."#;

    has_another_number_in_its_words: "WA wording", [("Escaped in", "Escaped the 3D dungeon in")], says r#"right line is \"Escaped in 1 minute(s)."#;
    prints_in_two_ways: "WA output-order", [(r#"puts("Trapped!")"#, r#"write(1, "Trapped!\n", 9)"#), ("#include <string.h>", "#include <string.h>\n#include <unistd.h>")], says "another order", cells SMALL;

    returns_7: "RTE exit-code", [("    return 0;", "    return 7;")], says "code 7. A judge accepts only the code 0. Write `int main`",
        python [("        break", "        raise SystemExit(1)")];
    crashes_after_its_answers: "RTE", [("    return 0;", "fflush(stdout); __builtin_abort();")];
    follows_a_null_pointer_when_trapped: "RTE undefined-behaviour", [(TRAPPED, "    return ((volatile struct cell *)NULL)->x;")], cells 3;
    looks_before_it_checks: "AC undefined-behaviour", [("if (!inside(to) ||", "volatile int *seen = &dist[0][0][to.x]; (void)seen; if (!inside(to) ||")], says "a.c:29: index -1";
    checks_before_it_looks: "AC", [("if (!inside(to) ||", "if (!inside(to) || !&dist[0][0][to.x] ||")];

    takes_the_exit_for_rock: "WA never-escapes", [(ROCK_TEST, "grid[to.z][to.y][to.x] != '.'")], says "E is next to S", cells 2, python [(r##"!= "#""##, r#"== ".""#)];
    is_trapped_only_next_to_the_exit: "WA", [("minutes < 0", "minutes < 2")];

    counts_the_start: "WA off-by-one", [("return here - 1", "return here")], says "one minute too long", cells 2, python [("minutes[start] = 0", "minutes[start] = 1")];
    leaves_out_the_last_step: "WA off-by-one", [("return here - 1", "return here - 2"), ("minutes < 0", "minutes <= 0")], python [("minutes[start] = 0", "minutes[start] = -1")];
    counts_two_too_many: "WA", [("return here - 1", "return here + 1")];
    is_one_off_only_above_5: "WA", [("return here - 1", "return here - (here < 7)")];

    never_goes_west: "WA missing-direction", [("k < 6", "k < 5")], says "straight west (in the column before) from", cells 2, python [(", (0, 0, -1)]", "]")];
    stays_on_one_level: "WA missing-direction", [("k = 0", "k = 2")], python [("(1, 0, 0), (-1, 0, 0), ", "")];
    a_typo_in_the_moves: "WA missing-direction", [("dy[] = {0, 0, 1, -1, 0, 0}", "dy[] = {0, 0, 1, -1, 1, 0}")], cells SMALL;
    never_goes_along_a_row: "WA missing-direction", [("k < 6", "k < 4")], says "six moves";
    loses_an_exit_in_the_row_of_the_start: "WA missing-direction", [("== 'E')", "== 'E' && (at.z != start.z || at.y != start.y))")], says "one row may hold both";
    loses_an_exit_on_the_level_of_the_start: "WA missing-direction", [("== 'E')", "== 'E' && at.z != start.z)")], says "one level may hold both";
    loses_that_exit_and_never_goes_west: "WA missing-direction", [("== 'E')", "== 'E' && (at.z != start.z || at.y != start.y))"), ("k < 6", "k < 5")], says "six moves";
    marks_another_cell_for_the_start: "WA", [("dist[start.z][start.y][start.x] = 1;", "dist[start.z][start.y][start.x] = dist[start.z][start.y][start.z] = 1;")];
    leaves_out_the_first_level: "WA", [("c.z >= 0", "c.z > 0")], cells SMALL, python [("0 <= a", "0 < a")];
    checks_rows_against_columns: "WA", [("c.y < R", "c.y < R && c.y < C")], python [("b < rows", "b < min(rows, columns)")];
    swaps_the_limits_of_rows_and_columns: "WA", [("c.y < R", "c.y < C"), ("c.x < C", "c.x < R")], cells SMALL;

    has_29_levels: "WA largest-side", [("c.z < L", "c.z < L && c.z < 29")], says "longest side of 29", python [("a < levels", "a < min(levels, 29)")];
    one_odd_side_is_wrong: "WA", [("c.z < L", "c.z < L && L != 13")];

    keeps_the_marks: "WA leftover-state", [(FORGET, "")], says "case 2 is right alone", cells SMALL, python [("minutes.clear()", "")];
    keeps_the_queue: "WA leftover-state", [("head = tail = 0;", ""), ("queue[tail++] =", "queue[tail++ % QUEUE] =")], cells SMALL;
    walks_into_the_last_case_s_levels: "WA leftover-state", [("c.z < L", "c.z < 32"), (ROCK_TEST, "grid[to.z][to.y][to.x] <= '#'")], cells SMALL;
    clears_bytes_and_not_ints: "WA leftover-state", [(FORGET, "memset(dist, 0, 32 * 32 * 32);")], cells LARGE;

    goes_past_the_edge: "WA crosses-edge", [("c.x < C", "c.x <= C"), (ROCK_TEST, "to.x < C && grid[to.z][to.y][to.x] == '#'")], says "outer wall", python [("0 <= c", "-1 <= c")];
    walks_off_the_end_of_a_row: "WA crosses-edge", [("c.x < C", "c.x <= C")], cells SMALL;
    moves_leak_into_the_next_row: "WA crosses-edge", [("if (!inside(to)", "if (to.x == C) to.x = 0, to.y++;\nif (!inside(to)")], cells SMALL;
    walks_through_rock: "WA", [(ROCK_TEST, "0")], python [(r##"!= "#""##, "")];

    uses_a_stack: "WA not-shortest", [(POP, "queue[--tail]")], says "only one route", cells SMALL, python [("popleft()", "pop()")];
    counts_the_cells_that_it_visits: "WA", [("return here - 1", "return head - 1")];
    counts_the_cells_that_it_has_seen: "WA", [("tail = 0;", "tail = 0; int seen = 0;"), ("= here + 1;", "= here + 1; seen++;"), ("return here - 1", "return seen")],
        python [("return minutes[at]", "return len(minutes) - 1")];

    the_distance_is_a_byte: "WA long-answer", [("static int dist", "static unsigned char dist")], cells LARGE;
    infinity_is_1000: "WA long-answer", [("minutes < 0", "minutes < 0 || minutes > 999")], python [("answer < 0", "not 0 <= answer <= 999")];
    infinity_is_10000: "WA long-answer", [("minutes < 0", "minutes < 0 || minutes >= 10000")], says "right at 9999 minutes", cells LARGE;
    none_is_9999: "WA …", [("minutes < 0", "minutes < 0 || minutes == 9999")], cells LARGE;
    none_is_255: "WA …", [("minutes < 0", "minutes < 0 || minutes == 255")], cells LARGE;
    infinity_is_large_enough: "AC", [("minutes < 0", "minutes < 0 || minutes >= 27000")];

    the_ring_is_far_too_short: "WA queue-size", [("QUEUE = 27001", "QUEUE = 300")], says "27000", python [("deque([start])", "deque([start], 50)")];
    the_ring_is_too_short: "WA …", [("QUEUE = 27001", "QUEUE = 2048")], cells LARGE;
    the_ring_is_long_enough: "AC", [("QUEUE = 27001", "QUEUE = 9000")];
    the_queue_is_too_short: "WA|RTE …", [("QUEUE = 27001", "QUEUE = 26900"), ("head != tail", "head != tail && tail < QUEUE")], cells LARGE;

    marks_cells_as_they_leave_the_queue: "MLE|TLE repeats-work", [
        ("int z, y, x;", "int z, y, x, d;"),
        ("QUEUE = 27001", "QUEUE = 30000000"),
        ("int here = dist[at.z][at.y][at.x];", "int here = dist[at.z][at.y][at.x] = at.d + 1;"),
        ("dist[to.z][to.y][to.x] = here + 1;", "to.d = here;"),
    ], says "again and again";
    is_slow_on_every_case: "TLE", [(FORGET, "memset(dist, 0, sizeof dist); for (clock_t end = clock() + 5000; clock() < end;) {}"), ("#include <string.h>", "#include <string.h>\n#include <time.h>")];
    hangs_when_trapped: "TLE never-ends", [(TRAPPED, "for (;;) {}")], says "3 cells", python [("    return -1", "    while True: pass")];
    is_slow_to_start: "TLE", [(MAIN, "#include <time.h>\nint main(void) { while (clock() < 1200000) {}")];
}
