//! The planner in a robot whose sensors err, one reading at a time or in bursts.

use dungeon_host::generate::SeededRng;
use dungeon_tests::micromouse::Maze;
use dungeon_tests::planner::{Action, Heading, Move, Place, Side, Turn, Walls};

use super::driver::{Mouse, contests};

fn corridor() -> Maze {
    Maze::scattered(1, 9, 0.0, &mut SeededRng::new(1))
}

/// Gives the readings of the front sensor, with `#` for a wall and `.` for none. Gives back what
/// the map has after each, in the same form.
fn see_in_front(mouse: &mut Mouse, readings: &str) -> String {
    let Place { square, heading } = mouse.planner.place();
    let see = |reading| {
        mouse.planner.see(Walls { left: true, front: reading == '#', right: true });
        if mouse.planner.side(square, heading) == Side::Wall { '#' } else { '.' }
    };
    readings.chars().map(see).collect()
}

#[test]
fn the_first_reading_fills_a_side_and_a_lead_of_two_changes_it() {
    let corridor = corridor();
    for (readings, map) in [
        (".#.###.", ".....##"),
        ("#...#.#", "###...."),
        ("....###.", "........"),
        ("..####....", ".....####."),
    ] {
        assert_eq!(see_in_front(&mut Mouse::new(&corridor), readings), map, "{readings}");
    }
}

#[test]
fn each_side_has_its_own_vote() {
    let hall = Maze::scattered(5, 5, 0.0, &mut SeededRng::new(1));
    let mut mouse = Mouse::new(&hall);
    mouse.drive(Move { turn: Turn::None, squares: 1 });
    for (front, right) in [(false, false), (true, true), (true, false), (true, true)] {
        mouse.planner.see(Walls { left: true, front, right });
    }
    let side = |heading| mouse.planner.side(mouse.robot.square, heading);
    assert_eq!([Heading::North, Heading::East].map(side), [Side::Wall, Side::Open]);
}

#[test]
fn a_long_stop_gives_a_lead_of_at_most_127() {
    let corridor = corridor();
    let mut mouse = Mouse::new(&corridor);
    see_in_front(&mut mouse, &"#".repeat(1_000));
    assert_eq!(see_in_front(&mut mouse, &".".repeat(129)), "#".repeat(128) + ".");
}

#[test]
fn a_move_a_crash_and_a_change_by_the_caller_each_begin_a_new_vote() {
    let corridor = corridor();
    let mut mouse = Mouse::new(&corridor);
    see_in_front(&mut mouse, ".....");
    mouse.drive(Move { turn: Turn::None, squares: 0 });
    assert_eq!(see_in_front(&mut mouse, "#####"), ".####");
    mouse.crash();
    assert_eq!(see_in_front(&mut mouse, "....."), "#....");
    mouse.planner.set_side(mouse.robot.square, Heading::North, Side::Wall).unwrap();
    assert_eq!(see_in_front(&mut mouse, "#..."), "###.");
}

#[test]
fn a_call_that_changes_no_side_keeps_the_vote() {
    let corridor = corridor();
    // The first side is open already, and the second is an outer wall.
    for heading in [Heading::North, Heading::South] {
        let mut mouse = Mouse::new(&corridor);
        see_in_front(&mut mouse, ".....");
        mouse.planner.set_side(mouse.robot.square, heading, Side::Open).unwrap();
        assert_eq!(see_in_front(&mut mouse, "###"), "...", "{heading:?}");
    }
}

#[test]
fn in_the_fast_run_readings_change_a_seen_side_only_at_home() {
    let corridor = corridor();
    let mut mouse = Mouse::new(&corridor);
    mouse.proved_route();
    assert_eq!(see_in_front(&mut mouse, "##...."), ".####.");
    assert_eq!(mouse.ask(), Action::Drive(Move { turn: Turn::None, squares: 4 }));
    mouse.drive(Move { turn: Turn::None, squares: 1 });
    let rest_of_the_run = mouse.ask();
    assert_eq!(see_in_front(&mut mouse, "#####"), ".....");
    assert_eq!(mouse.planner.step(), rest_of_the_run, "it needs no new search");
    mouse.planner.set_side(mouse.robot.square, Heading::North, Side::Unseen).unwrap();
    assert_eq!(see_in_front(&mut mouse, "#"), "#");
}

/// How a contest has gone.
#[derive(Default)]
struct Contest {
    /// The squares of the last run, or `None` if the mouse has found no way in two tries.
    last_run: Option<usize>,
    has_crashed: bool,
    /// The most ticks between two moves.
    longest_wait: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Reads {
    AfterEachMove,
    InEachTick,
}

/// After a crash, the robot does what the manual says.
fn contest(maze: &Maze, reads: Reads, mut is_wrong: impl FnMut(usize) -> bool) -> Contest {
    let mut mouse = Mouse::new(maze);
    let mut contest = Contest::default();
    let mut has_tried_again = false;
    let mut last_move = 0;
    for tick in 0..1_000_000 {
        let action = mouse.planner.step();
        match action {
            Action::Think | Action::Look => {}
            Action::Drive(next_move) => {
                contest.longest_wait = contest.longest_wait.max(tick - last_move);
                last_move = tick;
                contest.has_crashed |= mouse.drive_or_crash(next_move);
            }
            Action::Finished => return Contest { last_run: mouse.robot.last_run(), ..contest },
            Action::NoWay if has_tried_again => return contest,
            Action::NoWay => {
                has_tried_again = true;
                mouse.take_walls_back();
            }
        }
        if reads == Reads::InEachTick || action != Action::Think {
            mouse.planner.see(mouse.read(&mut is_wrong));
        }
    }
    panic!("it never ends");
}

/// Makes one reading in a hundred wrong, in bursts of `length` readings of one sensor.
fn bursts(length: usize, rng: &mut SeededRng) -> impl FnMut(usize) -> bool {
    let mut still_wrong = [0; 3];
    move |sensor| {
        if still_wrong[sensor] == 0 && rng.chance(0.01 / length as f64) {
            still_wrong[sensor] = length;
        }
        let is_wrong = still_wrong[sensor] > 0;
        still_wrong[sensor] -= usize::from(is_wrong);
        is_wrong
    }
}

/// With perfect sensors, no wait in these mazes is half as long.
const LONGEST_WAIT: usize = 600;

/// docs/micromouse.md has the figures that this prints.
#[test]
fn with_one_reading_in_a_hundred_wrong_most_contests_end_with_a_shortest_run() {
    let rng = &mut SeededRng::new(1);
    let mazes = contests(50, rng);
    for (reads, burst, least_shortest, most_no_way) in [
        (Reads::AfterEachMove, 1, 260, 32),
        (Reads::InEachTick, 1, 380, 4),
        (Reads::InEachTick, 3, 380, 4),
    ] {
        let (mut shortest, mut no_way, mut crashed, mut longest_wait) = (0, 0, 0, 0);
        for maze in mazes.iter().cycle().take(400) {
            let contest = contest(maze, reads, bursts(burst, rng));
            shortest += usize::from(contest.last_run == maze.fewest_squares());
            no_way += usize::from(contest.last_run.is_none());
            crashed += usize::from(contest.has_crashed);
            longest_wait = longest_wait.max(contest.longest_wait);
        }
        println!(
            "{reads:?}, bursts of {burst}: of 400, {shortest} are shortest, {no_way} have no way \
             and {crashed} have a crash; the longest wait is {longest_wait}"
        );
        assert!(shortest >= least_shortest && no_way <= most_no_way);
        assert!(longest_wait <= LONGEST_WAIT);
    }
}

#[test]
fn a_sensor_that_is_wrong_for_two_ticks_in_each_hundred_never_makes_it_wait_long() {
    for maze in contests(30, &mut SeededRng::new(1)) {
        for bad_sensor in 0..3 {
            let mut ticks = 0;
            let is_wrong = |sensor| {
                ticks += usize::from(sensor == 0);
                sensor == bad_sensor && ticks % 100 >= 98
            };
            let wait = contest(&maze, Reads::InEachTick, is_wrong).longest_wait;
            assert!(wait <= LONGEST_WAIT, "{wait}");
        }
    }
}
