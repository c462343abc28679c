//! A stand-in for the simulator mms.

use std::collections::{HashMap, HashSet};
use std::io::{self, BufRead as _, BufReader, Write as _};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use dungeon_tests::micromouse::{Maze, Robot};
use dungeon_tests::planner::{Heading, Square};
use dungeon_tests::program::build;

pub fn mouse() -> Command {
    static MOUSE: LazyLock<PathBuf> =
        LazyLock::new(|| build("--package dungeon-core --example mouse"));
    Command::new(&*MOUSE)
}

pub struct Simulator<'a> {
    pub robot: Robot<'a>,
    /// Whether the mouse is told the goal.
    pub has_arguments: bool,
    /// Reset is pressed at the end of this move, counted from 1.
    pub reset_at: Option<usize>,
    /// The first reading of this side of this square is a wall.
    pub false_wall: Option<(Square, usize)>,

    pub moves: usize,
    pub messages: Vec<String>,
    pub walls: HashSet<(Square, usize)>,
    pub colours: HashMap<Square, String>,
    pub numbers: HashMap<Square, usize>,
    /// Unlike `walls`, these two keep a wall that is taken back.
    ever_seen: HashSet<(Square, usize)>,
    ever_drawn: HashSet<(Square, usize)>,
    has_asked_for_reset: bool,
    cost: usize,
    cost_before_last_run: usize,
}

impl<'a> Simulator<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        Self {
            robot: Robot::new(maze),
            has_arguments: false,
            reset_at: None,
            false_wall: None,
            moves: 0,
            messages: Vec::new(),
            walls: HashSet::new(),
            colours: HashMap::new(),
            numbers: HashMap::new(),
            ever_seen: HashSet::new(),
            ever_drawn: HashSet::new(),
            has_asked_for_reset: false,
            cost: 0,
            cost_before_last_run: 0,
        }
    }

    /// Runs the mouse. It has to end with a shortest run, or to say that there is no way.
    pub fn play(&mut self) {
        let maze = self.robot.maze;
        let mut mouse = mouse();
        if self.has_arguments {
            mouse.args(maze.goal.iter().map(|Square { x, y }| format!("{x},{y}")));
        }
        mouse.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut mouse = mouse.spawn().unwrap();
        let mut replies = mouse.stdin.take().unwrap();
        for command in BufReader::new(mouse.stdout.take().unwrap()).lines() {
            if let Some(reply) = self.reply(&command.unwrap()) {
                replies.write_all((reply + "\n").as_bytes()).unwrap();
            }
        }
        let messages = io::read_to_string(mouse.stderr.take().unwrap()).unwrap();
        self.messages = messages.lines().map(str::to_owned).collect();

        assert_eq!(self.ever_drawn, self.ever_seen);
        let fewest = maze.fewest_squares();
        assert_eq!(mouse.wait().unwrap().code(), Some(i32::from(fewest.is_none())), "{messages}");
        if fewest.is_some() {
            assert_eq!(self.robot.last_run(), fewest);
            assert!(self.robot.has_run_whole_straights(), "{:?}", self.robot.run);
        }
    }

    /// mms counts the cheapest run, and this counts the last. So mms's score is no higher.
    pub fn score(&self) -> usize {
        self.cost - self.cost_before_last_run + self.cost.div_ceil(10)
    }

    fn reply(&mut self, command: &str) -> Option<String> {
        let words: Vec<&str> = command.split(' ').collect();
        let reply = match words[..] {
            ["mazeWidth"] => self.robot.maze.width.to_string(),
            ["mazeHeight"] => self.robot.maze.height.to_string(),
            ["wallFront"] => self.read_sensor(0).to_string(),
            ["wallRight"] => self.read_sensor(1).to_string(),
            ["wallLeft"] => self.read_sensor(3).to_string(),
            ["wasReset"] => {
                self.has_asked_for_reset = true;
                self.is_reset_pressed().to_string()
            }
            _ if self.carry_out(&words) => "ack".to_owned(),
            _ => {
                self.draw(&words);
                return None;
            }
        };
        Some(reply)
    }

    fn is_reset_pressed(&self) -> bool {
        self.reset_at == Some(self.moves)
    }

    fn read_sensor(&mut self, turns: usize) -> bool {
        let side = (self.robot.square, self.robot.side(turns));
        let is_false_wall = self.false_wall.take_if(|wall| *wall == side).is_some();
        let is_wall = is_false_wall || self.robot.has_wall(turns);
        self.ever_seen.extend(is_wall.then_some(side));
        is_wall
    }

    /// Says whether the command is one that moves the mouse.
    fn carry_out(&mut self, words: &[&str]) -> bool {
        match words {
            ["turnRight"] => self.turn(1),
            ["turnLeft"] => self.turn(3),
            ["moveForward", squares] => self.forward(squares.parse().unwrap()),
            ["ackReset"] => {
                assert!(self.is_reset_pressed());
                self.reset_at = None;
                self.robot.put_at_home();
            }
            _ => return false,
        }
        true
    }

    fn turn(&mut self, turns: usize) {
        self.robot.turn(turns);
        self.cost += 1;
    }

    /// Each move has to lead along the route that is shown, and the goal has to be marked.
    fn forward(&mut self, squares: usize) {
        assert!(squares > 0 && self.has_asked_for_reset && !self.is_reset_pressed());
        self.has_asked_for_reset = false;
        self.moves += 1;
        if self.robot.square == Square::HOME {
            self.cost_before_last_run = self.cost;
        }
        self.cost += squares + 1;
        let distance = self.numbers[&self.robot.square];
        self.robot.forward(squares);
        assert_eq!(self.numbers[&self.robot.square] + squares, distance);
        assert!(self.colours.contains_key(&self.robot.square));
        assert!(self.robot.maze.goal.iter().all(|square| self.colours[square] == "R"));
    }

    fn draw(&mut self, words: &[&str]) {
        let square = |x: &str, y: &str| Square::new(x.parse().unwrap(), y.parse().unwrap());
        let side = |letter| "nesw".find(letter).unwrap();
        match *words {
            ["setWall", x, y, letter] => self.set_wall(square(x, y), side(letter)),
            ["clearWall", x, y, letter] => self.clear_wall(square(x, y), side(letter)),
            ["setColor", x, y, colour] => _ = self.colours.insert(square(x, y), colour.to_owned()),
            ["setText", x, y, text] => _ = self.numbers.insert(square(x, y), text.parse().unwrap()),
            ["clearAllColor"] => self.colours.clear(),
            ["clearAllText"] => self.numbers.clear(),
            _ => panic!("mms does not know {words:?}"),
        }
    }

    fn set_wall(&mut self, square: Square, side: usize) {
        self.walls.insert((square, side));
        self.ever_drawn.insert((square, side));
    }

    /// A wall belongs to the squares on both of its sides.
    fn clear_wall(&mut self, square: Square, side: usize) {
        let beyond = square.towards(Heading::ALL[side], 1);
        self.walls.remove(&(square, side));
        self.walls.remove(&(beyond, (side + 2) % 4));
    }
}
