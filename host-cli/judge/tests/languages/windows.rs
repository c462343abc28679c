//! What Java and Node do on Windows, shown with their own options and with a socket.

use std::io::Write as _;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::Command;

use dungeon_tests::cases::SAMPLE;
use dungeon_tests::program::{folder_of, make_executable, path_with, project, run};

use crate::helpers::json;
use crate::program::dungeon;

#[test]
fn java_s_messages_are_english_and_utf_8_on_a_chinese_system() {
    let chinese = |tool: &str, prefix: &str| {
        let settings =
            ["user.language=zh", "user.country=CN", "file.encoding=GBK", "stderr.encoding=GBK"];
        let options = settings.map(|setting| format!("{prefix}-D{setting}")).join(" ");
        format!("#!/bin/sh\nPATH=${{PATH#*:}}\nexec {tool} {options} \"$@\"\n")
    };
    let main = |body| format!("class A {{ public static void main(String[] a) {{ {body} }} }}");
    let folder = folder_of(&[
        ("javac", &chinese("javac", "-J")),
        ("java", &chinese("java", "")),
        ("ce.java", &main("迷宫();")),
        ("rte.java", &main("throw new Error(\"迷宫\");")),
        ("a.in", SAMPLE),
    ]);
    for tool in ["javac", "java"] {
        make_executable(&folder.path().join(tool));
    }
    let path = path_with(folder.path());
    for (file, words) in [("ce.java", "error: cannot find symbol"), ("rte.java", "java.lang.Error")]
    {
        let mut judge = dungeon(&format!("judge --json --max-side 5 --tests a.in {file}"));
        let report = json(&run(judge.env("PATH", &path).current_dir(&folder), "")).to_string();
        assert!(report.contains(words) && report.contains("迷宫"), "{report}");
    }
}

/// Linux cannot open `/dev/stdin` either, if that is a socket.
#[test]
fn node_reads_dev_stdin_without_opening_it() {
    let script = project("host-cli/judge/src/source/dev-stdin.cjs");
    for reads in [
        "print(fs.readFileSync(path, 'utf8'))",
        "print(fs.readFileSync(fs.openSync(path, 'r')))",
        "fs.readFile(path, (error, bytes) => print(bytes))",
        "fs.readFile(path, 'utf8', (error, text) => print(text))",
        "fs.createReadStream(path, 'utf8').on('data', (text) => print(text.normalize()))",
        "import('node:fs').then(({ readFileSync }) => print(readFileSync(path)))",
    ] {
        let folder = folder_of(&[("other.in", "other")]);
        for (path, text) in [("/dev/stdin", SAMPLE), ("other.in", "other")] {
            let (mut near, far) = UnixStream::pair().unwrap();
            near.write_all(SAMPLE.as_bytes()).unwrap();
            drop(near);
            let program = format!(
                "{{ const path = '{path}', print = (text) => process.stdout.write(text); {reads} }}"
            );
            let mut node = Command::new("node");
            node.arg("--require").arg(&script).args(["-e", &program]).current_dir(&folder);
            let output = node.stdin(OwnedFd::from(far)).output().unwrap();
            assert_eq!(output.stdout, text.as_bytes(), "{reads}: {output:?}");
        }
    }
}
