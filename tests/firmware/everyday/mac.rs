//! The tests' scripts on a Mac, with stand-ins for its tools.

use std::os::unix::fs::symlink;
use std::process::Command;

use dungeon_tests::program::{folder_of, make_executable, project, run};

#[test]
fn homebrew_installs_only_the_tools_that_do_not_work() {
    for (code, installed) in [(1, "install temurin\ninstall gdb\n"), (0, "")] {
        let tool = format!("#!/bin/sh\nexit {code}\n");
        let tools = [("javac", &*tool), ("gdb", &tool), ("brew", "#!/bin/sh\necho \"$@\"\n")];
        let folder = folder_of(&tools);
        for (name, _) in tools {
            make_executable(&folder.path().join(name));
        }
        symlink("/usr/bin/dirname", folder.path().join("dirname")).unwrap();
        let mut install = Command::new("/bin/bash");
        install.arg(project("tests/install")).args(["javac", "gdb-multiarch"]);
        // Without this, it would ask a maintainer who runs the tests at a terminal.
        install.env("CI", "true");
        assert_eq!(run(install.env("PATH", folder.path()), "").success(), installed);
    }
}

#[test]
fn a_part_that_needs_linux_says_so_at_once() {
    let folder = folder_of(&[("uname", "#!/bin/sh\necho Darwin\n")]);
    make_executable(&folder.path().join("uname"));
    symlink("/usr/bin/dirname", folder.path().join("dirname")).unwrap();
    for part in ["arm", "counts", "windows"] {
        let mut tests = Command::new("/bin/bash");
        tests.arg(project("tests/run")).arg(part).env("PATH", folder.path());
        run(&mut tests, "").failure(1, &format!("the part {part} needs Linux"));
    }
}
