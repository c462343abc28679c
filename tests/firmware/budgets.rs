//! What the firmware may take of flash, RAM and time. Each budget is what was measured, plus a
//! tenth. `--nocapture` prints the measurements.

use dungeon_cli::dungeon::map::{Map, cube};
use dungeon_cli::generate::{Kind, SeededRng};
use dungeon_core::Cell;
use dungeon_tests::oracle;
use object::read::elf::ProgramHeader as _;
use object::{Object as _, ObjectSection as _, ObjectSymbol as _};

use crate::qemu::{BOARDS, Board, Qemu};

struct Budget {
    flash: u32,
    /// Statics and the peak of the stack.
    ram: u32,
    /// Thousands for one full-size search, in the order of `Kind::all`.
    instructions: [u64; 6],
    /// The log's timer counts real microseconds on the micro:bit. On the other machine QEMU
    /// clocks it at 1 GHz, before the firmware's prescaler of 16.
    instructions_per_tick: u64,
}

fn budget(board: &Board) -> Budget {
    match board.name.as_str() {
        "microbit" => Budget {
            flash: 16_384,
            ram: 13_156,
            instructions: [2774, 1586, 1411, 1557, 1790, 1452],
            instructions_per_tick: 1000,
        },
        "nucleo-f401re" => Budget {
            flash: 16_384,
            ram: 13_072,
            instructions: [2479, 1399, 1205, 1312, 1592, 1301],
            instructions_per_tick: 16,
        },
        other => panic!("{other} has no budget yet"),
    }
}

pub fn flash_bytes(image: &[u8]) -> u32 {
    let elf: object::read::elf::ElfFile32<'_> = object::read::elf::ElfFile32::parse(image).unwrap();
    let parts = elf.elf_program_headers().iter();
    let loaded = parts.filter(|part| part.p_type(elf.endian()) == object::elf::PT_LOAD);
    loaded.map(|part| part.p_filesz(elf.endian())).sum()
}

#[test]
fn flash() {
    for board in &*BOARDS {
        let flash = flash_bytes(board.elf().data());
        println!("{}: {flash} B of flash", board.name);
        assert!((4096..=budget(board).flash).contains(&flash));

        // Intel HEX: a colon, the length, the address, the type (00 is data), and so on.
        let hex = std::fs::read_to_string(board.path.with_extension("hex")).unwrap();
        let data = hex.lines().filter(|record| &record[7..9] == "00");
        assert_eq!(
            data.map(|record| u32::from_str_radix(&record[1..3], 16).unwrap()).sum::<u32>(),
            flash
        );
    }
}

#[test]
fn ram() {
    for board in &*BOARDS {
        let mut qemu = Qemu::boot(board);
        // Every path that formats or logs, with bytes arriving all the while.
        let text = Kind::Maze.make(cube(12), &mut SeededRng::new(1)).text();
        let rounds = 20;
        qemu.send(
            &format!("{text}\x121 1 3\nS\x1b\n-5 1 1\n3 2 1\nS\n.\n.\n\n.\n.\nE\n\x03")
                .repeat(rounds),
        );
        for beginning in ["Escaped", "Route", "Error", "Error", "Error", "Ready"].repeat(rounds) {
            assert!(qemu.line().starts_with(beginning));
        }

        let (bottom, top) = (board.address("_stack_end"), board.address("_stack_start"));
        // cortex-m-rt paints the stack at boot.
        let unused =
            qemu.read_memory(bottom, top - bottom).iter().take_while(|&&byte| byte == 0xcc).count()
                as u32;
        let (stack, statics) =
            (top - bottom - unused, board.address("__sheap") - board.address("__sdata"));
        println!("{}: {statics} B of statics and {stack} B of stack", board.name);
        assert!(statics + stack <= budget(board).ram);
        assert!(unused >= stack / 2, "the stack has a margin");
    }
}

#[test]
fn the_stack_lies_below_the_statics_and_the_dungeon_in_bss() {
    for board in &*BOARDS {
        let elf = board.elf();
        let vectors = elf.section_by_name(".vector_table").unwrap();
        let first_stack_pointer =
            u32::from_le_bytes(vectors.data().unwrap()[..4].try_into().unwrap());
        assert!(first_stack_pointer <= board.address("__sdata"));
        assert_eq!(board.address("_stack_end"), 0x2000_0000, "nothing is mapped below it");
        let dungeon =
            elf.symbols().find(|symbol| symbol.name().unwrap().contains("DUNGEON")).unwrap();
        assert_eq!(dungeon.section_index(), elf.section_by_name(".bss").map(|bss| bss.index()));
    }
}

#[test]
fn no_allocator_is_linked() {
    for board in &*BOARDS {
        let elf = board.elf();
        let names: Vec<_> = elf.symbols().map(|symbol| symbol.name().unwrap()).collect();
        assert!(names.contains(&"main"), "the image has its symbols");
        assert_eq!(names.iter().find(|name| name.contains("alloc")), None);
    }
}

#[test]
fn instructions() {
    for board in &*BOARDS {
        let (mut qemu, budget) = (Qemu::boot(board), budget(board));
        let mut count = |map: &Map| {
            // Without the last blank line, so that no interrupt falls into the search.
            let answer = qemu.ask(map.text().strip_suffix('\n').unwrap());
            assert_eq!(answer, oracle::outcome(map).to_string());
            let log = qemu.log();
            let stamp =
                |words| log.iter().find(|(_, message)| message.starts_with(words)).unwrap().0;
            let ticks = (stamp("search ends") as u32).wrapping_sub(stamp("search begins") as u32);
            u64::from(ticks) * budget.instructions_per_tick / 1000
        };
        for (kind, most) in Kind::all().zip(budget.instructions) {
            let map = kind.make(cube(30), &mut SeededRng::new(1));
            // The search runs from the exit, so it matters which end is which.
            let (start, exit) = (map.find(Cell::Start).unwrap(), map.find(Cell::Exit).unwrap());
            let thousands = count(&map).max(count(&map.with_ends(exit, start)));
            println!("{}: {thousands} thousand instructions for {kind}", board.name);
            // Far too few would mean that the timer is not what it is taken for.
            assert!((most / 2..=most).contains(&thousands), "the budget is {most}");
        }
    }
}
