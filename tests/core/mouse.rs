//! The example `mouse`, with a stand-in for the simulator mms.

use std::collections::HashSet;
use std::io::{BufRead as _, BufReader, Write as _};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use dungeon_core::Direction::{self, East, North, South, West};
use dungeon_core::{Cell, Position, Size};
use dungeon_host::dungeon::map::{Map, positions};
use dungeon_host::generate::SeededRng;
use dungeon_tests::oracle::distances_from;
use dungeon_tests::program::{build, run};

static MOUSE: LazyLock<PathBuf> = LazyLock::new(|| build("--package dungeon-core --example mouse"));

const SIDES: [Direction; 4] = [North, East, South, West];

/// A cell for each square, wall and post. Each wall is there with this `chance`.
fn maze(width: usize, height: usize, chance: f64, rng: &mut SeededRng) -> Map {
    Map::from_fn(Size::new(1, 2 * height - 1, 2 * width - 1), |at| {
        match at.row % 2 + at.column % 2 {
            0 => Cell::Open,
            1 if !rng.chance(chance) => Cell::Open,
            _ => Cell::Rock,
        }
    })
}

/// Plays the part of mms, and says whether the maze has a way to the goal.
fn drive(maze: &Map) -> bool {
    let Size { rows, columns, .. } = maze.size();
    let is_middle = |at: usize, cells: usize| at.is_multiple_of(2) && at.abs_diff(cells / 2) <= 1;
    let is_goal = |at: &Position| is_middle(at.row, rows) && is_middle(at.column, columns);
    let (home, goal) = (Position::new(0, rows - 1, 0), positions(maze.size()).filter(is_goal));
    let fewest = distances_from(maze, &goal.collect::<Vec<_>>()).get(&home).map(|cells| cells / 2);
    let passage = |at: Position, side| {
        at.step(side).filter(|&to| maze.size().contains(to) && maze[to] == Cell::Open)
    };

    let mut mouse = Command::new(&*MOUSE);
    let mut mouse =
        mouse.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut replies, commands) = (mouse.stdin.take().unwrap(), mouse.stdout.take().unwrap());
    let (mut at, mut heading, mut since_home, mut travelled) = (home, 0, 0, 0);
    let (mut seen, mut drawn) = (HashSet::new(), HashSet::new());
    for command in BufReader::new(commands).lines().map(Result::unwrap) {
        let turns =
            |word: &str| ["Front", "Right", "Back", "Left"].iter().position(|&side| word == side);
        let side = |word| (heading + turns(word).expect(&command)) % 4;
        let reply = match &*command {
            "mazeWidth" => (columns / 2 + 1).to_string(),
            "mazeHeight" => (rows / 2 + 1).to_string(),
            "moveForward" => {
                at = passage(at, SIDES[heading])
                    .and_then(|to| to.step(SIDES[heading]))
                    .expect("a crash");
                (since_home, travelled) =
                    (if at == home { 0 } else { since_home + 1 }, travelled + 1);
                assert!(travelled < 4 * rows * columns, "the mouse never ends");
                "ack".to_owned()
            }
            _ if command.starts_with("turn") => {
                heading = side(&command[4..]);
                "ack".to_owned()
            }
            _ if command.starts_with("wall") => {
                let side = side(&command[4..]);
                let (x, y, letter) = (at.column / 2, (rows - at.row) / 2, &"nesw"[side..=side]);
                let is_wall = passage(at, SIDES[side]).is_none();
                seen.extend(is_wall.then(|| format!("setWall {x} {y} {letter}")));
                is_wall.to_string()
            }
            _ => {
                drawn.extend((!command.starts_with("setColor ")).then_some(command));
                continue;
            }
        };
        replies.write_all((reply + "\n").as_bytes()).unwrap();
    }
    assert_eq!(drawn, seen);
    assert_eq!(mouse.wait().unwrap().code(), Some(i32::from(fewest.is_none())));
    assert!(fewest.is_none() || is_goal(&at) && Some(since_home) == fewest, "{}", maze.text());
    fewest.is_some()
}

#[test]
fn its_last_run_is_a_shortest_one_or_it_says_that_there_is_no_way() {
    let rng = &mut SeededRng::new(1);
    let small = (1..=6).flat_map(|width| (1..=6).map(move |height| (width, height)));
    let sizes: Vec<_> = small.chain([(16, 16); 24]).chain([(32, 32), (31, 32), (32, 9)]).collect();
    let has_way =
        |&&(width, height): &&_| drive(&maze(width, height, 0.25 + 0.2 * rng.fraction(), rng));
    let ways = sizes.iter().filter(has_way).count();
    assert!((25..sizes.len() - 10).contains(&ways), "both kinds of maze are common: {ways}");
    assert!(drive(&maze(32, 32, 0.0, rng)));
}

#[test]
fn it_stops_at_a_maze_that_is_too_large_and_at_a_reply_that_it_does_not_expect() {
    let with = |replies| run(&mut Command::new(&*MOUSE), replies);
    with("33\n16\n").failure(2, "1 to 32 squares");
    with("3\n3\nfalse\ntrue\ntrue\ncrash\n").failure(2, "\"crash\" to moveForward");
    with("3\n3\n").failure(2, "mms has stopped");
}
