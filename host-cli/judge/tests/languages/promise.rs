//! A folder that holds a right solution gets AC or JE: each shape of a solution, with each stray file.
//!
//! The one test here has one case with 1 minute, so a solution is right if its `MINUTES` is 1.

use dungeon_tests::program::folder_of;

use crate::helpers::{judge_in, rows_of};

/// A name, and the files. The first file of a shape is its program.
type Files = (&'static str, &'static [(&'static str, &'static str)]);

const PYTHON: &str = "import queue\nqueue.Queue()\ndef describe(n): return f'Escaped in {n} minute(s).'\n\
                      def test_it(): pass\nif input(): print(describe(MINUTES))\n";
const SAY: &str = "def say(): input(); print(f'Escaped in {MINUTES} minute(s).')\n";
const C_MAIN: &str = "#include <stdio.h>\nint main(void) { getchar(); \
                      printf(\"Escaped in %d minute(s).\\n\", minutes()); return 0; }\n";
const C_PART: &str = "int minutes(void) { return MINUTES; }\n";

/// The judge can put these together.
const PLAIN_SHAPES: &[Files] = &[
    ("python", &[("maze.py", PYTHON)]),
    (
        "thin-main",
        &[
            ("CodingTest/main.py", "from solver import say\nsay()\n"),
            ("CodingTest/solver.py", SAY),
            ("CodingTest/try_it.py", "import solver\nprint(solver.say)\n"),
        ],
    ),
    (
        "from-the-top",
        &[("src/main.py", "from src.solver import say\nsay()\n"), ("src/solver.py", SAY)],
    ),
    ("c", &[("main.c", "int minutes(void);\nC_MAIN"), ("part.c", C_PART)]),
    ("prefix", &[("src/main.c", "#include \"my/maze.h\"\nC_MAIN"), ("include/my/maze.h", C_PART)]),
    ("angle", &[("src/main.c", "#include <maze.h>\nC_MAIN"), ("include/maze.h", C_PART)]),
    // The system has a header of this name too.
    ("search-h", &[("src/main.cpp", "#include <search.h>\nC_MAIN"), ("include/search.h", C_PART)]),
    (
        "java",
        &[
            (
                "Main.java",
                "public class Main { public static void main(String[] a) throws Exception { \
                 System.in.read(); System.out.println(\"Escaped in \" + MINUTES + \" minute(s).\"); } }",
            ),
            (
                "MainTest.java",
                "import org.junit.Test; class MainTest { void t() { Main.main(null); } }",
            ),
        ],
    ),
    (
        "rust",
        &[(
            "src/main.rs",
            "fn main() { std::io::stdin().read_line(&mut String::new()); \
             println!(\"Escaped in {} minute(s).\", MINUTES); }\n#[test] fn it() {}",
        )],
    ),
    (
        "node",
        &[
            ("main.js", "require('./lib/say')()"),
            (
                "lib/say.js",
                "module.exports = () => require('fs').readFileSync(0) && \
                 console.log(`Escaped in ${MINUTES} minute(s).`)",
            ),
        ],
    ),
];

/// Each of these would mislead a judge that only reads the files, or it cannot be built as it is.
const HARD_SHAPES: &[Files] = &[
    (
        "no-sign",
        &[("maze.py", "input(); print('Escaped', 'in', MINUTES, 'minute(s).')\nprint(end='')")],
    ),
    (
        "no-seen-start",
        &[("maze.py", "SAY_ = say()\n"), ("show.py", "import maze\nprint(maze.say)\n")],
    ),
    ("notebook", &[("maze.ipynb", "{}")]),
    ("archive", &[("maze.zip", "PK")]),
    ("two-endings", &[("maze.py.txt", "print(answer)")]),
    ("no-ending", &[("maze", PYTHON)]),
    ("kotlin", &[("Maze.kt", "fun main() = solve()")]),
    ("letter-case", &[("main.c", "#include \"maze.h\"\nC_MAIN"), ("Maze.h", C_PART)]),
    ("backslash", &[("src/main.c", "#include \"..\\h\\maze.h\"\nC_MAIN"), ("h/maze.h", C_PART)]),
    ("numbered", &[("main-1.py", "from solver import say\nsay()\n"), ("solver-1.py", SAY)]),
    ("package", &[("p/__main__.py", "from .solver import say\nsay()\n"), ("p/solver.py", SAY)]),
    ("node-case", &[("main.js", "require('./say') // Escaped in x"), ("Say.js", "exports.a = 1")]),
    (
        "second-upload",
        &[
            ("main.py", "from n import n\nif input(): print(f'Escaped in {n} minute(s).')"),
            ("n.py", "n = 7"),
            ("n (1).py", "n = MINUTES"),
        ],
    ),
    (
        "old-header",
        &[
            ("src/main.c", "#include \"maze.h\"\nC_MAIN"),
            ("backup/maze.h", "int minutes(void) { return 7; }"),
            ("include/maze.h", C_PART),
        ],
    ),
    (
        "draft-with-a-header",
        &[
            ("main.c", "#include \"draft.h\"\nC_MAIN"),
            ("draft.h", "int minutes(void);"),
            ("draft.c", "int minutes(void) { return 7; }"),
            ("final.c", C_PART),
        ],
    ),
];

/// Beside these, a plain shape gets its own verdict.
const HARMLESS_STRAYS: &[Files] = &[
    ("nothing", &[]),
    ("generator", &[("gen.py", "# Some are trapped.\nprint('1 1 2', 'SE', sep='\\n')")]),
    ("exercise", &[("week1.c", "int getchar(void); int main(void) { return getchar(); }")]),
    ("checker", &[("check.py", "print(input() == 'Escaped in 11 minute(s).\\nTrapped!')")]),
    (
        "papers",
        &[
            ("README.md", "Print `Escaped in x minute(s).` or `Trapped!`"),
            ("out.txt", "Trapped!\n"),
            ("a.out", "\0Escaped in %d minute(s)."),
        ],
    ),
];

const MISLEADING_STRAYS: &[Files] = &[
    ("starter", &[("starter.py", "input()\nprint('Trapped!')")]),
    ("hides-a-module", &[("queue.py", "class Line: pass")]),
    ("hides-a-function", &[("mine.c", "int printf(const char *text, ...) { return 0; }")]),
    ("hides-a-header", &[("week2/stdio.h", "#error")]),
    ("old-archive", &[("old.zip", "PK")]),
];

/// The verdict and the program of each folder, which has one of `shapes` and one of `strays`.
fn mark_each_pair(shapes: &[Files], strays: &[Files], minutes: &str) -> Vec<Marked> {
    let mut files = vec![("tests/1.in".to_owned(), "1 1 2\nSE\n\n0 0 0\n".to_owned())];
    for (shape, own_files) in shapes {
        for (stray, stray_files) in strays {
            for (path, text) in own_files.iter().chain(*stray_files) {
                let text = text.replace("C_MAIN", C_MAIN).replace("SAY", SAY);
                let text = text.replace("MINUTES", minutes);
                files.push((format!("class/{shape}+{stray}/{path}"), text));
            }
        }
    }
    let files: Vec<(&str, &str)> = files.iter().map(|(path, text)| (&**path, &**text)).collect();
    let folder = folder_of(&files);
    // With so short a side, the search for hints ends soon.
    judge_in(&folder, "--by-folder class --csv marks.csv --max-side 2");
    let rows = rows_of(&folder);
    assert_eq!(rows.len(), shapes.len() * strays.len());
    let marked = |row: Vec<String>| {
        let is_its = |(shape, _): &&Files| row[0].starts_with(&format!("{shape}+"));
        let (_, own_files) = shapes.iter().find(is_its).unwrap();
        Marked { verdict: row[2].clone(), is_for_the_program: row[9] == own_files[0].0, row }
    };
    rows.into_iter().map(marked).collect()
}

struct Marked {
    verdict: String,
    is_for_the_program: bool,
    row: Vec<String>,
}

#[track_caller]
fn assert_all(marks: &[Marked], is_fair: impl Fn(&Marked) -> bool) {
    let unfair: Vec<_> = marks.iter().filter(|mark| !is_fair(mark)).map(|mark| &mark.row).collect();
    assert!(unfair.is_empty(), "{unfair:#?}");
}

#[test]
fn a_right_solution_never_fails() {
    let never_fails = |mark: &Marked| mark.verdict == "AC" || mark.verdict == "JE";
    let strays = [HARMLESS_STRAYS, MISLEADING_STRAYS].concat();
    assert_all(&mark_each_pair(HARD_SHAPES, &strays, "1"), never_fails);
    assert_all(&mark_each_pair(PLAIN_SHAPES, MISLEADING_STRAYS, "1"), never_fails);
}

/// A judge that always said JE would keep the promise too.
#[test]
fn beside_a_harmless_file_a_plain_solution_gets_its_own_verdict() {
    for (minutes, verdict) in [("1", "AC"), ("2", "WA")] {
        let marks = mark_each_pair(PLAIN_SHAPES, HARMLESS_STRAYS, minutes);
        assert_all(&marks, |mark| mark.verdict == verdict && mark.is_for_the_program);
    }
}
