//! Links a program in C or C++ with the files that it needs, and with no others.
//!
//! Each file is compiled alone. It is needed if it defines a symbol that the program still lacks,
//! as a member of a library is. So a scrap, an old copy or a test does no harm.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use dungeon_host::error::Error;
use object::{Object as _, ObjectSymbol as _};

use super::Source;
use super::messages::is_error;
use super::words::{has_name, is_in_name, words};
use crate::process::Exit;

type Symbols = BTreeSet<String>;

/// A file that has been compiled.
struct Part {
    object: OsString,
    /// Whether a header has its name, as `maze.h` has for `maze.c`.
    has_header: bool,
    defines: Symbols,
    uses: Symbols,
}

/// A file that does not compile.
struct Broken {
    text: String,
    failure: (Exit, String),
}

impl Source<'_> {
    pub(super) fn compile_needed_parts(
        &self,
        flags: &str,
        program: &str,
    ) -> Result<(Exit, String), Error> {
        let (mut parts, mut broken) = (Vec::new(), Vec::new());
        for (index, source) in self.copies.sources.iter().enumerate() {
            match self.compile_part(flags, source, index)? {
                Ok(part) => parts.push(part),
                Err(program) if index == 0 => return Ok(program.failure),
                Err(other) => broken.push(other),
            }
        }
        let (objects, lacking) = needed(parts);
        let (exit, messages) = self.make_program(flags, &objects, program)?;
        if exit == Exit::Code(0) {
            return Ok((exit, messages));
        }
        // What the linker misses may be in a file that does not compile. Its errors say more.
        let errors = messages.lines().filter(|line| is_error(line)).collect::<Vec<_>>().join("\n");
        let has_function = broken.iter().position(|file| file.declares_function_in(&errors));
        let has_symbol = || broken.iter().position(|file| file.names_one_of(&lacking, &errors));
        let cause = has_function.or_else(has_symbol);
        Ok(cause.map_or((exit, messages), |index| broken.swap_remove(index).failure))
    }

    fn compile_part(
        &self,
        flags: &str,
        source: &OsString,
        index: usize,
    ) -> Result<Result<Part, Broken>, Error> {
        let read = |file: &Path| {
            let bytes = fs::read(self.copies.folder().join(file));
            bytes.map_err(|error| Error::of("cannot read a temporary file", error))
        };
        // Two sources in different folders may have one name.
        let object = OsString::from(format!("dungeon-part-{index}.o"));
        let sources = std::slice::from_ref(source);
        let ended = self.run_compiler(&format!("{flags} -c"), sources, object.as_ref())?;
        if ended.0 != Exit::Code(0) {
            let text = String::from_utf8_lossy(&read(source.as_ref())?).into_owned();
            return Ok(Err(Broken { text, failure: ended }));
        }
        let bytes = read(object.as_ref())?;
        let file = object::File::parse(&*bytes)
            .map_err(|error| Error::of("cannot read the compiler's output", error))?;
        let has_header = self.copies.has_header_for(source.as_ref());
        let mut part = Part { object, has_header, defines: Symbols::new(), uses: Symbols::new() };
        for symbol in file.symbols().filter(|symbol| symbol.is_global()) {
            let names = if symbol.is_undefined() { &mut part.uses } else { &mut part.defines };
            names.extend(symbol.name().map(str::to_owned));
        }
        Ok(Ok(part))
    }
}

/// The objects of the first part and of all that it needs, and the symbols that none of them has.
fn needed(mut spare: Vec<Part>) -> (Vec<OsString>, Symbols) {
    let mut taken = vec![spare.remove(0)];
    loop {
        let is_lacking =
            |symbol: &&String| !taken.iter().any(|part| part.defines.contains(*symbol));
        let lacking = taken.iter().flat_map(|part| &part.uses).filter(is_lacking);
        let lacking: Symbols = lacking.cloned().collect();
        let is_offered = |symbol: &&String| spare.iter().any(|part| part.defines.contains(*symbol));
        let Some(symbol) = lacking.iter().find(is_offered) else {
            return (taken.into_iter().map(|part| part.object).collect(), lacking);
        };
        // `maze.c` beside `maze.h` is meant, and not `maze-old.c`. If no header decides, we do not
        // guess: all are taken, and the linker says that they clash.
        let offers = |part: &Part| part.defines.contains(symbol);
        let header_decides = spare.iter().any(|part| offers(part) && part.has_header);
        taken
            .extend(spare.extract_if(.., |part| offers(part) && part.has_header == header_decides));
    }
}

impl Broken {
    /// Whether it has a name from `messages` between a type and a bracket, where no call has it.
    fn declares_function_in(&self, messages: &str) -> bool {
        words(&self.text).windows(3).any(|three| {
            let [before, name, after] = [three[0], three[1], three[2]];
            let is_type = before.starts_with(is_in_name) || ["*", "&", ":", ">"].contains(&before);
            let is_declared = is_type && before != "return" && after == "(";
            is_declared
                && name != "main"
                && name.starts_with(is_in_name)
                && mentions(messages, name)
        })
    }

    fn names_one_of(&self, symbols: &Symbols, messages: &str) -> bool {
        let is_symbol =
            |name: &str| symbols.contains(name) || symbols.contains(&format!("_{name}"));
        words(&self.text).into_iter().any(|name| is_symbol(name) && mentions(messages, name))
    }
}

/// On a Mac, a `_` comes before each name.
fn mentions(messages: &str, name: &str) -> bool {
    has_name(messages, name) || has_name(messages, &format!("_{name}"))
}
