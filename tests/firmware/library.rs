//! What the core costs in other people's firmware, measured with `tests/cortex-m0` under QEMU.
//! `--nocapture` prints the measurements.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use dungeon_boards::image::flash_contents;
use dungeon_cli::dungeon::map::{batch_text, cube};
use dungeon_cli::generate::{Kind, SeededRng, random};
use dungeon_core::Cell;
use dungeon_tests::cases::every_kind;
use dungeon_tests::oracle;
use dungeon_tests::port::READY;
use dungeon_tests::program::{cargo, project, run};

const MOST_INSTRUCTIONS_PER_CALL: u32 = 2_000;

fn build(program: &str, features: &str) -> PathBuf {
    let (target, folder) = ("thumbv6m-none-eabi", format!("target/with-{features}"));
    let mut build = cargo("tests/cortex-m0");
    build.args(["build", "--release", "--locked", "--bin", program, "--features", features]);
    run(build.args(["--target", target, "--target-dir", &folder]), "").success();
    project(&format!("tests/cortex-m0/{folder}/{target}/release/{program}"))
}

/// The lines that the program prints.
fn emulate(program: &PathBuf, input: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let length = (input.len() as u32).to_le_bytes();
    fs::write(folder.path().join("input"), [&length, input.as_bytes()].concat()).unwrap();
    let mut qemu = Command::new("qemu-system-arm");
    qemu.args("-machine microbit -display none -monitor none -serial null -semihosting".split(' '));
    qemu.args("-icount shift=6 -device loader,file=input,addr=0x10000,force-raw=on".split(' '));
    let ran = run(qemu.arg("-kernel").arg(program).current_dir(&folder), "");
    assert_eq!(ran.code, Some(0), "{ran:?}");
    ran.stderr.lines().map(str::to_owned).collect()
}

fn number(line: &str) -> u32 {
    u32::from_str_radix(line, 16).unwrap()
}

#[test]
fn no_call_of_a_stepped_search_exceeds_its_budget() {
    let (rng, program) = (&mut SeededRng::new(1), build("steps", ""));
    let mut maps = every_kind(cube(30), rng);
    for map in maps.clone() {
        let (start, exit) = (map.find(Cell::Start).unwrap(), map.find(Cell::Exit).unwrap());
        maps.push(map.with_ends(exit, start));
    }
    maps.extend([0.0, 0.05, 0.15, 0.45, 0.6, 0.68].map(|rock| random(cube(30), rock, rng)));
    for maps in maps.chunks(6) {
        let numbers: Vec<u32> =
            emulate(&program, &batch_text(maps)).iter().map(|n| number(n)).collect();
        assert!((2_000..2_030).contains(&numbers[0]), "the counter is wrong: {}", numbers[0]);
        assert_eq!(numbers.len(), 2 + 2 * maps.len());
        for (map, pair) in maps.iter().zip(numbers[1..].chunks(2)) {
            println!("{} instructions in the longest call", pair[1]);
            assert_eq!(pair[0], oracle::outcome(map).minutes().unwrap_or(0));
            assert!(pair[1] <= MOST_INSTRUCTIONS_PER_CALL, "{}", pair[1]);
        }
    }
}

#[test]
fn another_task_of_embassy_keeps_running_during_a_full_search() {
    let text = Kind::Open.make(cube(30), &mut SeededRng::new(1)).text();
    // The last byte ends the last row, so the counts begin with the search.
    let lines = emulate(&build("embassy", ""), text.strip_suffix('\n').unwrap());
    assert_eq!(lines[..2], [READY, "Escaped in 87 minute(s)."]);
    let (turns, longest_wait) = (number(&lines[2]), number(&lines[3]));
    println!("the other task ran {turns} times, and waited at most {longest_wait} instructions");
    // The executor changes its order each round, so two steps can come together.
    assert!(turns > 1_000 && longest_wait < 2 * MOST_INSTRUCTIONS_PER_CALL + 500);
}

#[test]
fn the_manual_gives_the_true_flash_and_ram() {
    let manual = fs::read_to_string(project("docs/library.md")).unwrap();
    let mut wrong = Vec::new();
    for way in ["cells", "text", "port"] {
        let measured = ["", "small"].map(|features| {
            let program = build(way, features);
            let lines = emulate(&program, "1 2 3\nS#E\n...\n\x121 1 1\n?\n");
            let answer = if way == "port" { "Escaped in 4 minute(s)." } else { "00000004" };
            assert!(lines.iter().any(|line| line == answer), "{lines:?}");
            [
                flash_contents(&fs::read(program).unwrap()).unwrap().1.len() as u32,
                number(lines.last().unwrap()),
            ]
        });
        println!("{way}: {measured:?}");
        let row = manual.lines().find(|line| line.starts_with(&format!("| {way} |"))).unwrap();
        let stated =
            row.split('|').filter_map(|cell| cell.trim().replace(',', "").parse::<u32>().ok());
        let stated: Vec<u32> = stated.collect();
        assert_eq!(stated.len(), 4);
        let pairs = stated.into_iter().zip(measured.concat());
        wrong.extend(pairs.filter(|&(stated, measured)| stated.abs_diff(measured) > stated / 10));
    }
    assert_eq!(wrong, [], "stated and measured");
}
