//! Faulty solvers, each one mistake away from `solvers/plain.c`. The built-in suite catches them all.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use dungeon_tests::program::{compile, edited, folder_of, read, run};

use crate::helpers::json;
use crate::program::dungeon;

fn build(folder: &Path, edits: &[(&str, &str)]) -> PathBuf {
    fs::write(folder.join("faulty.c"), edited("plain.c", edits)).unwrap();
    compile(&folder.join("faulty.c"), &folder.join("faulty"), &["-O1", "-w"]);
    folder.join("faulty")
}

/// The solver gets one of `verdicts`. If its input is shrunk, that is valid, still fails, and has
/// at most `most_cells`.
fn assert_caught(options: &str, edits: &[(&str, &str)], verdicts: &str, most_cells: usize) {
    let folder =
        folder_of(&[("big/a.in", &run(&mut dungeon("gen --count 9 --rock 0.6"), "").success())]);
    let program = build(folder.path(), edits);
    let mut judge = dungeon(&format!("judge --json --save saved.in {options} --"));
    let ran = run(judge.arg(&program).current_dir(&folder), "");
    let verdict = json(&ran)["verdict"].as_str().unwrap().to_owned();
    assert!(ran.code == Some(1) && verdicts.split(' ').any(|due| due == verdict), "{ran:?}");

    let saved = read(&folder, "saved.in");
    run(&mut dungeon("validate"), &saved).success();
    if matches!(verdict.as_str(), "WA" | "RTE") {
        assert!(saved.matches(['#', '.', 'S', 'E']).count() <= most_cells, "{saved}");
        let again = Command::new(program)
            .stdin(fs::File::open(folder.path().join("saved.in")).unwrap())
            .output()
            .unwrap();
        let answers = run(&mut dungeon(""), &saved).success();
        assert!(!again.status.success() || again.stdout != answers.as_bytes());
    }
}

const SMALL: usize = 12;
/// One full-size case. The tests that find these faults have six.
const LARGE: usize = 27_000;

macro_rules! faults {
    ($($name:ident: $verdicts:literal, $cells:expr, $edits:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_caught("", &$edits, $verdicts, $cells);
        }
    )*};
}

pub const ROCK_TEST: &str = "grid[to.z][to.y][to.x] == '#'";
pub const FORGET: &str = "memset(dist, 0, sizeof dist);";
pub const MARK: &str = "dist[to.z][to.y][to.x] = here + 1;";
pub const POP: &str = "queue[head++ % QUEUE]";

faults! {
    never_goes_west: "WA", 2, [("k < 6", "k < 5")];
    a_typo_in_the_moves: "WA", SMALL, [("dy[] = {0, 0, 1, -1, 0, 0}", "dy[] = {0, 0, 1, -1, 1, 0}")];
    the_exit_counts_as_rock: "WA", 2, [(ROCK_TEST, "grid[to.z][to.y][to.x] != '.'")];
    counts_cells_and_not_moves: "WA", 2, [("return here - 1", "return here")];
    rows_and_columns_are_swapped: "WA", SMALL, [("c.y < R", "c.y < C"), ("c.x < C", "c.x < R")];
    the_first_level_is_out_of_bounds: "WA", SMALL, [("c.z >= 0", "c.z > 0")];
    walks_off_the_end_of_a_row: "WA", SMALL, [("c.x < C", "c.x <= C")];
    walks_into_the_last_case_s_levels: "WA", SMALL, [("c.z < L", "c.z < 32"), (ROCK_TEST, "grid[to.z][to.y][to.x] <= '#'")];
    moves_leak_into_the_next_row: "WA", SMALL,
        [("if (!inside(to)", "if (to.x == C) to.x = 0, to.y++;\nif (!inside(to)")];
    keeps_the_last_case_s_marks: "WA", SMALL, [(FORGET, "")];
    keeps_the_last_case_s_queue: "WA", SMALL, [("head = tail = 0;", ""), ("queue[tail++] =", "queue[tail++ % QUEUE] =")];
    uses_a_stack: "WA", SMALL, [(POP, "queue[--tail]")];
    stops_after_one_case: "WA", 4, [("while (scanf", "if (scanf")];
    stops_after_a_trap: "WA", SMALL, [(r#"puts("Trapped!");"#, r#"return puts("Trapped!") < 0;"#)];
    says_minutes: "WA", 2, [("minute(s).", "minutes.")];
    forgets_the_exclamation_mark: "WA", 3, [("Trapped!", "Trapped")];
    answers_the_terminator: "WA", 2, [(" == 3 && L)", " == 3)")];
    follows_a_null_pointer_when_trapped: "RTE", 3, [("    return -1;", "    return ((volatile struct cell *)NULL)->x;")];
    reads_only_one_digit: "WA RTE", SMALL, [("%d %d %d", "%1d %1d %1d")];
    a_row_s_buffer_is_one_short: "WA RTE", 30, [("%31s", "%29s")];
    clears_bytes_and_not_ints: "WA", LARGE, [(FORGET, "memset(dist, 0, 32 * 32 * 32);")];
    the_distance_is_a_byte: "WA", LARGE, [("static int dist", "static unsigned char dist")];
    infinity_is_too_small: "WA", LARGE, [("minutes < 0", "minutes < 0 || minutes >= 5000")];
    the_ring_is_too_short: "WA", LARGE, [("QUEUE = 27001", "QUEUE = 2048")];
    the_queue_is_too_short: "WA RTE", LARGE, [("QUEUE = 27001", "QUEUE = 26900"), ("head != tail", "head != tail && tail < QUEUE")];
    marks_cells_as_they_leave_the_queue: "MLE TLE", LARGE, [
        ("int z, y, x;", "int z, y, x, d;"),
        ("QUEUE = 27001", "QUEUE = 30000000"),
        ("int here = dist[at.z][at.y][at.x];", "int here = dist[at.z][at.y][at.x] = at.d + 1;"),
        (MARK, "to.d = here;"),
    ];
}

#[test]
fn a_large_test_from_a_folder_shrinks_too() {
    assert_caught("--tests big", &[("c.x < C", "c.x <= C")], "WA", SMALL);
    assert_caught("--tests big", &[(POP, "queue[--tail]")], "WA", SMALL);
}
