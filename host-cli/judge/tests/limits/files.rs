//! One student cannot harm another through the disk.

use std::fs;

use dungeon_tests::program::{edited, run};
use tempfile::TempDir;

use crate::helpers::{class_of, json, rows_of, run_in};
use crate::program::dungeon;

#[test]
fn a_program_that_keeps_writing_files_gets_ole() {
    let c = "#include <stdio.h>\nint main(void) { freopen(\"o\", \"w\", stdout); for (;;) puts(\"x\"); }";
    // Python ignores the signal, and this program ignores the error too.
    let deaf = "import os\nf = os.open('o', os.O_WRONLY | os.O_CREAT)\nwhile True:\n  \
                try: os.write(f, b'x' * 999999)\n  except OSError: pass\n";
    let many = "for i in range(999): open(str(i), 'w').write('x' * 999999)\n";
    let right = edited("plain.c", &[]);
    let folder = class_of(&[
        ("class/a.c", c),
        ("class/b.py", deaf),
        ("class/c.py", many),
        ("class/d.c", &right),
    ]);
    run_in(&folder, "judge --time-limit 9 --tests tests class --csv marks.csv");
    let rows = rows_of(&folder);
    assert_eq!(rows.iter().map(|row| &*row[2]).collect::<Vec<_>>(), ["OLE", "OLE", "OLE", "AC"]);
    assert_eq!(rows[0][8], "test 1.in: it wrote 16 MiB to files");
}

/// The report for a shell command, and the folder in which it ran.
fn judge_script(script: &str) -> (serde_json::Value, TempDir) {
    let folder = class_of(&[("1.in", "1 1 2\nSE\n\n0 0 0\n")]);
    let mut judge = dungeon("judge --json --time-limit 9 --tests 1.in -- sh -c");
    (json(&run(judge.arg(script).current_dir(&folder), "")), folder)
}

#[test]
fn a_command_that_keeps_writing_files_gets_ole() {
    let (report, folder) = judge_script("exec cp /dev/zero zeros");
    assert_eq!(report["verdict"], "OLE");
    assert_eq!(report["failure"]["reason"], "it wrote 256 MiB to files");
    assert_eq!(fs::metadata(folder.path().join("zeros")).unwrap().len(), 256 << 20);
}

#[test]
fn a_command_may_build_first_or_use_dotnet() {
    let builds = r#"head -c 40000000 /dev/zero >"$TMPDIR/built""#;
    for first in [builds, r#"[ "$DOTNET_EnableWriteXorExecute" = 0 ]"#] {
        let (report, _) = judge_script(&format!("{first} && echo 'Escaped in 1 minute(s).'"));
        assert_eq!(report["verdict"], "AC", "{report}");
    }
}
