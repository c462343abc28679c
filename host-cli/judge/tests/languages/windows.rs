//! What Java and Node do on a Mac and on Windows, shown with their own options and with a socket.

use std::io::Write as _;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::Command;

use dungeon_tests::cases::SAMPLE;
use dungeon_tests::program::{edited, folder_of, make_executable, path_with, project, run};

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

/// Node loads this first, and then takes the system for a Mac, with the line ends of Windows.
const ON_A_MAC: &str = "Object.defineProperty(process, 'platform', { value: 'darwin' });
    Object.defineProperty(require('os'), 'EOL', { value: '\\r\\n' });";

#[test]
fn javascript_that_reads_its_input_only_on_linux_is_accepted_on_a_mac() {
    let node = "#!/bin/sh\nPATH=${PATH#*:}\nexec node --require \"${0%/*}/mac.cjs\" \"$@\"\n";
    for is_linux in [
        "process.platform === 'linux'",
        "require('os').platform() === 'linux'",
        "require('os').EOL === '\\n'",
        "require('fs').existsSync('/dev/stdin')",
    ] {
        let path = format!("{is_linux} ? '/dev/stdin' : 'input.txt'");
        let source = edited("ordinary.js", &[("\"/dev/stdin\"", &path)]);
        let folder = folder_of(&[
            ("node", node),
            ("mac.cjs", ON_A_MAC),
            ("a.js", &source),
            ("a.in", SAMPLE),
        ]);
        make_executable(&folder.path().join("node"));
        let mut judge = dungeon("judge --tests a.in a.js");
        run(judge.env("PATH", path_with(folder.path())).current_dir(&folder), "").success();
    }
}

/// Linux cannot open `/dev/stdin` either, if that is a socket.
#[test]
fn node_reads_dev_stdin_without_opening_it() {
    let script = project("host-cli/judge/src/source/like-linux.cjs");
    for reads in [
        "print(fs.readFileSync(path, 'utf8'))",
        "print(fs.readFileSync(fs.openSync(path, 'r')))",
        "fs.readFile(path, (error, bytes) => print(bytes))",
        "fs.readFile(path, 'utf8', (error, text) => print(text))",
        "fs.createReadStream(path, 'utf8').on('data', (text) => print(text.normalize()))",
        "fs.promises.readFile(path, 'utf8').then((text) => print(text.normalize()))",
        "import('node:fs/promises').then(({ readFile }) => readFile(path)).then(print)",
        "import('node:fs').then(({ readFileSync }) => print(readFileSync(path)))",
    ] {
        let folder = folder_of(&[("other.in", "other"), ("mac.cjs", ON_A_MAC)]);
        for (path, text) in [("/dev/stdin", SAMPLE), ("other.in", "other")] {
            let (mut near, far) = UnixStream::pair().unwrap();
            near.write_all(SAMPLE.as_bytes()).unwrap();
            drop(near);
            let program = format!(
                "{{ const path = '{path}', print = (text) => process.stdout.write(text); {reads} }}"
            );
            let mut node = Command::new("node");
            node.args(["--require", "./mac.cjs", "--require"])
                .arg(&script)
                .args(["-e", &program])
                .current_dir(&folder);
            let output = node.stdin(OwnedFd::from(far)).output().unwrap();
            assert_eq!(output.stdout, text.as_bytes(), "{reads}: {output:?}");
        }
    }
}
