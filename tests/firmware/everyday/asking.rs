//! The question before a program is installed, with a stand-in for apt-get.

use std::io::{Read as _, Write as _};
use std::os::unix::fs::symlink;
use std::process::Command;

use dungeon_tests::program::{Ran, folder_of, make_executable, project, run};
use dungeon_tests::terminal::pseudo_terminal;

/// Runs the installer in a session of its own. It has a terminal only if `terminal` is one.
fn install_qemu(terminal: &str, ci: &str) -> Ran {
    let tools = [("apt-get", "#!/bin/sh\necho \"$@\"\n"), ("sudo", "#!/bin/sh\nexec \"$@\"\n")];
    let folder = folder_of(&tools);
    for (name, _) in tools {
        make_executable(&folder.path().join(name));
    }
    for name in ["bash", "dirname", "env"] {
        symlink(format!("/usr/bin/{name}"), folder.path().join(name)).unwrap();
    }
    let mut session = Command::new("/usr/bin/setsid");
    // The first terminal that a new session opens becomes its own.
    session.args(["--wait", "bash", "-c", r#"exec 3<>"$0"; "$1" qemu-system-arm"#, terminal]);
    session.arg(project("firmware-example/tool/install"));
    run(session.env("PATH", folder.path()).env("CI", ci), "")
}

#[test]
fn at_a_terminal_nothing_is_installed_without_a_yes() {
    const COMMAND: &str = "install --yes --no-install-recommends qemu-system-arm";
    for (answer, is_yes) in [("y\n", true), ("\n", false), ("no\n", false), ("\x04", false)] {
        let (mut person, near_end, path) = pseudo_terminal();
        person.write_all(answer.as_bytes()).unwrap();
        let ran = install_qemu(&path, "");
        assert_eq!(
            (ran.code == Some(0), ran.stdout.contains(COMMAND)),
            (is_yes, is_yes),
            "{ran:?}"
        );
        // Reading ends with an error once the other end is closed.
        drop(near_end);
        let mut shown = Vec::new();
        person.read_to_end(&mut shown).unwrap_err();
        let shown = String::from_utf8(shown).unwrap();
        assert!(shown.contains(COMMAND) && shown.contains("[y/N]"), "{shown}");
    }
    assert!(install_qemu("/dev/null", "").success().contains(COMMAND));
    let (_nobody, _near_end, path) = pseudo_terminal();
    assert!(install_qemu(&path, "true").success().contains(COMMAND));
}
