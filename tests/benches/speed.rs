//! `cargo bench -p dungeon-tests`: the figures of docs/performance.md.
//!
//! The runners take turns, so that noise hits them alike, and every output is compared.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write as _};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use dungeon_core::Outcome;
use dungeon_host::dungeon::map::{Map, TERMINATOR, cube, from_sides};
use dungeon_host::generate::{Kind, SeededRng, any_size, random};
use dungeon_tests::cases::{halls, joined};
use dungeon_tests::program::{compile, project, release_binary};
use pathfinding::prelude::bfs;

const RUNS: usize = 9;

type Maker = fn(&mut SeededRng) -> Map;

/// Each workload's name, its number of cases, which are all newly made, and their maker.
const WORKLOADS: [(&str, usize, Maker); 13] = [
    ("open", 2_000, |rng| Kind::Open.make(cube(30), rng)),
    ("rock30", 2_000, |rng| random(cube(30), 0.3, rng)),
    ("rock60", 2_000, |rng| random(cube(30), 0.6, rng)),
    ("maze", 2_000, |rng| Kind::Maze.make(cube(30), rng)),
    ("snake", 2_000, |rng| Kind::Snake.make(cube(30), rng)),
    ("mixed", 12_000, mixed),
    ("tiny", 400_000, |rng| random(any_size(5, rng), 0.3, rng)),
    ("past30", 1_000, |rng| random(from_sides([(); 3].map(|()| 31 + rng.below(10))), 0.3, rng)),
    ("big-open", 40, |rng| Kind::Open.make(cube(100), rng)),
    ("big-rock30", 40, |rng| random(cube(100), 0.3, rng)),
    ("big-rock60", 40, |rng| random(cube(100), 0.6, rng)),
    ("big-maze", 40, |rng| Kind::Maze.make(cube(100), rng)),
    ("big-snake", 40, |rng| Kind::Snake.make(cube(100), rng)),
];

/// Makes a dungeon of a given side that needs both phases, or is at the border between them.
type Mixture = fn(usize, &mut SeededRng) -> Map;

const MIXTURES: [(&str, Mixture); 7] = [
    ("corridor into hall", |side, rng| joined(Kind::Snake, Kind::Open, side, rng)),
    ("hall into maze", |side, rng| joined(Kind::Open, Kind::Maze, side, rng)),
    ("open with a detour", |side, rng| joined(Kind::Open, Kind::Frontier, side, rng)),
    ("69% rock", |side, rng| random(cube(side), 0.69, rng)),
    ("67% rock", |side, rng| random(cube(side), 0.67, rng)),
    ("small halls", |side, rng| halls(side, 4, rng)),
    ("long", |side, rng| Kind::Long.make(cube(side), rng)),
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
    other_commands(folder.path())?;
    growth_with_the_input(folder.path())
}

fn race(folder: &Path) -> io::Result<()> {
    for baseline in ["tuned", "tuned100"] {
        let source = project(&format!("tests/benches/{baseline}.c"));
        compile(&source, &folder.join(baseline), &["-O3", "-march=native"]);
    }
    let input = folder.join("input");
    println!(
        "| workload | `dungeon` | with `--json` | tuned C | `pathfinding` | `wc -l` | C ÷ `dungeon` |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (name, count, make) in WORKLOADS {
        write_cases(&input, count, make)?;
        let [ours, json, baseline, floor] =
            compare(folder, name.contains("big") || name == "past30")?;
        // It runs only once, because it takes seconds.
        let (mut library, output) =
            (Command::new(std::env::current_exe()?), folder.join("library"));
        let library = time(library.arg("--be-pathfinding"), &input, &output);
        assert!(fs::read(output)? == fs::read(folder.join("ours"))?, "{name}: the answers differ");
        let ratio = baseline / ours;
        println!(
            "| {name} | {ours:.0} | {json:.0} | {baseline:.0} | {library:.0} | {floor:.0} | {ratio:.1} |"
        );
    }
    println!("\n| C ÷ `dungeon` | at 30 a side | at 100 a side |\n|---|--:|--:|");
    for (name, make) in MIXTURES {
        let ratio = |side, count| -> io::Result<f64> {
            write_cases(&input, count, |rng| make(side, rng))?;
            compare(folder, side > 30).map(|[ours, _, baseline, _]| baseline / ours)
        };
        println!("| {name} | {:.1} | {:.1} |", ratio(30, 600)?, ratio(100, 16)?);
    }
    Ok(())
}

/// The times of `dungeon`, `dungeon --json`, the baseline and `wc -l` on the folder's input.
fn compare(folder: &Path, is_large: bool) -> io::Result<[f64; 4]> {
    let [input, ours, theirs, other] =
        ["input", "ours", "theirs", "other"].map(|name| folder.join(name));
    let baseline = folder.join(if is_large { "tuned100" } else { "tuned" });
    let times = medians([
        &mut || time(&mut Command::new(release_binary()), &input, &ours),
        &mut || time(Command::new(release_binary()).arg("--json"), &input, &other),
        &mut || time(&mut Command::new(&baseline), &input, &theirs),
        &mut || time(Command::new("wc").arg("-l"), &input, &other),
    ]);
    assert!(fs::read(ours)? == fs::read(theirs)?, "the answers differ");
    Ok(times)
}

fn other_commands(folder: &Path) -> io::Result<()> {
    let [input, output] = ["input", "output"].map(|name| folder.join(name));
    println!("\n| workload | `--route` | `show` | `validate` |\n|---|--:|--:|--:|");
    for (name, count, make) in
        WORKLOADS.into_iter().filter(|(name, ..)| ["open", "maze"].contains(name))
    {
        write_cases(&input, count, make)?;
        let ours = |word| time(Command::new(release_binary()).arg(word), &input, &output);
        let [route, show, validate] =
            medians([&mut || ours("--route"), &mut || ours("show"), &mut || ours("validate")]);
        println!("| {name} | {route:.0} | {show:.0} | {validate:.0} |");
    }
    Ok(())
}

fn growth_with_the_input(folder: &Path) -> io::Result<()> {
    let [small, large, output] = ["small", "large", "output"].map(|name| folder.join(name));
    write_cases(&small, 6_000, mixed)?;
    write_cases(&large, 60_000, mixed)?;
    let solve = |input| time(&mut Command::new(release_binary()), input, &output);
    let [small, large] = medians([&mut || solve(&small), &mut || solve(&large)]);
    println!(
        "\nTen times the input: {small:.0} ms, then {large:.0} ms, {:.1} times as long",
        large / small
    );
    Ok(())
}

fn write_cases(path: &Path, count: usize, make: impl Fn(&mut SeededRng) -> Map) -> io::Result<()> {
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
