//! Links a program in C or C++ with the files that it needs, and with no others.
//!
//! Each file is compiled alone. It is needed if it defines a symbol that the program still lacks,
//! as a member of a library is, or if it has code that runs before `main`. A file with a `main` of
//! its own is another program, and is never linked. So a scrap, an old copy or a test does no harm.

mod part;

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use dungeon_host::error::Error;
use dungeon_host::terminal::escape::name_of;
use part::{Compiled, Object, Part};

use super::messages::is_error;
use super::rivals::{self, Rival};
use super::tool::Reply;
use super::{Compilation, SOLUTION, Source};

/// The program's own file is the first part.
const PROGRAM: usize = 0;

/// With this, `int calls;` in a header is one variable for all the C files that include it. That
/// is the habit of Apple's compiler, and of gcc before version 10.
pub const SHARED_VARIABLES: &str = "-fcommon";

impl Source<'_> {
    pub(super) fn compile_needed_parts(&self, flags: &str) -> Result<Compilation, Error> {
        let failed = |reply| Ok(Compilation { reply, sources: Vec::new() });
        let mut parts = Vec::new();
        for (index, source) in self.copies.sources.iter().enumerate() {
            let part = self.compile_part(flags, source, index)?;
            if index == PROGRAM
                && let Compiled::Refused(reply) = part.compiled
            {
                return failed(reply);
            }
            if index == PROGRAM || !part.has_main() {
                parts.push(part);
            }
        }
        let needed = with_all_they_need(&parts, vec![PROGRAM], &mut self.doubt.borrow_mut())?;
        if let Some(reply) = needed.iter().find_map(|&at| parts[at].refusal()) {
            return failed(reply.clone());
        }
        let taken = self.with_static_constructors(flags, &parts, needed)?;
        let reply = self.link(flags, &parts, &taken, SOLUTION)?;
        if !reply.is_success() {
            return failed(failure_behind(&reply.text, &parts, &taken).unwrap_or(reply));
        }
        let sources = taken.iter().map(|&at| parts[at].source.clone()).collect();
        Ok(Compilation { reply, sources })
    }

    /// Nothing refers to a static constructor. Its file belongs to the program if it fits.
    fn with_static_constructors(
        &self,
        flags: &str,
        parts: &[Part],
        mut taken: Vec<usize>,
    ) -> Result<Vec<usize>, Error> {
        for (at, part) in parts.iter().enumerate() {
            if !part.runs_by_itself() || taken.contains(&at) {
                continue;
            }
            let with_it = [&taken[..], &[at]].concat();
            let Ok(more) = with_all_they_need(parts, with_it, &mut self.doubt.borrow_mut()) else {
                continue;
            };
            if self.link(flags, parts, &more, "trial")?.is_success() {
                taken = more;
            }
        }
        Ok(taken)
    }

    fn link(
        &self,
        flags: &str,
        parts: &[Part],
        taken: &[usize],
        program: &str,
    ) -> Result<Reply, Error> {
        let objects = objects_of(parts, taken).map(|object| object.file.clone());
        self.make_program(flags, &objects.collect::<Vec<_>>(), program)
    }

    fn compile_part(&self, flags: &str, source: &OsString, index: usize) -> Result<Part, Error> {
        let read = |file: &Path| {
            let bytes = fs::read(self.copies.folder().join(file));
            bytes.map_err(|cause| Error::machine("cannot read a temporary file", cause))
        };
        // Two sources in different folders may have one name.
        let file = OsString::from(format!("dungeon-part-{index}.o"));
        let flags = format!("{flags} {SHARED_VARIABLES} -c");
        let reply = self.run_compiler(&flags, std::slice::from_ref(source), file.as_ref())?;
        let compiled = if reply.is_success() {
            Compiled::To(Object::parse(&read(file.as_ref())?, file)?)
        } else {
            Compiled::Refused(reply)
        };
        Ok(Part {
            source: source.clone(),
            text: String::from_utf8_lossy(&read(source.as_ref())?).into_owned(),
            has_header: self.copies.has_header_for(source.as_ref()),
            compiled,
        })
    }
}

fn objects_of<'a>(parts: &'a [Part], taken: &[usize]) -> impl Iterator<Item = &'a Object> {
    taken.iter().filter_map(|&at| parts[at].object())
}

/// `taken` are places in `parts`. The result may have a part that does not compile.
fn with_all_they_need(
    parts: &[Part],
    mut taken: Vec<usize>,
    doubt: &mut Option<String>,
) -> Result<Vec<usize>, Error> {
    loop {
        let lacking = lacking(parts, &taken);
        let mut offers = lacking.into_iter().map(|symbol| offers_of(symbol, parts, &taken));
        let Some(offers) = offers.find(|offers| !offers.is_empty()) else { return Ok(taken) };
        if offers.iter().any(|at| taken.contains(at)) {
            // That part does not compile, so the program will never get the symbol.
            return Ok(taken);
        }
        let as_rival = |&at: &usize| {
            let Part { source, text, has_header, .. } = &parts[at];
            Rival { name: name_of(source.as_ref()), text, has_the_right_name: *has_header }
        };
        let rivals: Vec<Rival<'_>> = offers.iter().map(as_rival).collect();
        taken.push(offers[rivals::meant(&rivals, doubt)?]);
    }
}

/// The symbols that the `taken` parts use, or share with no value, and that none of them defines.
fn lacking<'a>(parts: &'a [Part], taken: &[usize]) -> Vec<&'a str> {
    let objects = || objects_of(parts, taken);
    let wanted = objects().flat_map(|object| object.uses.iter().chain(&object.shares));
    let is_lacking = |symbol: &&String| !objects().any(|object| object.defines.contains(*symbol));
    wanted.filter(is_lacking).map(String::as_str).collect()
}

/// The parts that could give `symbol` to the `taken` ones.
fn offers_of(symbol: &str, parts: &[Part], taken: &[usize]) -> Vec<usize> {
    let all = || 0..parts.len();
    let is_shared = objects_of(parts, taken).any(|object| object.shares.contains(symbol));
    // A shared variable exists already. It takes a value only from a file with a header of the
    // student's, and not from an old exercise that has a variable of the same name.
    let defines =
        |&at: &usize| parts[at].defines(symbol) && (!is_shared || parts[at].includes_own_header());
    let mut offers: Vec<usize> = all().filter(defines).collect();
    if !offers.is_empty() {
        // A final version that does not compile must not give way to a draft that does.
        offers.extend(all().filter(|&at| parts[at].would_define(symbol)));
    } else if !is_shared {
        offers.extend(all().find(|&at| parts[at].shares(symbol)));
    }
    offers
}

/// What the linker misses may be in a file that does not compile. Its errors say more.
fn failure_behind(messages: &str, parts: &[Part], taken: &[usize]) -> Option<Reply> {
    let errors = messages.lines().filter(|line| is_error(line)).collect::<Vec<_>>().join("\n");
    let lacking = lacking(parts, taken);
    let broken = || parts.iter().filter(|part| part.refusal().is_some());
    let has_function = broken().find(|part| part.has_a_function_in(&errors));
    let cause = has_function.or_else(|| broken().find(|part| part.names_one_of(&lacking, &errors)));
    cause?.refusal().cloned()
}
