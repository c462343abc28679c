//! `cargo bench -p dungeon-tests`: the figures of docs/performance.md.
//!
//! The runners take turns, so that noise hits them alike, and every output is compared.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write as _};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use dungeon_cli::dungeon::map::{Map, TERMINATOR, batch_text, cube, volume};
use dungeon_cli::dungeon::solve::AnyDungeon;
use dungeon_cli::dungeon::storage::{LargeDungeon, new_large};
use dungeon_cli::generate::{Kind, SeededRng, any_size, random};
use dungeon_core::{Dungeon, Outcome, Parser, Storage};
use dungeon_tests::program::{binary, compile, project};
use dungeon_tests::properties::steps;
use pathfinding::prelude::bfs;

const RUNS: usize = 9;

type Maker = fn(&mut SeededRng) -> Map;

/// Each workload's name, its number of cases, which are all newly made, and their maker.
const WORKLOADS: [(&str, usize, Maker); 7] = [
    ("open", 2_000, |rng| Kind::Open.make(cube(30), rng)),
    ("rock30", 2_000, |rng| random(cube(30), 0.3, rng)),
    ("rock60", 2_000, |rng| random(cube(30), 0.6, rng)),
    ("maze", 2_000, |rng| Kind::Maze.make(cube(30), rng)),
    ("snake", 2_000, |rng| Kind::Snake.make(cube(30), rng)),
    ("mixed", 12_000, mixed),
    ("tiny", 400_000, |rng| random(any_size(5, rng), 0.3, rng)),
];

fn mixed(rng: &mut SeededRng) -> Map {
    random(any_size(30, rng), 0.6 * rng.fraction(), rng)
}

fn main() -> io::Result<()> {
    if std::env::args().any(|argument| argument == "--be-pathfinding") {
        return solve_with_pathfinding();
    }
    let folder = tempfile::tempdir()?;
    race(folder.path())?;
    growth_with_the_input(folder.path())?;
    growth_with_the_side();
    Ok(())
}

fn race(folder: &Path) -> io::Result<()> {
    let (input, tuned) = (folder.join("input"), folder.join("tuned"));
    compile(&project("tests/benches/tuned.c"), &tuned, &["-O3", "-march=native"]);
    println!(
        "| workload | `dungeon` | `tuned.c` | `pathfinding` | `wc -l` | `tuned.c` ÷ `dungeon` |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for (name, count, make) in WORKLOADS {
        write_cases(&input, count, make)?;
        let outputs = ["ours", "tuned.out", "library", "lines"].map(|name| folder.join(name));
        let [ours, baseline, floor] = medians([
            &mut || time(&mut Command::new(binary()), &input, &outputs[0]),
            &mut || time(&mut Command::new(&tuned), &input, &outputs[1]),
            &mut || time(Command::new("wc").arg("-l"), &input, &outputs[3]),
        ]);
        // Once only: it takes seconds.
        let mut library = Command::new(std::env::current_exe()?);
        let library = time(library.arg("--be-pathfinding"), &input, &outputs[2]);
        for other in &outputs[1..3] {
            assert!(fs::read(other)? == fs::read(&outputs[0])?, "{name}: the answers differ");
        }
        let ratio = baseline / ours;
        println!("| {name} | {ours:.0} | {baseline:.0} | {library:.0} | {floor:.0} | {ratio:.2} |");
    }
    Ok(())
}

fn growth_with_the_input(folder: &Path) -> io::Result<()> {
    let [small, large, output] = ["small", "large", "output"].map(|name| folder.join(name));
    write_cases(&small, 6_000, mixed)?;
    write_cases(&large, 60_000, mixed)?;
    let solve = |input| time(&mut Command::new(binary()), input, &output);
    let [small, large] = medians([&mut || solve(&small), &mut || solve(&large)]);
    println!(
        "\nTen times the input: {small:.0} ms, then {large:.0} ms, {:.1} times as long",
        large / small
    );
    Ok(())
}

/// The queue engine alone, with the parser, in this process.
fn growth_with_the_side() {
    fn timer<S: Storage + AnyDungeon>(
        kind: Kind,
        side: usize,
        mut storage: Box<S>,
    ) -> impl FnMut() -> f64 {
        let (rng, count) = (&mut SeededRng::new(1), 20_000_000 / volume(cube(side)));
        let text = batch_text(&(0..count).map(|_| kind.make(cube(side), rng)).collect::<Vec<_>>());
        move || {
            let (began, parser) = (Instant::now(), Parser::new(LargeDungeon::CAPACITY));
            let steps = steps(text.as_bytes(), usize::MAX, parser, &mut *storage, S::outcome);
            assert_eq!(steps.len(), 2 * count + 2);
            began.elapsed().as_secs_f64() * 1e9 / (count * volume(cube(side))) as f64
        }
    }
    println!("\n| kind | ns a cell at 30 | ns a cell at 100 | ratio |\n|---|--:|--:|--:|");
    for kind in Kind::all() {
        let [small, large] = medians([
            &mut timer(kind, 30, Box::<Dungeon>::default()),
            &mut timer(kind, 100, new_large()),
        ]);
        println!("| {kind} | {small:.2} | {large:.2} | {:.2} |", large / small);
    }
}

fn write_cases(path: &Path, count: usize, make: Maker) -> io::Result<()> {
    let (mut file, rng) = (BufWriter::new(File::create(path)?), &mut SeededRng::new(1));
    (0..count).try_for_each(|_| file.write_all(make(rng).text().as_bytes()))?;
    file.write_all(TERMINATOR.as_bytes())?;
    file.into_inner()?.sync_all()
}

/// Milliseconds for the whole process.
fn time(command: &mut Command, input: &Path, output: &Path) -> f64 {
    command.stdin(File::open(input).unwrap()).stdout(File::create(output).unwrap());
    let began = Instant::now();
    assert!(command.status().unwrap().success());
    began.elapsed().as_secs_f64() * 1e3
}

fn medians<const N: usize>(mut timers: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let rounds: Vec<[f64; N]> = (0..RUNS).map(|_| timers.each_mut().map(|timer| timer())).collect();
    std::array::from_fn(|runner| {
        let mut times: Vec<f64> = rounds.iter().map(|round| round[runner]).collect();
        times.sort_by(f64::total_cmp);
        times[RUNS / 2]
    })
}

/// What a careful user of that library would write: one flat grid, padded with rock.
fn solve_with_pathfinding() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let (mut words, mut out) = (text.split_ascii_whitespace(), BufWriter::new(io::stdout().lock()));
    while let [levels @ (1..), rows, columns] =
        [(); 3].map(|()| words.next().unwrap().parse::<usize>().unwrap())
    {
        let (row_step, level_step) = (columns + 1, (columns + 1) * (rows + 1));
        let mut cells = vec![b'#'; (levels + 2) * level_step];
        for (index, row) in words.by_ref().take(levels * rows).enumerate() {
            let first = (index / rows + 1) * level_step + index % rows * row_step;
            cells[first..][..columns].copy_from_slice(row.as_bytes());
        }
        let moves = |&at: &usize| {
            let steps = [1, row_step, level_step].into_iter();
            steps.flat_map(move |step| [at - step, at + step]).filter(|&to| cells[to] != b'#')
        };
        let start = cells.iter().position(|&cell| cell == b'S').unwrap();
        let route = bfs(&start, moves, |&at| cells[at] == b'E');
        writeln!(
            out,
            "{}",
            route.map_or(Outcome::Trapped, |cells| Outcome::Escaped(cells.len() as u32 - 1))
        )?;
    }
    out.flush()
}
