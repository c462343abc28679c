//! Which file of a student's folder is judged.

use dungeon_tests::program::edited;

use crate::helpers::{MAIN, assert_folders};

const TWO: &str = "each of these files may be the program:";

#[test]
fn an_attempt_counts_however_broken_it_is() {
    let example = edited("plain.c", &[]);
    let python = edited("ordinary.py", &[]);
    let attempts = [
        ("cut.c", &example[..example.len() - 3]),
        ("header.c", &format!("#include <conio.h>\n{example}")),
        ("import.py", &python.replace("import deque", "import dequeue")),
        ("never-run.py", "def main():\n    input()\n    print('Trapped!')\n"),
        ("no-main.c", &example.replace("main", "mian")),
        ("own-test.py", &format!("import unittest\n{python}")),
        ("test.cpp", "int main() { puts(\"Trapped!\"); }"),
    ];
    for (name, text) in attempts {
        let files = [("a/0.c", &*example), (&format!("a/{name}"), text)];
        assert_folders(&files, &[&format!("a JE  {TWO} 0.c, {name}")]);
    }
}

/// These look like old exercises or generators, which are far more common than a second attempt.
#[test]
fn a_file_with_no_words_of_the_answers_is_no_attempt() {
    assert_folders(
        &[
            ("a/0.c", &edited("plain.c", &[])),
            ("a/never-called.py", "def search(cell):\n    return cell != '#'\n"),
            ("a/opens.py", "text = open('in.txt').read()\nprint(-1)\n"),
            ("a/only-reads.cpp", "int main() { int L; std::cin >> L; }"),
            ("a/unfinished.java", "class A { void main() { new Scanner(System.in)"),
        ],
        &["a AC 0.c"],
    );
}

#[test]
fn of_several_starts_the_one_that_passes_or_alone_reads_is_judged() {
    let wrong = edited("plain.c", &[(MAIN, "int solve(void) {"), ("k < 6", "k < 5")]);
    let right = edited("plain.c", &[(MAIN, "int solve(void) {")]);
    let (main, idle) = (
        "int solve(void); int main(void) { return solve(); }",
        "int main(void) { return !solve; }",
    );
    let idle = &format!("int solve(void); {idle}");
    let second_reader = &format!("{main} // It is no copy.");
    assert_folders(
        &[
            ("one-passes/a.c", idle),
            ("one-passes/b.c", main),
            ("one-passes/solve.c", &right),
            ("one-reads/a.c", idle),
            ("one-reads/b.c", main),
            ("one-reads/solve.c", &wrong),
            ("two-read/a.c", second_reader),
            ("two-read/b.c", main),
            ("two-read/solve.c", &wrong),
        ],
        &["one-passes AC b.c", "one-reads WA b.c", &format!("two-read JE  {TWO} a.c, b.c")],
    );
}

#[test]
fn work_that_the_judge_cannot_see_is_named_but_a_pass_stands() {
    let (right, wrong) = (edited("plain.c", &[]), edited("plain.c", &[("k < 6", "k < 5")]));
    assert_folders(
        &[
            ("copy/a.c", &wrong),
            ("copy/a.c.txt", &wrong),
            ("fails/a.c", &wrong),
            ("fails/a.ipynb", "{}"),
            ("passes/a.c", &right),
            ("passes/a.ipynb", "{}"),
        ],
        &[
            "copy WA a.c",
            "fails JE a.c the program has failed, but a.ipynb may be",
            "passes AC a.c",
        ],
    );
}

#[test]
fn a_short_program_is_an_attempt_if_its_parts_are() {
    let solve = edited("plain.c", &[(MAIN, "int solve(void) {")]);
    let short = "#include \"solve.h\"\nint main(void) { return solve(); }";
    let example = edited("plain.c", &[]);
    assert_folders(
        &[
            ("alone/main.c", short),
            ("alone/solve.h", &solve),
            ("alone/week1.c", "int main(void) { return 1; }"),
            ("header/example.c", &example),
            ("header/main.c", short),
            ("header/solve.h", &solve),
            ("lost/mine.c", &solve),
            ("lost/week1.c", "int main(void) { return 1; }"),
            ("named-test/test.c", short),
            ("named-test/solve.h", "int solve(void);"),
            ("named-test/maze.c", &solve),
        ],
        &[
            "alone AC main.c",
            &format!("header JE  {TWO} example.c, main.c"),
            "lost JE  no program uses the file with the words of the answers: mine.c",
            "named-test AC test.c",
        ],
    );
}

#[test]
fn a_copy_is_the_same_file_unless_its_parts_differ() {
    let right = edited("plain.c", &[]);
    let main = edited(
        "plain.c",
        &[("k < 6", "k < MOVES"), ("struct cell {", "#include \"m.h\"\nstruct cell {")],
    );
    assert_folders(
        &[
            ("complete/a.c", &main),
            ("complete/hand in/a.c", &main),
            ("complete/hand in/m.h", "#define MOVES 6"),
            ("renamed/example.c", &right),
            ("renamed/mine.c", &right),
            ("twice/main (1).c", &right),
            ("twice/main.c", &right),
            ("twice/old/main.c", &right),
            ("versions/1/a.c", &main),
            ("versions/1/m.h", "#define MOVES 5"),
            ("versions/2/a.c", &main),
            ("versions/2/m.h", "#define MOVES 6"),
        ],
        &[
            "complete AC hand in/a.c",
            "renamed AC mine.c",
            "twice AC main.c",
            &format!("versions JE  {TWO} 1/a.c, 2/a.c"),
        ],
    );
}

#[test]
fn tests_scraps_and_makers_of_input_are_no_attempts() {
    let right = edited("plain.c", &[]);
    assert_folders(
        &[
            ("a/src/=a.c", &right),
            ("a/piece.c", &right[right.find(MAIN).unwrap()..]),
            ("a/tempCodeRunnerFile.py", "print('Trapped!')"),
            ("a/make_input.py", "grid[0] = 'S'\nprint(make_input(choice('#.')))"),
            ("a/check.py", "print(run('./a') == 'Escaped in 11 minute(s).\\nTrapped!')"),
            ("b/a.c", &right),
            // With no sample number, this cannot be told from a begun solution.
            ("b/check.py", "print(run('./a') == 'Trapped!')"),
        ],
        &["a AC src/=a.c", &format!("b JE  {TWO} a.c, check.py")],
    );
}
