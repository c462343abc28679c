//! Ways to run `dungeon` and other commands.

use std::fs;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::thread;

pub use dungeon_project::{as_a_user_would, cargo, project};
use tempfile::TempDir;

/// Defines the module `program`, with the `dungeon` that Cargo has built for a test of `host-cli`.
/// It is a macro because Cargo gives that path only to the test's own crate.
#[macro_export]
macro_rules! program_under_test {
    () => {
        mod program {
            pub fn binary() -> &'static std::path::Path {
                env!("CARGO_BIN_EXE_dungeon").as_ref()
            }

            pub fn dungeon(arguments: &str) -> std::process::Command {
                $crate::program::with_arguments(binary(), arguments)
            }
        }
    };
}

/// The `arguments` are split at spaces. The user's terminal does not change what it prints.
pub fn with_arguments(dungeon: &Path, arguments: &str) -> Command {
    let mut command = Command::new(dungeon);
    command.args(arguments.split_whitespace()).env("COLUMNS", "80").env_remove("CLICOLOR_FORCE");
    command
}

/// Builds one program with these options for Cargo, so that it is never stale.
pub fn build(options: &str) -> PathBuf {
    let mut build = cargo("");
    build.args(["build", "--locked", "--message-format=json"]).args(options.split(' '));
    let executable = |line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    };
    run(&mut build, "").success().lines().find_map(executable).expect("the build makes a program")
}

pub fn release_binary() -> &'static Path {
    static BINARY: LazyLock<PathBuf> = LazyLock::new(|| build("--release --package dungeon-cli"));
    &BINARY
}

/// A file of `host-cli/judge/solvers`, with some of its text replaced.
pub fn edited(solver: &str, edits: &[(&str, &str)]) -> String {
    let source = fs::read_to_string(project("host-cli/judge/solvers").join(solver)).unwrap();
    edits.iter().fold(source, |source, (right, wrong)| {
        assert!(source.contains(right), "{right}");
        source.replace(right, wrong)
    })
}

/// Compiles a C or C++ file.
pub fn compile(source: &Path, program: &Path, flags: &[&str]) {
    let compiler = if source.extension().is_some_and(|end| end == "c") { "cc" } else { "c++" };
    run(Command::new(compiler).args(flags).arg("-o").args([program, source]), "").success();
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// Standard output, if the exit code is 0.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.code, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Standard output, if the exit code is `code` and standard error holds `message`.
    #[track_caller]
    pub fn failure(self, code: i32, message: &str) -> String {
        assert!(self.code == Some(code) && self.stderr.contains(message), "{self:?}");
        self.stdout
    }
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let (mut stdin, input) = (child.stdin.take().expect("it is piped"), input.as_ref());
    let output = thread::scope(|scope| {
        // The command may end before it has read everything.
        scope.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().expect("the command can be waited for")
    });
    let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
    Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[cfg(unix)]
pub fn make_executable(file: &Path) {
    use std::os::unix::fs::PermissionsExt as _;
    fs::set_permissions(file, fs::Permissions::from_mode(0o755)).unwrap();
}

/// The PATH with `folder` in front, so that its programs stand in for the real ones.
#[cfg(unix)]
pub fn path_with(folder: &Path) -> String {
    format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())
}

pub fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

pub fn names_in(folder: &TempDir) -> Vec<String> {
    let name = |file: fs::DirEntry| file.file_name().into_string().unwrap();
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().flatten().map(name).collect();
    names.sort();
    names
}
