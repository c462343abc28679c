//! One file in C or C++: what its object file says, or else what its text suggests.

use std::collections::BTreeSet;
use std::ffi::OsString;

use dungeon_host::error::Error;
use object::{Object as _, ObjectSection as _, ObjectSymbol as _};

use crate::source::tool::Reply;
use crate::source::words::{c_functions, has_main, has_name, words};

/// These sections list the functions that run before `main` or after it, on each system.
const RUN_BY_THEMSELVES: [&str; 7] = [
    ".init_array",
    ".fini_array",
    ".ctors",
    ".dtors",
    ".CRT$XC",
    "__mod_init_func",
    "__mod_term_func",
];

type Symbols = BTreeSet<String>;

pub struct Part {
    /// The file, as the compiler gets it.
    pub source: OsString,
    pub text: String,
    /// Whether a header has its name, as `maze.h` has for `maze.c`.
    pub has_header: bool,
    pub compiled: Compiled,
}

pub enum Compiled {
    To(Object),
    Refused(Reply),
}

#[derive(Default)]
pub struct Object {
    pub file: OsString,
    pub defines: Symbols,
    /// The variables that it has with no value, such as `int calls;`. Other files may have them too.
    pub shares: Symbols,
    pub uses: Symbols,
    runs_by_itself: bool,
}

impl Object {
    pub fn parse(bytes: &[u8], file: OsString) -> Result<Self, Error> {
        let parsed = object::File::parse(bytes)
            .map_err(|cause| Error::machine("cannot read the compiler's output", cause))?;
        let mut object = Self { file, ..Self::default() };
        for symbol in parsed.symbols().filter(|symbol| symbol.is_global()) {
            let names = if symbol.is_common() {
                &mut object.shares
            } else if symbol.is_undefined() {
                &mut object.uses
            } else {
                &mut object.defines
            };
            names.extend(symbol.name().map(str::to_owned));
        }
        let is_a_list = |name: &str| RUN_BY_THEMSELVES.iter().any(|list| name.starts_with(list));
        object.runs_by_itself = parsed.sections().any(|part| part.name().is_ok_and(is_a_list));
        Ok(object)
    }
}

impl Part {
    pub fn object(&self) -> Option<&Object> {
        match &self.compiled {
            Compiled::To(object) => Some(object),
            Compiled::Refused(_) => None,
        }
    }

    /// What the compiler has said, if the file does not compile.
    pub fn refusal(&self) -> Option<&Reply> {
        match &self.compiled {
            Compiled::To(_) => None,
            Compiled::Refused(reply) => Some(reply),
        }
    }

    pub fn has_main(&self) -> bool {
        match self.object() {
            Some(object) => object.defines.iter().any(|symbol| is_symbol_of(symbol, "main")),
            None => has_main(&self.text),
        }
    }

    pub fn runs_by_itself(&self) -> bool {
        self.object().is_some_and(|object| object.runs_by_itself)
    }

    pub fn defines(&self, symbol: &str) -> bool {
        self.object().is_some_and(|object| object.defines.contains(symbol))
    }

    pub fn shares(&self, symbol: &str) -> bool {
        self.object().is_some_and(|object| object.shares.contains(symbol))
    }

    pub fn includes_own_header(&self) -> bool {
        self.text.lines().any(|line| line.contains("include") && line.contains('"'))
    }

    /// Whether it does not compile, and has the function that `symbol` stands for.
    pub fn would_define(&self, symbol: &str) -> bool {
        // C++ puts a name into a longer symbol: after its length, or for MSVC after a `?`.
        let is_it = |name: &&str| {
            is_symbol_of(symbol, name)
                || symbol.contains(&format!("{}{name}", name.len()))
                || symbol.starts_with(&format!("?{name}@"))
        };
        self.refusal().is_some() && c_functions(&words(&self.text)).iter().any(is_it)
    }

    pub fn has_a_function_in(&self, messages: &str) -> bool {
        c_functions(&words(&self.text)).iter().any(|name| mentions(messages, name))
    }

    pub fn names_one_of(&self, symbols: &[&str], messages: &str) -> bool {
        let is_symbol = |name: &str| symbols.iter().any(|symbol| is_symbol_of(symbol, name));
        words(&self.text).into_iter().any(|name| is_symbol(name) && mentions(messages, name))
    }
}

/// On a Mac, a `_` comes before each name.
fn is_symbol_of(symbol: &str, name: &str) -> bool {
    symbol == name || symbol.strip_prefix('_') == Some(name)
}

fn mentions(messages: &str, name: &str) -> bool {
    has_name(messages, name) || has_name(messages, &format!("_{name}"))
}
