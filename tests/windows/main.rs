//! The Windows program: on Windows itself, and elsewhere under Wine.

use std::fs;
use std::process::Command;
use std::time::Duration;

use dungeon_tests::cases::{SAMPLE, SAMPLE_ANSWERS};
use dungeon_tests::program::{Ran, cargo, project, run};
use serde_json::Value;
use tempfile::TempDir;

const TARGET: &str = if cfg!(windows) { "x86_64-pc-windows-msvc" } else { "x86_64-pc-windows-gnu" };
const COMPILER_PREFIX: &str = if cfg!(windows) { "" } else { "x86_64-w64-mingw32-" };

/// A folder with `dungeon.exe` and the programs that it judges, and a Wine of its own.
struct Windows(TempDir);

impl Windows {
    fn new() -> Self {
        let build = "build --release --locked --package dungeon-cli --target-dir target --target";
        run(cargo("").args(build.split(' ')).arg(TARGET), "").success();
        let windows = Self(tempfile::tempdir().unwrap());
        let inside = |name: &str| windows.0.path().join(name);
        fs::copy(project(&format!("target/{TARGET}/release/dungeon.exe")), inside("dungeon.exe"))
            .unwrap();
        let compile = |source: &str, program: &str, flags: &[&str]| {
            let name = if source.ends_with(".cpp") { "g++" } else { "gcc" };
            let mut compiler = Command::new(format!("{COMPILER_PREFIX}{name}"));
            run(compiler.arg(project(source)).arg("-o").arg(inside(program)).args(flags), "")
                .success();
        };
        compile("host-cli/judge/solvers/plain.c", "right.exe", &["-O1"]);
        let right = fs::read_to_string(project("host-cli/judge/solvers/plain.c")).unwrap();
        fs::write(inside("wrong.c"), right.replace("memset(dist, 0, sizeof dist);", "")).unwrap();
        compile(inside("wrong.c").to_str().unwrap(), "wrong.exe", &["-O1"]);
        compile("host-cli/judge/solvers/ordinary.cpp", "c++.exe", &["-static"]);
        compile("host-cli/judge/solvers/ordinary.cpp", "c++.exe.dynamic", &[]);
        compile("tests/windows/unruly.c", "unruly.exe", &[]);
        if cfg!(unix) {
            compile(
                "tests/windows/bcryptprimitives.c",
                "bcryptprimitives.dll",
                &["-shared", "-ladvapi32"],
            );
        }
        fs::create_dir_all(inside("tools")).unwrap();
        for tool in ["tools/gcc.exe", "tools/g++.exe", "tools/node.exe", "tools/py.exe"] {
            fs::copy(inside("unruly.exe"), inside(tool)).unwrap();
        }
        fs::write(inside("one.in"), SAMPLE).unwrap();
        windows.run(&["cmd", "/c", "exit"], "").success();
        windows
    }

    fn run(&self, words: &[&str], input: &str) -> Ran {
        let program = self.0.path().join(words[0]);
        let program = if program.exists() { program } else { words[0].into() };
        let mut command = Command::new(if cfg!(windows) { &*program } else { "wine".as_ref() });
        if cfg!(windows) {
            command.env("PATH", self.0.path().join("tools"));
        } else {
            command.arg(program).envs(self.wine_settings());
        }
        run(command.args(&words[1..]).current_dir(&self.0), input)
    }

    fn wine_settings(&self) -> [(&str, String); 4] {
        [
            ("WINEPREFIX", self.0.path().join(".wine").display().to_string()),
            ("WINEPATH", self.windows_path("tools")),
            ("WINEDEBUG", "-all".to_owned()),
            // No offer to download .NET or a browser, and no debugger after a crash.
            ("WINEDLLOVERRIDES", "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=".to_owned()),
        ]
    }

    fn windows_path(&self, name: &str) -> String {
        let path = self.0.path().join(name).display().to_string();
        if cfg!(windows) { path } else { format!("Z:{}", path.replace('/', "\\")) }
    }

    fn judge(&self, arguments: &str) -> Value {
        let words: Vec<_> =
            ["dungeon.exe", "judge", "--json"].into_iter().chain(arguments.split(' ')).collect();
        let ran = self.run(&words, "");
        let report: Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"));
        assert_eq!(ran.code, Some(i32::from(report["verdict"] != "AC")));
        report
    }
}

impl Drop for Windows {
    fn drop(&mut self) {
        if cfg!(unix) {
            let _ = Command::new("wineserver").arg("-k").envs(self.wine_settings()).status();
        }
    }
}

/// One test, because a Wine takes long to set up.
#[test]
fn it_solves_and_gives_each_verdict() {
    let windows = Windows::new();
    let inside = |name| windows.0.path().join(name);
    assert_eq!(windows.run(&["dungeon.exe"], SAMPLE).success(), SAMPLE_ANSWERS);
    windows.run(&["dungeon.exe"], &SAMPLE.repeat(2)).failure(1, "after the end of the batch");
    let extra_row = format!("1 1 2\nSE{}..\n", "\n".repeat(300_000));
    fs::write(inside("extra.in"), &extra_row).unwrap();
    assert_eq!(windows.run(&["dungeon.exe", "extra.in"], "").failure(1, "extra row"), "");
    fs::write(inside("logo.svg"), "<svg/>").unwrap();
    windows.run(&["dungeon.exe", "show", "--svg", "logo.svg"], SAMPLE).success();
    assert_eq!(fs::read_to_string(inside("logo.svg.~1~")).unwrap(), "<svg/>");
    // Wine keeps an access list as a mode. It adds the folder's list to a new one, and gives the
    // group the rights of the owner. So the folder is closed, and only the bit for others counts.
    #[cfg(unix)]
    for (mode, backup) in [(0o644, "logo.svg.~2~"), (0o600, "logo.svg.~3~")] {
        use std::os::unix::fs::PermissionsExt as _;
        fs::write(inside("logo.svg"), "<svg/>").unwrap();
        fs::set_permissions(&windows.0, fs::Permissions::from_mode(0o700)).unwrap();
        fs::set_permissions(inside("logo.svg"), fs::Permissions::from_mode(mode)).unwrap();
        windows.run(&["dungeon.exe", "show", "--svg", "logo.svg"], SAMPLE).success();
        assert_eq!(fs::metadata(inside(backup)).unwrap().permissions().mode() & 0o4, mode & 0o4);
    }
    let large = windows
        .run(&["dungeon.exe", "gen", "--kind", "open", "--size", "128x128x128"], "")
        .success();
    assert!(
        windows.run(&["dungeon.exe", "--route"], &large).success().starts_with("Escaped in 381 ")
    );
    let missing = windows.run(&["dungeon.exe", "board", "--port", "COM77"], "");
    assert!(!missing.stderr.contains("another program"), "{missing:?}");
    missing.failure(1, "board --list");

    // It prints CRLF.
    assert_eq!(windows.judge("--exact -- ./right.exe")["verdict"], "AC");
    for (mode, verdict, reason) in [
        ("sleep", "TLE", "of waiting"),
        ("eat", "MLE", "more than 64 MiB"),
        ("flood", "OLE", "far more"),
        ("crash", "RTE", "access violation"),
        ("quote", "RTE", "code 1"),
        ("parent", "WA", "the output ends"),
    ] {
        let report =
            windows.judge(&format!("--time-limit 0.2 --tests one.in -- ./unruly.exe {mode}"));
        assert!(
            report["verdict"] == verdict
                && report["failure"]["reason"].to_string().contains(reason),
            "{report}"
        );
    }
    std::thread::sleep(Duration::from_secs(3));
    assert!(inside("child-started").exists() && !inside("child-survived").exists());

    let report = windows.judge("--save small.in -- ./wrong.exe");
    assert_eq!(report["hints"][0]["code"], "leftover-state", "{report}");
    let command = report["failure"]["command"].as_str().unwrap();
    assert_eq!(command, r"type small.in | .\wrong.exe");
    let again = windows.run(&["cmd", "/c", command], "").success();
    assert_eq!(again.lines().last(), report["failure"]["actual"].as_str());

    fs::write(inside("good.c"), windows.windows_path("right.exe")).unwrap();
    fs::write(inside("bad.c"), "?").unwrap();
    assert_eq!(windows.judge("--tests one.in good.c")["verdict"], "AC");
    assert_eq!(windows.judge("bad.c")["build_errors"], "bad.c:1: error: no such program");

    // The library of C++ is not on the PATH here, so only a static program can start.
    fs::write(inside("good.cpp"), windows.windows_path("c++.exe")).unwrap();
    assert_eq!(windows.judge("--tests one.in good.cpp")["verdict"], "AC");
    fs::copy(inside("c++.exe.dynamic"), inside("dynamic.exe")).unwrap();
    let report = windows.judge("-- ./dynamic.exe");
    assert!(report["verdict"] == "JE" && report["notes"].to_string().contains("cannot load"));

    for script in ["good.js", "good.py"] {
        fs::copy(inside("good.c"), inside(script)).unwrap();
        assert_eq!(windows.judge(&format!("--tests one.in {script}"))["verdict"], "AC");
    }
    let report = windows.judge("-- ./unruly.exe dev-stdin");
    assert!(report["verdict"] == "JE" && report["notes"].to_string().contains("/dev/stdin"));
}
