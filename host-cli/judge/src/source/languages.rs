//! The one table of languages.
//!
//! In a command, `{sources}` are the files to build, `{headers}` the options that find their headers.
//! `{script}` and `{program}` are what runs, and `{class}` is Java's
//! main class. `{heap}` is in MiB and `{stack_bytes}` in bytes. `{stack}` is for a new thread, in KiB,
//! and `{main_stack}` for the first one, whose stack the system limits. `{like_linux}` is the script
//! that Node loads first. `{classes_here}` and `{classes}` are Java's class path, inside and outside
//! the folder.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::dialect::{self, Signs};
use super::search::WiderSearch;
use super::submission::File;
use super::tool::{Target, tool_in};
use super::{Advice, Layout, Phrases, java, python, words};
use crate::files::has_ending;
use crate::process::Limits;

pub struct Language {
    pub name: &'static str,
    pub endings: &'static [&'static str],
    /// The first of these that works is `{tool}`.
    pub tools: &'static [&'static str],
    /// The options that make a working tool say where it is, or which system it builds for.
    pub identify: &'static str,
    /// Finds the tool's real file in that reply. The one on the PATH may be a manager of versions.
    pub real_tool: fn(&str) -> Option<PathBuf>,
    /// What to install if none works.
    pub package: &'static str,
    /// The endings of the other files that a source file may use.
    other_endings: &'static [&'static str],
    /// Whether a file with this text could be a program.
    pub can_begin_a_run: fn(&str) -> bool,
    /// Whether a line includes or imports a file.
    pub imports: fn(&str, &Path) -> bool,
    /// The functions or classes that a file defines.
    pub defines: Names,
    /// Those of them that another file can use with no import.
    pub offers: Names,
    pub parts: Parts,
    pub(super) wider_search: WiderSearch,
    /// Names one of the files, and may change its text.
    pub(super) layout: fn(&File, &[File]) -> Layout,
    /// Finds a line that would pass `build`, but whose bytes the runtime refuses.
    pub first_unreadable_line: fn(&[u8]) -> Option<usize>,
    /// This command is run with each of `standards` in turn, until it works.
    pub build: &'static str,
    pub standards: &'static [&'static str],
    pub link: LinkOptions,
    /// These are added for MinGW if the path of the temporary folder is not ASCII, which it may
    /// fail to open. It makes that path absolute, so its files have to go to the current folder.
    pub without_temporary_files: &'static str,
    /// These are added to `build` for a second program that finds undefined behaviour.
    pub sanitizers: Option<&'static str>,
    pub run: &'static str,
    pub environment: &'static [(&'static str, &'static str)],
    /// This prints `ok`, with the parts of the library that most solutions use.
    pub right_program: &'static str,
    /// The default limits. They include the runtime's start, its compiler and its garbage.
    pub seconds: u64,
    pub memory_mib: u64,
    /// More than a run on a small input takes on most computers.
    pub short_run: Duration,
    /// Gives a note, if a file has failed because it is written for other tools.
    pub(super) dialect: fn(&Signs<'_>) -> Option<String>,
    pub advice: Advice,
    pub phrases: Phrases,
}

/// Picks names from the words of a file.
type Names = for<'a> fn(&[&'a str]) -> Vec<&'a str>;

/// What is added to `build` for each system. On Windows, the stack's size is part of the program.
pub struct LinkOptions {
    unix: &'static str,
    mingw: &'static str,
    msvc: &'static str,
}

impl LinkOptions {
    pub fn for_target(&self, target: Target) -> &'static str {
        match target {
            Target::Unix => self.unix,
            Target::Mingw => self.mingw,
            Target::Msvc => self.msvc,
        }
    }
}

/// How to tell which of the other source files a program needs.
#[derive(PartialEq, Eq)]
pub enum Parts {
    /// The tool finds them itself.
    Imported,
    /// Each is compiled alone, and is needed if it defines a symbol that the program lacks.
    Linked,
    /// A file is needed if it declares a class that the program names.
    Classes,
}

/// Old compilers brought these in with `<iostream>`.
pub(super) const OLD_HEADERS: &str = "-std=gnu++98 -include cstdio -include cstring";

const USUAL: Language = Language {
    name: "",
    endings: &[],
    tools: &[],
    identify: "",
    real_tool: |_| None,
    package: "",
    other_endings: &[],
    can_begin_a_run: words::has_main,
    imports: |_, _| false,
    defines: |_| Vec::new(),
    offers: |_| Vec::new(),
    parts: Parts::Imported,
    wider_search: WiderSearch::NONE,
    layout: Layout::plain,
    first_unreadable_line: |_| None,
    build: "",
    standards: &[""],
    link: LinkOptions { unix: "", mingw: "", msvc: "" },
    without_temporary_files: "",
    sanitizers: None,
    run: "{program}",
    environment: &[],
    right_program: "",
    seconds: 1,
    memory_mib: 64,
    short_run: Language::SHORT_RUN,
    dialect: |_| None,
    advice: Advice::ANY_LANGUAGE,
    phrases: Phrases::NONE,
};

const C_FAMILY: Language = Language {
    identify: "-dumpmachine",
    link: LinkOptions {
        unix: "-lm",
        // Otherwise the program loads the first `libstdc++-6.dll` on the PATH, which may not fit.
        mingw: "-static -Wl,--stack,{stack_bytes}",
        msvc: "-Wl,/STACK:{stack_bytes}",
    },
    without_temporary_files: "-save-temps",
    dialect: dialect::visual_studio,
    other_endings: &["h", "hpp", "hh", "hxx", "inc", "inl", "tpp", "c"],
    imports: words::c_includes,
    defines: words::c_functions,
    offers: words::c_offers,
    parts: Parts::Linked,
    wider_search: WiderSearch::HEADERS,
    phrases: Phrases::C,
    sanitizers: Some(
        "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS",
    ),
    ..USUAL
};

pub static LANGUAGES: [Language; 6] = [
    Language {
        name: "C",
        endings: &["c"],
        tools: &["gcc", "clang", "cc"],
        package: "gcc or clang",
        // Online judges have older compilers, for which these are only warnings.
        build: "{tool} -O2 -DONLINE_JUDGE -o {program} {headers} {sources} -Wno-int-conversion \
                -Wno-incompatible-pointer-types -Wno-return-mismatch -Wno-return-type \
                -Wno-declaration-missing-parameter-type -Wno-unknown-warning-option",
        standards: &[
            "-std=gnu17 -Werror=implicit-int -Werror=implicit-function-declaration",
            "-std=gnu99 -Wno-implicit-int -Wno-implicit-function-declaration",
            "-std=gnu89",
            "-std=gnu2x",
        ],
        right_program: "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\
                        int main(void) { return puts(\"ok\") < 0; }\n",
        advice: Advice::C,
        ..C_FAMILY
    },
    Language {
        name: "C++",
        endings: &["cpp", "cc", "cxx", "c++"],
        tools: &["g++", "clang++", "c++"],
        package: "g++ or clang",
        // For clang, but not for g++, a `size_t` in the braces of an `int` is an error.
        build: "{tool} -O2 -DONLINE_JUDGE -w -o {program} {headers} {sources} -Wno-c++11-narrowing",
        standards: &[
            "-std=gnu++17",
            "-std=gnu++2b",
            "-std=gnu++14",
            "-std=gnu++11",
            "-std=gnu++98",
            // This comes last, because a program may use a name from these headers, such as `index`.
            OLD_HEADERS,
        ],
        right_program: "#include <iostream>\n#include <queue>\n\
                        int main() { auto word = \"ok\\n\"; std::cout << word; }\n",
        advice: Advice::CPP,
        ..C_FAMILY
    },
    Language {
        name: "Rust",
        endings: &["rs"],
        tools: &["rustc"],
        identify: "--print cfg --print sysroot",
        real_tool: |reply| Some(tool_in(reply.lines().last()?, "rustc")),
        imports: words::rust_imports,
        package: "Rust, from https://rustup.rs",
        build: "{tool} -O --cfg ONLINE_JUDGE -A warnings -o {program} {sources}",
        standards: &["--edition=2021", "--edition=2024", "--edition=2015"],
        link: LinkOptions {
            unix: "",
            mingw: "-Clink-arg=-Wl,--stack,{stack_bytes}",
            msvc: "-Clink-arg=/STACK:{stack_bytes}",
        },
        right_program: "fn main() { println!(\"ok\"); }\n",
        advice: Advice::RUST,
        phrases: Phrases::RUST,
        ..USUAL
    },
    Language {
        name: "Java",
        endings: &["java"],
        tools: &["javac"],
        identify: "-J-XshowSettings:properties -version",
        real_tool: |reply| {
            let home = reply.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?;
            // Java 8 names a folder inside the JDK.
            Some(tool_in(home.strip_suffix("jre").unwrap_or(home), "javac"))
        },
        defines: java::classes,
        offers: java::classes,
        package: "a JDK, such as default-jdk",
        parts: Parts::Classes,
        layout: java::layout,
        // On Windows, Java ignores `LC_ALL`. Which option sets the encoding depends on its version.
        build: "{tool} -encoding UTF-8 -nowarn -proc:none -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 \
                -J-XX:-UsePerfData -J-Duser.language=en -J-Dfile.encoding=UTF-8 \
                -J-Dstderr.encoding=UTF-8 -cp {classes_here} -d . {sources}",
        // With reserved pages, Java uses up the memory before it can say that its stack is full.
        // Java 8 has neither those pages nor the option.
        run: "java -DONLINE_JUDGE=true -XX:+UseSerialGC -XX:-UsePerfData -Xms8m -Xmx{heap}m \
              -Xss{stack}k -XX:+IgnoreUnrecognizedVMOptions -XX:StackReservedPages=0 \
              -Duser.language=en -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 \
              -Dstderr.encoding=UTF-8 -cp {classes} {class}",
        // Otherwise Java cannot open a class whose name is outside ASCII.
        environment: &[("LC_ALL", "C.UTF-8")],
        right_program: "class Main { public static void main(String[] words) { \
                        System.out.println(\"ok\"); } }\n",
        seconds: 4,
        memory_mib: 384,
        short_run: Duration::from_millis(150),
        advice: Advice::JAVA,
        phrases: Phrases::JAVA,
        ..USUAL
    },
    Language {
        name: "Python",
        endings: &["py"],
        // On Windows, `python3` is often only a link to the app store. Without a version, `py` would
        // obey the `#!` line of the file.
        tools: if cfg!(windows) { &["py -3", "python"] } else { &["python3", "python"] },
        package: "Python 3",
        identify: "-c print(__import__('sys').executable)",
        real_tool: |reply| reply.lines().last().map(PathBuf::from),
        can_begin_a_run: words::has_a_statement,
        imports: words::python_imports,
        wider_search: WiderSearch::MODULES,
        first_unreadable_line: python::first_unreadable_line,
        build: "{tool} -m py_compile {sources}",
        run: "{tool} {script}",
        // Otherwise Windows reads and writes in the code page of the system's language.
        environment: &[("PYTHONUTF8", "1")],
        right_program: "import collections, heapq, queue\nprint('ok')\n",
        seconds: 5,
        memory_mib: 256,
        short_run: Duration::from_millis(50),
        dialect: dialect::python_2,
        advice: Advice::PYTHON,
        phrases: Phrases::PYTHON,
        ..USUAL
    },
    Language {
        name: "JavaScript",
        endings: &["js", "mjs", "cjs"],
        tools: &["node", "nodejs"],
        package: "Node.js",
        other_endings: &["json"],
        identify: "--print process.execPath",
        real_tool: |reply| reply.lines().last().map(PathBuf::from),
        can_begin_a_run: words::javascript_can_run,
        imports: words::javascript_imports,
        build: "{tool} --check {sources}",
        run: "{tool} --max-old-space-size={heap} --stack-size={main_stack} \
              --require {like_linux} {script}",
        right_program: "console.log('ok');\n",
        seconds: 3,
        memory_mib: 384,
        short_run: Duration::from_millis(75),
        advice: Advice::JAVASCRIPT,
        phrases: Phrases::JAVASCRIPT,
        ..USUAL
    },
];

impl Language {
    /// The `short_run` of a program that needs no runtime.
    pub const SHORT_RUN: Duration = Duration::from_millis(10);

    pub fn of(path: &Path) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| has_ending(path, language.endings))
    }

    /// The language of a source file, or the last that may use a header or a file of data.
    pub(super) fn that_reads(path: &Path) -> Option<&'static Self> {
        Self::of(path).or_else(|| LANGUAGES.iter().rfind(|language| language.may_use(path)))
    }

    pub fn may_use(&self, path: &Path) -> bool {
        has_ending(path, self.endings) || has_ending(path, self.other_endings)
    }

    pub fn limits(&self) -> Limits {
        Limits::new(self.seconds, self.memory_mib)
    }

    pub fn has_runtime(&self) -> bool {
        self.run != USUAL.run
    }
}
