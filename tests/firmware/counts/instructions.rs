//! The core's instructions on a Cortex-M0. `--nocapture` prints the figures of docs/library.md.

use dungeon_core::{Cell, Size};
use dungeon_host::dungeon::map::{Map, batch_text, cube, from_sides};
use dungeon_host::generate::{Kind, SeededRng, random};
use dungeon_tests::cases::every_kind;
use dungeon_tests::oracle;
use dungeon_tests::port::{READY, arrivals, replies};

use crate::programs::{build, emulate, number, numbers};

const MOST_FOR_A_CALL: u32 = 2_000;
const MOST_FOR_AN_ERROR_LINE: u32 = 4_500;
const MOST_FOR_A_BYTE_PARSED: u32 = 45;
const MOST_FOR_A_BYTE_RECEIVED: u32 = 60;
const MOST_FOR_A_MINUTE_OF_DISTANCE: u32 = 500;
const MOST_FOR_RESET: u32 = 20_000;

#[test]
fn the_search_stays_near_a_plain_one_and_parsing_within_its_budget() {
    type Maker = fn(&mut SeededRng) -> Map;
    // Each has the most times that `solve` may take the plain search's instructions: a tenth
    // above what is measured.
    let workloads: [(&str, Maker, f64); 5] = [
        ("open", |rng| Kind::Open.make(cube(30), rng), 1.51),
        ("30% rock", |rng| random(cube(30), 0.3, rng), 1.31),
        ("60% rock", |rng| random(cube(30), 0.6, rng), 1.9),
        ("maze", |rng| Kind::Maze.make(cube(30), rng), 2.83),
        ("snake", |rng| Kind::Snake.make(cube(30), rng), 2.98),
    ];
    let (program, rng) = (build("race", ""), &mut SeededRng::new(1));
    for (name, make, most_times) in workloads {
        let maps = [(); 6].map(|()| make(rng));
        let (text, mut sums) = (batch_text(&maps), [0; 3]);
        let numbers = numbers(&emulate(&program, &text));
        let (cases, &[reset, _ram]) = numbers.as_chunks() else { panic!("{numbers:?}") };
        assert_eq!(cases.len(), maps.len());
        for (map, &[ours, solving, theirs, plain, parsing]) in maps.iter().zip(cases) {
            assert_eq!([ours, theirs], [oracle::outcome(map).minutes().unwrap_or(0); 2]);
            sums = [sums[0] + solving, sums[1] + plain, sums[2] + parsing];
        }
        let [solving, plain, _] = sums.map(|sum| sum / 6_000);
        let (times, per_byte) =
            (f64::from(solving) / f64::from(plain), sums[2] / text.len() as u32);
        println!("{name}: solve {solving} and plain {plain} thousand, {times:.1} times");
        println!("{name}: {per_byte} for each byte of push, and {reset} for reset");
        assert!(times <= most_times && reset <= MOST_FOR_RESET);
        assert!((10..=MOST_FOR_A_BYTE_PARSED).contains(&per_byte));
    }
}

#[test]
fn the_protocol_takes_little_for_each_byte_and_each_call() {
    let program = build("calls", "");
    let count = |text: &[u8]| {
        let lines = emulate(&program, text);
        let (answers, counts) = lines.split_at(lines.len() - 4);
        assert!(answers[0] == READY && answers[1..] == replies(&arrivals(text), 64));
        let [receiving, longest, error, _ram] = numbers(counts)[..] else { unreachable!() };
        println!("the longest call takes {longest}, or {error} with an error line");
        assert!((1_000..=MOST_FOR_A_CALL).contains(&longest));
        (receiving / text.len() as u32, error)
    };
    let rng = &mut SeededRng::new(1);
    let with_route = |map: &Map| map.text() + "\x12";
    for map in every_kind(cube(30), rng) {
        let (per_byte, _) = count(with_route(&map).as_bytes());
        println!("{per_byte} for each byte of receive");
        assert!((10..=MOST_FOR_A_BYTE_RECEIVED).contains(&per_byte));
    }

    // No input but an error may make a call long: not narrow rows, titles, blanks or a restart.
    let sizes = [[30, 30, 1], [30, 1, 30], [29, 2, 2], [1, 1, 30]].map(from_sides);
    let narrow: String =
        sizes.iter().flat_map(|&size| every_kind(size, rng)).map(|map| with_route(&map)).collect();
    let (title, blanks) = ("#.".repeat(99) + " 输入", " \t".repeat(99));
    let spaced = narrow.replace('#', " # ").replace('\n', "\r\n");
    let odd = format!("{title}\n{blanks}{narrow}0 0 0\n{title}\n\x03{spaced}1 1 2\nSE");
    assert_eq!(count(odd.as_bytes()).1, 0);

    let far = "\n".repeat(10_000);
    let swapped = format!("30 29 1\n{}", (".\n".repeat(30) + "\n").repeat(29));
    let long_row = ".".repeat(99);
    let errors = format!("{far}{swapped}1 1 3\nS🧱\n-999999999 1 1\n1 1 2\n{long_row}\n1 1 2\nS");
    let (_, error) = count(&[errors.as_bytes(), b"\xe2\n1 1 2\nS"].concat());
    assert!((MOST_FOR_A_CALL..=MOST_FOR_AN_ERROR_LINE).contains(&error));
}

#[test]
fn no_call_of_a_stepped_search_exceeds_its_budget() {
    let (rng, program) = (&mut SeededRng::new(1), build("steps", ""));
    for (choice, size) in
        [cube(30), Size::new(1, 31, 31), Size::new(1, 63, 63), Size::new(1, 16, 16)]
            .into_iter()
            .enumerate()
    {
        let mut maps = every_kind(size, rng);
        for map in maps.clone() {
            let (start, exit) = (map.find(Cell::Start).unwrap(), map.find(Cell::Exit).unwrap());
            maps.push(map.with_ends(exit, start));
        }
        maps.extend([0.0, 0.05, 0.15, 0.45, 0.6, 0.68].map(|rock| random(size, rock, rng)));
        let mut longest = 0;
        let mut for_a_minute = 0;
        for maps in maps.chunks(6) {
            let numbers = numbers(&emulate(&program, format!("{choice}{}", batch_text(maps))));
            assert!((2_000..2_030).contains(&numbers[0]), "the counter is wrong: {}", numbers[0]);
            assert_eq!(numbers.len(), 2 + 3 * maps.len());
            for (map, &[minutes, distance, call]) in maps.iter().zip(numbers[1..].as_chunks().0) {
                assert_eq!(minutes, oracle::outcome(map).minutes().unwrap_or(0));
                longest = longest.max(call);
                // The call itself, and its look for a move at the exit, are like three more minutes.
                for_a_minute = for_a_minute.max(distance / (minutes + 3));
            }
        }
        println!("{size}: {longest} instructions in the longest call");
        println!("{size}: {for_a_minute} for each minute of distance_from");
        assert!(longest <= MOST_FOR_A_CALL && for_a_minute <= MOST_FOR_A_MINUTE_OF_DISTANCE);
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
    assert!(turns > 1_000 && longest_wait < 2 * MOST_FOR_A_CALL + 500);
}
