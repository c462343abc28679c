//! Turns an address in an image into the names of functions.

use addr2line::{Context, demangle_auto, gimli};
use anyhow::Result;
use object::{Object as _, ObjectSection as _, ObjectSymbol as _, SymbolKind};

/// The function at `address`, and then each one that the compiler has copied it into.
pub fn functions_at(elf: &[u8], address: u32) -> Result<Vec<String>> {
    let file = object::File::parse(elf)?;
    let mut functions = from_debug_information(&file, address.into())?;
    if functions.is_empty() {
        functions.extend(from_symbols(&file, address.into()));
    }
    Ok(functions)
}

fn from_debug_information(file: &object::File<'_>, address: u64) -> Result<Vec<String>> {
    let read_section = |id: gimli::SectionId| -> Result<_> {
        let section = file.section_by_name(id.name());
        let bytes = section.map(|section| section.data()).transpose()?;
        Ok(gimli::EndianSlice::new(bytes.unwrap_or_default(), gimli::LittleEndian))
    };
    let context = Context::from_dwarf(gimli::Dwarf::load(read_section)?)?;
    let mut frames = context.find_frames(address).skip_all_loads()?;
    let mut functions = Vec::new();
    while let Some(frame) = frames.next()? {
        let Some(function) = frame.function else { continue };
        let name = function.demangle()?;
        functions.push(match frame.location.and_then(|place| place.file.zip(place.line)) {
            Some((file, line)) => format!("{name}, at {file}:{line}"),
            None => name.into_owned(),
        });
    }
    Ok(functions)
}

fn from_symbols(file: &object::File<'_>, address: u64) -> Option<String> {
    let mut functions = file.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text);
    // The symbol of a Thumb function is one more than its first address.
    let function = functions.find(|symbol| {
        let start = symbol.address() & !1;
        (start..start + symbol.size()).contains(&address)
    })?;
    Some(demangle_auto(function.name().ok()?.into(), None).into_owned())
}
