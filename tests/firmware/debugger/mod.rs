//! `firmware-example/emulate --gdb`, with a real debugger.

use std::env;
use std::io::{BufRead as _, BufReader, Read as _};
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};

use dungeon_tests::cases::SAMPLE_ANSWERS;
use dungeon_tests::program::{path_with, project, run};

use crate::rig::emulate;

#[test]
fn it_waits_for_gdb_and_says_how_to_attach() {
    attach_gdb(&env::var("PATH").unwrap());

    // Homebrew's GDB for all chips has the plain name.
    let real =
        run(Command::new("sh").args(["-c", "command -v gdb-multiarch || command -v gdb"]), "");
    let folder = tempfile::tempdir().unwrap();
    symlink(real.success().trim(), folder.path().join("gdb")).unwrap();
    symlink("/usr/bin/false", folder.path().join("gdb-multiarch")).unwrap();
    attach_gdb(&path_with(folder.path()));
}

fn attach_gdb(path: &str) {
    let mut command = emulate("microbit");
    command.args(["--gdb", "sample.in"]).env("PATH", path).current_dir(project("host-cli"));
    let mut tool = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(tool.stderr.take().unwrap()).lines().map(Result::unwrap);
    let attach = lines.find(|line| line.contains("target remote")).unwrap();
    let script = format!("{attach} -batch -ex 'break main' -ex continue -ex detach");
    let shown = run(Command::new("sh").args(["-c", &script]).env("PATH", path), "").success();
    assert!(shown.contains("Breakpoint 1,"));
    let mut answers = String::new();
    tool.stdout.take().unwrap().read_to_string(&mut answers).unwrap();
    assert_eq!((tool.wait().unwrap().code(), answers.as_str()), (Some(0), SAMPLE_ANSWERS));
}
