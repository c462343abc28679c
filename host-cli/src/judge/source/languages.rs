//! The one table of languages.
//!
//! In a command, `{sources}` are the files to build, `{headers}` the options that find their headers,
//! and `{folder}` is where they are. `{script}` and `{program}` are what runs, and `{class}` is Java's
//! main class. `{heap}` is in MiB, `{stack}` in KiB, and `{stack_bytes}` in bytes.

use std::path::Path;

use super::submission::File;
use super::{Layout, java, words};
use crate::judge::files::has_ending;
use crate::judge::process::Limits;

pub struct Language {
    pub name: &'static str,
    pub endings: &'static [&'static str],
    /// The first of these that is on the PATH is `{tool}`.
    pub tools: &'static [&'static str],
    /// What to install if none is.
    pub package: &'static str,
    /// The endings of the other files that a source file may use.
    pub other_endings: &'static [&'static str],
    pub entry: Entry,
    /// Whether a line includes or imports a source file.
    pub uses: fn(&str, &Path) -> bool,
    /// Whether the compiler has to be given every source file. Otherwise it finds them itself.
    pub builds_all: bool,
    /// Names one of the files, and may change its text.
    pub(super) layout: fn(&File, &[File]) -> Layout,
    /// It is run with each of `standards` in turn, until one works.
    pub build: &'static str,
    pub standards: &'static [&'static str],
    /// This is added to `build` for Windows, where the size of the stack is part of the program.
    pub windows_stack: &'static str,
    /// These are added to `build` for a second program that finds undefined behaviour.
    pub sanitizers: Option<&'static str>,
    pub run: &'static str,
    pub environment: &'static [(&'static str, &'static str)],
    /// The default limits. They include the runtime's start, its compiler and its garbage.
    pub seconds: u64,
    pub memory_mib: u64,
    /// What the runtime prints when its heap is full.
    pub out_of_memory: Option<&'static str>,
}

/// How to tell the file where a program begins.
pub enum Entry {
    /// It has a function `main`.
    Function,
    /// No other file imports it, or it has these words, which ask whether it is the program.
    Script { guard: &'static str },
}

const COMPILED: Language = Language {
    name: "",
    endings: &[],
    tools: &[],
    package: "",
    other_endings: &[],
    entry: Entry::Function,
    uses: |_, _| false,
    builds_all: false,
    layout: Layout::plain,
    build: "",
    standards: &[""],
    windows_stack: "-Wl,--stack,{stack_bytes}",
    sanitizers: None,
    run: "{program}",
    environment: &[],
    seconds: 1,
    memory_mib: 64,
    out_of_memory: None,
};

const INTERPRETED: Language = Language { windows_stack: "", memory_mib: 256, ..COMPILED };

const C_FAMILY: Language = Language {
    other_endings: &["h", "hpp", "hh", "hxx", "inc", "inl", "tpp", "c"],
    uses: words::c_includes,
    builds_all: true,
    sanitizers: Some(
        "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS",
    ),
    ..COMPILED
};

pub static LANGUAGES: [Language; 6] = [
    Language {
        name: "C",
        endings: &["c"],
        tools: &["gcc", "clang", "cc"],
        package: "gcc or clang",
        build: "{tool} -O2 -DONLINE_JUDGE -o {program} {headers} {sources} -lm",
        standards: &[
            "-std=gnu17 -Werror=implicit-int -Werror=implicit-function-declaration",
            "-std=gnu99 -Wno-implicit-int -Wno-implicit-function-declaration -Wno-return-type",
            "-std=gnu89",
            "-std=gnu2x",
        ],
        ..C_FAMILY
    },
    Language {
        name: "C++",
        endings: &["cpp", "cc", "cxx", "c++"],
        tools: &["g++", "clang++", "c++"],
        package: "g++ or clang",
        build: "{tool} -O2 -DONLINE_JUDGE -w -o {program} {headers} {sources}",
        standards: &[
            "-std=gnu++17",
            "-std=gnu++2b",
            "-std=gnu++14",
            "-std=gnu++11",
            "-std=gnu++98",
        ],
        ..C_FAMILY
    },
    Language {
        name: "Rust",
        endings: &["rs"],
        tools: &["rustc"],
        package: "Rust, from https://rustup.rs",
        build: "{tool} -O --cfg ONLINE_JUDGE -A warnings -o {program} {sources}",
        standards: &["--edition=2021", "--edition=2024", "--edition=2015"],
        windows_stack: if cfg!(target_env = "msvc") {
            "-Clink-arg=/STACK:{stack_bytes}"
        } else {
            "-Clink-arg=-Wl,--stack,{stack_bytes}"
        },
        ..COMPILED
    },
    Language {
        name: "Java",
        endings: &["java"],
        tools: &["javac"],
        package: "a JDK, such as default-jdk",
        builds_all: true,
        layout: java::layout,
        build: "{tool} -encoding UTF-8 -nowarn -proc:none -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 \
                -J-XX:-UsePerfData -cp . -d . {sources}",
        run: "java -DONLINE_JUDGE=true -XX:+UseSerialGC -XX:-UsePerfData -Xms8m -Xmx{heap}m \
              -Xss{stack}k -cp {folder} {class}",
        // Otherwise it cannot open a class whose name is outside ASCII.
        environment: &[("LC_ALL", "C.UTF-8")],
        seconds: 4,
        memory_mib: 384,
        out_of_memory: Some("java.lang.OutOfMemoryError"),
        ..INTERPRETED
    },
    Language {
        name: "Python",
        endings: &["py"],
        // On Windows, `python3` is often only a link to the app store.
        tools: if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] },
        package: "Python 3",
        entry: Entry::Script { guard: "__main__" },
        uses: words::python_imports,
        build: "{tool} -m py_compile {sources}",
        run: "{tool} {script}",
        seconds: 5,
        ..INTERPRETED
    },
    Language {
        name: "JavaScript",
        endings: &["js", "mjs", "cjs"],
        tools: &["node", "nodejs"],
        package: "Node.js",
        other_endings: &["json"],
        entry: Entry::Script { guard: "require.main" },
        uses: words::javascript_imports,
        build: "{tool} --check {sources}",
        run: "{tool} --max-old-space-size={heap} --stack-size={stack} {script}",
        seconds: 3,
        memory_mib: 384,
        out_of_memory: Some("heap out of memory"),
        ..INTERPRETED
    },
];

impl Language {
    pub fn of(path: &Path) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| has_ending(path, language.endings))
    }

    pub fn may_use(&self, path: &Path) -> bool {
        has_ending(path, self.endings) || has_ending(path, self.other_endings)
    }

    pub fn limits(&self) -> Limits {
        Limits::new(self.seconds, self.memory_mib)
    }

    pub fn has_runtime(&self) -> bool {
        self.run != COMPILED.run
    }
}
