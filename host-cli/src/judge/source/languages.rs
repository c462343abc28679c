//! The one table of languages.
//!
//! In a command, `{source}` and `{program}` are files in the temporary folder, `{class}` is Java's
//! main class, `{heap}` is in MiB, `{stack}` in KiB, and `{stack_bytes}` in bytes.

use std::path::Path;
use std::time::Duration;

use super::{Layout, java};
use crate::judge::process::Limits;

pub struct Language {
    pub name: &'static str,
    pub endings: &'static [&'static str],
    /// The first of these that is on the PATH is `{tool}`.
    pub tools: &'static [&'static str],
    /// What to install if none is.
    pub package: &'static str,
    /// Names the file, and may change its text.
    pub layout: fn(Vec<u8>, &str) -> Layout,
    /// It is run with each of `standards` in turn, until one works.
    pub build: &'static str,
    pub standards: &'static [&'static str],
    /// Added to `build` for Windows, where the size of the stack is part of the program.
    pub windows_stack: &'static str,
    /// Added to `build` for a second program that finds undefined behaviour.
    pub sanitizers: Option<&'static str>,
    pub run: &'static str,
    pub environment: &'static [(&'static str, &'static str)],
    /// The default limits. They include the runtime's start, its compiler and its garbage.
    pub seconds: u64,
    pub memory_mib: u64,
    /// What the runtime prints when its heap is full.
    pub out_of_memory: Option<&'static str>,
}

const COMPILED: Language = Language {
    name: "",
    endings: &[],
    tools: &[],
    package: "",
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

const SANITIZERS: Option<&str> =
    Some("-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS");

pub static LANGUAGES: [Language; 6] = [
    Language {
        name: "C",
        endings: &["c"],
        tools: &["gcc", "clang", "cc"],
        package: "gcc or clang",
        build: "{tool} -O2 -DONLINE_JUDGE -o {program} {source} -lm",
        standards: &[
            "-std=gnu17 -Werror=implicit-int -Werror=implicit-function-declaration",
            "-std=gnu99 -Wno-implicit-int -Wno-implicit-function-declaration -Wno-return-type",
            "-std=gnu89",
            "-std=gnu2x",
        ],
        sanitizers: SANITIZERS,
        ..COMPILED
    },
    Language {
        name: "C++",
        endings: &["cpp", "cc", "cxx", "c++"],
        tools: &["g++", "clang++", "c++"],
        package: "g++ or clang",
        build: "{tool} -O2 -DONLINE_JUDGE -w -o {program} {source}",
        standards: &[
            "-std=gnu++17",
            "-std=gnu++2b",
            "-std=gnu++14",
            "-std=gnu++11",
            "-std=gnu++98",
        ],
        sanitizers: SANITIZERS,
        ..COMPILED
    },
    Language {
        name: "Rust",
        endings: &["rs"],
        tools: &["rustc"],
        package: "Rust, from https://rustup.rs",
        build: "{tool} -O --cfg ONLINE_JUDGE -A warnings -o {program} {source}",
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
        layout: java::layout,
        build: "{tool} -encoding UTF-8 -nowarn -proc:none -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 \
                -J-XX:-UsePerfData -d . {source}",
        run: "java -DONLINE_JUDGE=true -XX:+UseSerialGC -XX:-UsePerfData -Xms8m -Xmx{heap}m \
              -Xss{stack}k -cp . {class}",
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
        build: "{tool} -m py_compile {source}",
        run: "{tool} {source}",
        seconds: 5,
        ..INTERPRETED
    },
    Language {
        name: "JavaScript",
        endings: &["js", "mjs", "cjs"],
        tools: &["node", "nodejs"],
        package: "Node.js",
        build: "{tool} --check {source}",
        run: "{tool} --max-old-space-size={heap} --stack-size={stack} {source}",
        seconds: 3,
        memory_mib: 384,
        out_of_memory: Some("heap out of memory"),
        ..INTERPRETED
    },
];

impl Language {
    pub fn of(path: &Path) -> Option<&'static Self> {
        let ending = path.extension()?.to_str()?.to_ascii_lowercase();
        LANGUAGES.iter().find(|language| language.endings.contains(&&*ending))
    }

    pub fn limits(&self) -> Limits {
        Limits { time: Duration::from_secs(self.seconds), memory: self.memory_mib << 20 }
    }

    pub fn has_runtime(&self) -> bool {
        self.run != COMPILED.run
    }
}
