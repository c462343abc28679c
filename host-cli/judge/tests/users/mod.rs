//! Who can read a backup when one user writes another's file. Only root can act as other users.

#![cfg(target_os = "linux")]

use std::fs;
use std::process::Command;

use dungeon_tests::program::{Ran, compile, folder_of, run};
use nix::unistd::geteuid;
use tempfile::TempDir;

use crate::program::binary;

/// A user, and a group. Every Linux has the user 1, whose own group is 1.
const TEACHER: [&str; 2] = ["1", "1"];
const ASSISTANT: [&str; 2] = ["4001", "1"];
const STRANGER: [&str; 2] = ["4002", "4002"];

const MARKS: &str = "file,language,verdict,grade\r\nb.c,C,AC,A+\r\n";
const MARK_AGAIN: &str = "./dungeon judge --tests a.in --csv shared/marks.csv a.c";

/// A library that makes every drive seem to have no access lists.
const NO_LISTS: &str = "#include <errno.h>\n#include <linux/filter.h>\n#include <linux/seccomp.h>
    #include <sys/prctl.h>\n#include <sys/syscall.h>
    __attribute__((constructor)) static void refuse_lists(void) {
        struct sock_filter steps[] = {
            BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
            BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_fsetxattr, 0, 1),
            BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOTSUP),
            BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        };
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, steps});
    }";

/// A folder with the teacher's `shared/marks.csv`.
struct School(TempDir);

impl School {
    /// `change` is a command that root runs last.
    fn new(change: &str) -> Self {
        let files = [("a.in", "1 1 2\nSE\n\n0 0 0\n"), ("a.c", "?"), ("shared/marks.csv", MARKS)];
        let school = Self(folder_of(&[&files[..], &[("no-lists.c", NO_LISTS)]].concat()));
        let inside = |name| school.0.path().join(name);
        fs::copy(binary(), inside("dungeon")).unwrap();
        compile(&inside("no-lists.c"), &inside("no-lists.so"), &["-shared", "-fPIC"]);
        let share = "chmod -R a+rX . && chown -R 1:1 shared && chmod 777 shared";
        school.run_as(["0", "0"], &format!("{share} && chmod 660 shared/* && {change}")).success();
        school
    }

    fn run_as(&self, [user, group]: [&str; 2], script: &str) -> Ran {
        let mut command = Command::new(if geteuid().is_root() { "env" } else { "sudo" });
        command.args(["setpriv", "--reuid", user, "--regid", user, "--groups", group]);
        run(command.args(["sh", "-c", script]).env("TMPDIR", "/tmp").current_dir(&self.0), "")
    }

    fn can_read_the_backup(&self, user: [&str; 2]) -> bool {
        self.run_as(user, "cat shared/marks.csv.~1~").stdout == MARKS
    }
}

impl Drop for School {
    fn drop(&mut self) {
        self.run_as(["0", "0"], "rm -r shared");
    }
}

#[test]
fn the_owner_can_read_the_backup_and_no_stranger_can() {
    for drive in ["", "LD_PRELOAD=$PWD/no-lists.so"] {
        let school = School::new("true");
        school.run_as(ASSISTANT, &format!("{drive} {MARK_AGAIN}")).failure(1, "is kept as");
        let readers = [TEACHER, ASSISTANT, STRANGER].map(|user| school.can_read_the_backup(user));
        assert_eq!(readers, [true, true, false], "{drive}");
    }
}

#[test]
fn a_backup_that_cannot_be_made_or_shared_is_refused_before_any_work() {
    // In the second school, the teacher is not in the group of the file.
    for (change, group, cause) in [
        ("chmod 555 shared", "1", "Permission denied"),
        ("chgrp 4003 shared/*", "4003", "another user owns the file"),
    ] {
        let school = School::new(change);
        let ran =
            school.run_as(["4001", group], &format!("LD_PRELOAD=$PWD/no-lists.so {MARK_AGAIN}"));
        assert_eq!(ran.failure(2, &format!("no backup can be made ({cause}")), "");
        assert_eq!(
            school.run_as(TEACHER, "cat shared/*; ls shared").stdout,
            format!("{MARKS}marks.csv\n")
        );
    }
}
