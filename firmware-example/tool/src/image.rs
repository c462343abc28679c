//! Builds a board's firmware, and writes it in the formats that the board takes.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use dungeon_project::{cargo, project};
use ihex::Record;
use object::elf::{PT_LOAD, ProgramHeader32};
use object::read::elf::{ElfFile32, ProgramHeader as _};
use object::{Architecture, Object as _, ObjectSection as _, ObjectSymbol as _};

use crate::boards::{Board, Format};
use crate::commands::{install_target, prepare};
use crate::uf2;

pub struct Image {
    pub board: &'static Board,
    pub elf: Vec<u8>,
    pub elf_path: PathBuf,
    /// The files for drag and drop, in the order of the board's formats. A user's image has none.
    pub paths: Vec<PathBuf>,
}

impl Image {
    /// Builds the example, and leaves its files in `target/images/`.
    pub fn build(board: &'static Board) -> Result<Self> {
        let elf = build_elf(board)?;
        let mut paths = Vec::new();
        for &format in board.formats {
            paths.push(save(board, format.ending(), &convert(&elf, format)?)?);
        }
        let elf_path = save(board, "elf", &elf)?;
        Ok(Self { board, elf, elf_path, paths })
    }

    /// Reads an image that the user has built. One that `board` cannot boot is refused here,
    /// because in the emulator it would look like a fault of the firmware.
    pub fn read(board: &'static Board, path: &Path) -> Result<Self> {
        let name = || path.display().to_string();
        let elf = fs::read(path).with_context(name)?;
        check_is_for(board, &elf).with_context(name)?;
        Ok(Self { board, elf, elf_path: path.to_owned(), paths: Vec::new() })
    }

    /// The bytes of the file that users drag onto the board.
    pub fn file_to_flash(&self) -> Result<Vec<u8>> {
        convert(&self.elf, self.board.formats[0])
    }

    /// The address and the size of the first symbol whose name is as `wanted`.
    pub fn find_symbol(&self, wanted: impl Fn(&str) -> bool) -> Result<(u32, u32)> {
        let elf: ElfFile32<'_> = ElfFile32::parse(self.elf.as_slice())?;
        let symbol = elf.symbols().find(|symbol| symbol.name().is_ok_and(&wanted));
        let symbol = symbol.context("a symbol is missing from the image")?;
        Ok((symbol.address() as u32, symbol.size() as u32))
    }
}

fn check_is_for(board: &Board, elf: &[u8]) -> Result<()> {
    let Board { name, flash_start, .. } = board;
    let file: Option<ElfFile32<'_>> = ElfFile32::parse(elf).ok();
    let file = file.filter(|file| file.architecture() == Architecture::Arm);
    let file = file.context("this is not an ELF file for a 32-bit Arm chip")?;
    let endian = file.endian();
    let begins_the_flash = |header: &ProgramHeader32<_>| {
        let is_stored = header.p_type(endian) == PT_LOAD && header.p_filesz(endian) > 0;
        is_stored && header.p_paddr(endian) == *flash_start
    };
    ensure!(
        file.elf_program_headers().iter().any(begins_the_flash),
        "it has nothing at {flash_start:#010x}, where the flash of {name} begins; it may be for \
         another board, or linked without -Tlink.x, as happens when RUSTFLAGS is set"
    );
    Ok(())
}

fn convert(elf: &[u8], format: Format) -> Result<Vec<u8>> {
    let (address, flash) = flash_contents(elf)?;
    Ok(match format {
        Format::Hex => hex(address, &flash)?.into_bytes(),
        Format::Bin => flash,
        Format::Uf2 { family } => uf2::file(address, &flash, family),
    })
}

fn build_elf(board: &Board) -> Result<Vec<u8>> {
    let Board { name, target, .. } = board;
    install_target(target)?;
    // Each board has its own folder, so that two builds at once cannot swap their results.
    let folder = format!("target/{name}");
    let mut build = cargo("firmware-example");
    build.args(["build", "--release", "--locked", "--target", target, "--features", name]);
    prepare(build.args(["--target-dir", &folder]))?;
    let built = format!("firmware-example/{folder}/{target}/release/dungeon-firmware");
    Ok(fs::read(project(&built))?)
}

/// The first address in the flash, and the bytes from there on.
pub fn flash_contents(elf: &[u8]) -> Result<(u32, Vec<u8>)> {
    let file: ElfFile32<'_> = ElfFile32::parse(elf)?;
    let endian = file.endian();
    let symbol = |name| file.symbol_by_name(name).with_context(|| format!("{name} is not defined"));
    let start = symbol("_flash_start")?.address();
    let end = symbol("_flash_end")?.address();
    let mut parts = Vec::new();
    for header in file.elf_program_headers() {
        let bytes = header.data(endian, elf).ok().context("the image is cut short")?;
        if header.p_type(endian) != PT_LOAD || bytes.is_empty() {
            continue;
        }
        let address = u64::from(header.p_paddr(endian));
        if address < start || address + bytes.len() as u64 > end {
            bail!(
                "{} would be stored at {address:#010x}, but the flash is from {start:#010x} to \
                 {end:#010x}; in the linker script, give it `AT > FLASH` or `(NOLOAD)`",
                sections_in(&file, header.file_range(endian))
            );
        }
        parts.push((header.p_paddr(endian), bytes));
    }
    parts.sort();
    let &(first, _) = parts.first().context("the image is empty")?;
    let mut flash = Vec::new();
    for (address, bytes) in parts {
        flash.resize((address - first) as usize, 0xff);
        flash.extend(bytes);
    }
    Ok((first, flash))
}

/// The names of the sections that begin in these bytes of the file.
fn sections_in(file: &ElfFile32<'_>, (offset, length): (u64, u64)) -> String {
    let is_inside = |(at, size)| size > 0 && (offset..offset + length).contains(&at);
    let inside = file.sections().filter(|section| section.file_range().is_some_and(is_inside));
    inside.filter_map(|section| section.name().ok()).collect::<Vec<_>>().join(" and ")
}

fn hex(first: u32, flash: &[u8]) -> Result<String> {
    let mut records = Vec::new();
    for (address, bytes) in (first..).step_by(16).zip(flash.chunks(16)) {
        if address == first || address % 0x1_0000 == 0 {
            records.push(Record::ExtendedLinearAddress((address >> 16) as u16));
        }
        records.push(Record::Data { offset: address as u16, value: bytes.to_vec() });
    }
    records.push(Record::EndOfFile);
    Ok(ihex::create_object_file_representation(&records)?)
}

/// A new file takes the name, because an emulator may be reading the old file.
fn save(board: &Board, ending: &str, bytes: &[u8]) -> Result<PathBuf> {
    let folder = project("firmware-example/target/images");
    fs::create_dir_all(&folder)?;
    let path = folder.join(format!("{}.{ending}", board.name));
    let new = path.with_extension(std::process::id().to_string());
    fs::write(&new, bytes)?;
    fs::rename(new, &path)?;
    Ok(path)
}
