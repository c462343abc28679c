//! Which file of a student's folder is judged. Only the text decides, so most of these need no tool.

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
        ("never-called.py", "def search(cell):\n    return cell != '#'\n"),
        ("never-run.py", "def main():\n    input()\n    print('Trapped!')\n"),
        ("no-main.c", &example.replace("main", "mian")),
        ("opens.py", "text = open('in.txt').read()\nprint(-1)\n"),
        ("only-reads.cpp", "int main() { int L; std::cin >> L; }"),
        ("own-test.py", &format!("import unittest\n{python}")),
        ("test.cpp", "int main() { puts(\"Trapped!\"); }"),
        ("unfinished.java", "class A { void main() { new Scanner(System.in)"),
    ];
    for (name, text) in attempts {
        let files = [("a/0.c", &*example), (&format!("a/{name}"), text)];
        assert_folders(&files, &[&format!("a JE  {TWO} 0.c, {name}")]);
    }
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
            ("script/run_sample.py", "import sys\nsys.stdin = open('1.in')\nimport solve\nprint()"),
            ("script/solve.py", &edited("ordinary.py", &[])),
        ],
        &[
            "alone AC main.c",
            &format!("header JE  {TWO} example.c, main.c"),
            "lost JE  mine.c has a search, but no program uses it",
            "named-test AC test.c",
            &format!("script JE  {TWO} run_sample.py, solve.py"),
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
            &format!("renamed JE  {TWO} example.c, mine.c"),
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
            (
                "a/check.py",
                "import subprocess\nprint(subprocess.run('./a', stdin=file) == 'Trapped!')",
            ),
        ],
        &["a AC src/=a.c"],
    );
}
