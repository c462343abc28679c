//! A control loop that joins a planner and a robot.

use dungeon_core::Word;
use dungeon_host::generate::SeededRng;
use dungeon_tests::micromouse::{Maze, Robot};
use dungeon_tests::planner::{
    Action, Heading, Move, Phase, Place, Planner, Planner32, Side, Walls,
};

pub fn contests(count: usize, rng: &mut SeededRng) -> Vec<Maze> {
    (0..count).map(|_| Maze::like_a_contest(16, rng)).collect()
}

pub struct Mouse<'a, P = Planner32> {
    pub planner: P,
    pub robot: Robot<'a>,
    /// The phase of each move.
    pub phases: Vec<Phase>,
}

impl<'a> Mouse<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        Self::with(Planner32::new(), maze)
    }
}

impl<'a, W: Word, const CELLS: usize, const SLOTS: usize> Mouse<'a, Planner<W, CELLS, SLOTS>> {
    pub fn with(mut planner: Planner<W, CELLS, SLOTS>, maze: &'a Maze) -> Self {
        planner.start(maze.width, maze.height, &maze.goal).unwrap();
        Self { planner, robot: Robot::new(maze), phases: Vec::new() }
    }

    /// `is_wrong` is asked for each sensor: 0 is the left one, 1 the front and 2 the right.
    pub fn read(&self, mut is_wrong: impl FnMut(usize) -> bool) -> Walls {
        let sense = |(sensor, turns)| self.robot.has_wall(turns) != is_wrong(sensor);
        let [left, front, right] = [(0, 3), (1, 0), (2, 1)].map(sense);
        Walls { left, front, right }
    }

    /// The next action that is neither `Think` nor `Look`. It is not carried out.
    pub fn ask(&mut self) -> Action {
        loop {
            match self.planner.step() {
                Action::Think => {}
                Action::Look => _ = self.tick(),
                action => return action,
            }
        }
    }

    /// Makes one step, and does what it says.
    pub fn tick(&mut self) -> Action {
        let action = self.planner.step();
        if action != Action::Think {
            assert_eq!(self.planner.step(), action, "the answer stays the same");
        }
        match action {
            Action::Look => self.planner.see(self.read(|_| false)),
            Action::Drive(next_move) => self.drive(next_move),
            Action::Think | Action::Finished | Action::NoWay => {}
        }
        action
    }

    pub fn drive(&mut self, made: Move) {
        self.phases.push(self.planner.phase());
        self.robot.turn(made.turn as usize);
        self.robot.forward(made.squares.into());
        self.planner.moved(made).unwrap();
        let heading = Heading::ALL[self.robot.heading];
        assert_eq!(self.planner.place(), Place { square: self.robot.square, heading });
    }

    /// Says whether the move has hit a wall. The planner is then told of that wall and of the crash.
    pub fn drive_or_crash(&mut self, next_move: Move) -> bool {
        let Place { square, heading } = self.planner.place();
        let heading = heading.turned(next_move.turn);
        let mut way = (0..next_move.squares).map(|count| square.towards(heading, count));
        let before_wall = way.find(|&at| self.robot.maze.has_wall(at, heading as usize));
        match before_wall {
            Some(square) => {
                self.planner.set_side(square, heading, Side::Wall).unwrap();
                self.crash();
            }
            None => self.drive(next_move),
        }
        before_wall.is_some()
    }

    pub fn take_walls_back(&mut self) {
        for square in self.robot.maze.squares() {
            for heading in Heading::ALL {
                if self.planner.side(square, heading) == Side::Wall {
                    self.planner.set_side(square, heading, Side::Unseen).unwrap();
                }
            }
        }
    }

    /// Gives the squares of the last run, or `None` if there is no way.
    pub fn finish(&mut self) -> Option<usize> {
        for _ in 0..1_000_000 {
            match self.tick() {
                Action::Finished => return Some(self.robot.last_run().unwrap()),
                Action::NoWay => return None,
                _ => {}
            }
        }
        panic!("it thinks for ever");
    }

    pub fn crash(&mut self) {
        self.robot.put_at_home();
        self.planner.restart_at_home();
    }

    /// Finishes, and gives the route of a new run from home.
    pub fn proved_route(&mut self) -> Vec<Place> {
        self.finish();
        self.crash();
        while self.planner.step() == Action::Think {}
        self.planner.route().collect()
    }

    pub fn saved(&self) -> Vec<u8> {
        self.robot.maze.squares().map(|square| self.planner.save_square(square)).collect()
    }

    pub fn load(&mut self, bytes: &[u8]) {
        for (square, &byte) in self.robot.maze.squares().zip(bytes) {
            self.planner.load_square(square, byte).unwrap();
        }
    }
}
