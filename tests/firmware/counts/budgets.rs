//! What the firmware may take of flash, RAM and time. `--nocapture` prints the measurements.
//!
//! Each budget for flash and instructions is about a tenth above its measurement, so that an
//! ordinary edit does not break it. Those for flash and RAM are in the table of the boards.

use dungeon_boards::image::{Image, flash_contents};
use dungeon_core::Cell;
use dungeon_host::dungeon::map::{Map, cube};
use dungeon_host::generate::{Kind, SeededRng};
use dungeon_tests::oracle;
use dungeon_tests::program::{cargo, project, run};

use super::manual::{is_within_a_tenth, stated};
use crate::rig::{IMAGES, Rig, address, image, microseconds, picos, symbol_with};

/// For a Cortex-M0 and for a Cortex-M4: the instructions in a tick of the log's timer, and thousands of
/// them for one full-size search, in the order of `KINDS`. QEMU clocks the micro:bit's timer as
/// the chip does, and the other one at 1 GHz, before the firmware's prescaler of 16.
const INSTRUCTION_BUDGETS: [(&str, u64, [u64; 6]); 2] = [
    ("microbit", 1000, [2570, 1470, 1410, 1640, 1660, 1340]),
    ("nucleo-f401re", 16, [1840, 1060, 1010, 1190, 1190, 965]),
];
const KINDS: [Kind; 6] =
    [Kind::Open, Kind::Random, Kind::Maze, Kind::Snake, Kind::Trapped, Kind::Frontier];

/// One byte at 115,200 baud, in cycles at 16 MHz.
const CYCLES_PER_BYTE: u64 = 1389;
const MOST_INSTRUCTIONS_MASKED: usize = 300;

/// Input that takes every path that formats or logs, and how its replies begin.
fn every_reply() -> (String, [&'static str; 6]) {
    let case = Kind::Maze.make(cube(8), &mut SeededRng::new(1)).text();
    let text = format!("{case}\x121 1 3\nS\x1b\n-5 1 1\n3 2 1\nS\n.\n.\n\n.\n.\nE\n\x03");
    (text, ["Escaped", "Route", "Error", "Error", "Error", "Ready"])
}

#[test]
fn flash() {
    for image in &*IMAGES {
        let flash = flash_contents(&image.elf).unwrap().1.len();
        println!("{}: {flash} B of flash", image.board.name);
        assert!((4096..=image.board.budget.flash).contains(&flash));
    }
}

#[test]
fn the_manual_gives_the_true_size_of_a_dungeon() {
    let (_, bytes) = symbol_with(image("microbit"), "DUNGEON");
    println!("a dungeon takes {bytes} B");
    assert!(is_within_a_tenth(stated("library", "One `Dungeon`")[0], bytes));
}

/// What `cargo run` flashes without `--release`, for the board that has the least RAM.
fn debug_image() -> Image {
    let board = image("microbit").board;
    let mut build = cargo("firmware-example");
    build.args(["build", "--locked", "--target", board.target, "--features", board.name]);
    run(build.args(["--target-dir", "target/debug-image"]), "").success();
    let built = format!("firmware-example/target/debug-image/{}/debug", board.target);
    let path = project(&built).join("dungeon-firmware");
    Image { board, elf: std::fs::read(&path).unwrap(), elf_path: path, paths: Vec::new() }
}

#[test]
fn ram() {
    for image in IMAGES.iter().chain([&debug_image()]) {
        let mut rig = Rig::boot(image);
        // It is sent many times, so that bytes arrive at the deepest moments too.
        let (text, beginnings) = every_reply();
        rig.send(&text.repeat(20));
        assert!(beginnings.repeat(20).iter().all(|beginning| rig.line().starts_with(beginning)));

        let (bottom, top) = (address(image, "_stack_end"), address(image, "_stack_start"));
        // cortex-m-rt paints the stack at boot.
        let painted = rig.probe().read(bottom, top - bottom).unwrap();
        let unused = painted.iter().take_while(|&&byte| byte == 0xcc).count() as u32;
        let (stack, statics) =
            (top - bottom - unused, address(image, "__sheap") - address(image, "__sdata"));
        println!("{}: {statics} B of statics and {stack} B of stack", image.board.name);
        assert!(statics + stack <= image.board.budget.ram);
        assert!(unused >= stack / 2, "the stack has a margin");
    }
}

#[test]
fn instructions() {
    for (name, instructions_per_tick, budgets) in INSTRUCTION_BUDGETS {
        let mut rig = Rig::boot(image(name));
        let mut count = |map: &Map| {
            // The last blank line is left out, so that no interrupt falls into the search.
            let answer = rig.ask(map.text().strip_suffix('\n').unwrap());
            assert_eq!(answer, oracle::outcome(map).to_string());
            let log = rig.log();
            let stamp = |words| {
                microseconds(log.iter().find(|message| message.text.starts_with(words)).unwrap())
            };
            let ticks = (stamp("search ends") as u32).wrapping_sub(stamp("search begins") as u32);
            u64::from(ticks) * instructions_per_tick / 1000
        };
        for (kind, most) in KINDS.into_iter().zip(budgets) {
            let map = kind.make(cube(30), &mut SeededRng::new(1));
            // The search runs from the exit, so it matters which end is which.
            let (start, exit) = (map.find(Cell::Start).unwrap(), map.find(Cell::Exit).unwrap());
            let thousands = count(&map).max(count(&map.with_ends(exit, start)));
            println!("{name}: {thousands} thousand instructions for {kind}");
            // Far too few would mean that the timer is not what it is taken for.
            assert!((most / 2..=most).contains(&thousands), "the budget is {most}");
        }
    }
}

#[test]
fn a_receive_queue_outlasts_a_search_where_the_ram_allows() {
    // Three cycles for each instruction is more than a Cortex-M4 takes.
    let bytes = 3 * 1000 * INSTRUCTION_BUDGETS[1].2.iter().max().unwrap() / CYCLES_PER_BYTE;
    for image in ["nucleo-f401re", "microbit-v2"].map(image) {
        assert!(u64::from(symbol_with(image, "RECEIVED").1) / 2 > bytes);
    }
}

/// The USART holds one byte. This reads QEMU's trace of every instruction, and counts from each
/// `cpsid` to the end of that critical section. The handler's whole body is one of them.
#[test]
fn the_nucleo_s_receive_interrupt_is_never_held_off_for_long() {
    let (image, folder) = (image("nucleo-f401re"), tempfile::tempdir().unwrap());
    let (mut rig, trace) = (Rig::boot(image), folder.path().join("trace"));
    let logfile = format!("logfile {}", trace.display());
    // QEMU 8.1 renamed the first command to the second.
    for command in ["singlestep on", "one-insn-per-tb on", &logfile, "log exec,nochain"] {
        rig.probe().command(command).unwrap();
    }
    let (text, beginnings) = every_reply();
    rig.send(&text);
    beginnings.iter().for_each(|beginning| assert!(rig.line().starts_with(beginning)));
    rig.probe().command("log none").unwrap();
    assert!(rig.log().iter().any(|message| message.text.starts_with("refused")));

    let (first, flash) = flash_contents(&image.elf).unwrap();
    let (mut total, mut depth, mut masked, mut longest, mut last) = (0, 0_u32, 0, 0, 0);
    for line in std::fs::read_to_string(trace).unwrap().lines().filter(|l| l.starts_with("Trace")) {
        let at = u32::from_str_radix(line.split('/').nth(1).unwrap(), 16).unwrap();
        // QEMU sometimes begins an instruction twice.
        if std::mem::replace(&mut last, at) == at {
            continue;
        }
        // The machine shows its flash at address 0 too.
        match flash[(at & !first) as usize..] {
            [0x72, 0xb6, ..] => depth += 1,
            [0x62, 0xb6, ..] => depth = 0,
            [0x80..=0x8f, 0xf3, 0x10, 0x88, ..] => depth = depth.saturating_sub(1), // msr primask
            _ => {}
        }
        masked = if depth > 0 { masked + 1 } else { 0 };
        (total, longest) = (total + 1, longest.max(masked));
    }
    println!("nucleo-f401re: masked for at most {longest} of {total} instructions");
    assert!(total > 100 * text.len(), "the trace has every instruction");
    assert!((20..=MOST_INSTRUCTIONS_MASKED).contains(&longest));
}

#[test]
fn a_pico_keeps_serving_usb_during_a_search() {
    const CYCLES_PER_MILLISECOND: u32 = 125_000;
    for image in picos() {
        let mut rig = Rig::boot(image);
        let text = Kind::Open.make(cube(30), &mut SeededRng::new(1)).text();
        assert_eq!(rig.ask(&text), "Escaped in 87 minute(s).");
        let pause: u32 = rig.probe().command("longest-pause").unwrap().parse().unwrap();
        println!("{}: at most {pause} cycles between two polls of USB", image.board.name);
        assert!((1_000..CYCLES_PER_MILLISECOND).contains(&pause), "{pause}");
    }
}
