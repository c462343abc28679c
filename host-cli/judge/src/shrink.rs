//! Makes a failing input as small as possible: first the fewest cases, then the fewest cells.

use std::ops::Range;
use std::time::Duration;

use dungeon_core::{Cell, Position};
use dungeon_host::dungeon::map::{
    Map, coordinates, from_coordinates, from_sides, neighbours, positions, sides, volume,
};
use dungeon_host::error::Error;

use crate::budget::Budget;
use crate::runner::Runner;
use crate::suite::Maker;
use crate::test::Test;
use crate::verdict::{TestResult, Verdict};

const TIME: Duration = Duration::from_secs(4);
/// For a second try with the real time limit.
const TIME_FOR_HANGS: Duration = Duration::from_secs(3);

/// An input of at most this many cells can be followed by hand.
const EASY_TO_FOLLOW: usize = 12;
/// How many fresh batches of small dungeons to try, if the input does not get that small.
const FRESH_BATCHES: usize = 30;

/// Cases in clean form that fail, and how.
#[derive(Clone)]
pub struct Failing {
    pub maps: Vec<Map>,
    pub result: TestResult,
}

impl Failing {
    /// The index of the first case whose answer is wrong or missing.
    pub fn wrong_case(&self) -> usize {
        let case = self.result.mismatch.as_ref().map_or(usize::MAX, |mismatch| mismatch.case);
        case.min(self.maps.len()).saturating_sub(1)
    }

    pub fn cells(&self) -> usize {
        self.maps.iter().map(|map| volume(map.size())).sum()
    }
}

/// The smallest input found that gets the verdict of `failing`.
pub fn shrink(failing: Failing, runner: &Runner, maker: &mut Maker) -> Result<Failing, Error> {
    if failing.result.verdict != Verdict::TimeLimit {
        return shrink_within(TIME, failing, runner, maker);
    }
    let startup = time_to_start(runner)?;
    // Every run that fails would take the whole limit. So first try a much lower one, and check
    // the result with the real limit.
    let short = 2 * startup.max(runner.short_run()) + Duration::from_millis(50);
    let impatient = runner.with_time_limit(runner.limits.time.min(short));
    let maps = shrink_within(TIME, failing.clone(), &impatient, maker)?.maps;
    let result = runner.run(&Test::of_maps("shrunk", &maps))?;
    if result.verdict == Verdict::TimeLimit {
        return Ok(Failing { maps, result });
    }
    if runner.limits.time >= TIME_FOR_HANGS {
        return Ok(failing);
    }
    shrink_within(TIME_FOR_HANGS, failing, runner, maker)
}

/// The time for a batch with no case, or zero if the program fails on that too.
fn time_to_start(runner: &Runner) -> Result<Duration, Error> {
    let impatient = runner.with_time_limit(runner.limits.time.min(Duration::from_secs(1)));
    let result = impatient.run(&Test::of_maps("empty", &[]))?;
    Ok(if result.is_accepted() { result.time } else { Duration::ZERO })
}

fn shrink_within(
    time: Duration,
    failing: Failing,
    runner: &Runner,
    maker: &mut Maker,
) -> Result<Failing, Error> {
    let mut shrinker = Shrinker { runner, budget: Budget::new(time), failing };
    shrinker.cut_down()?;
    // Every small change may pass although some quite different small dungeon fails.
    for _ in 0..FRESH_BATCHES {
        if shrinker.failing.cells() <= EASY_TO_FOLLOW || shrinker.budget.is_spent() {
            break;
        }
        let batch = maker.within_limits(|maker| maker.small(2..=EASY_TO_FOLLOW));
        if let Some(best) = shrinker.try_instead(batch)? {
            shrinker.cut_down()?;
            if best.cells() <= shrinker.failing.cells() {
                shrinker.failing = best;
            }
        }
    }
    Ok(shrinker.failing)
}

struct Shrinker<'a> {
    runner: &'a Runner<'a>,
    budget: Budget,
    failing: Failing,
}

impl Shrinker<'_> {
    /// If `maps` fail in the same way, they become the failing input, and the old one is given back.
    fn try_instead(&mut self, maps: Vec<Map>) -> Result<Option<Failing>, Error> {
        if maps.is_empty() || maps == self.failing.maps || self.budget.is_spent() {
            return Ok(None);
        }
        let test = Test::of_maps("shrunk", &maps);
        let Some(result) = self.budget.run(self.runner, &test)? else { return Ok(None) };
        if result.verdict != self.failing.result.verdict {
            return Ok(None);
        }
        Ok(Some(std::mem::replace(&mut self.failing, Failing { maps, result })))
    }

    fn try_case(&mut self, case: usize, map: Option<Map>) -> Result<bool, Error> {
        let Some(map) = map else { return Ok(false) };
        let mut maps = self.failing.maps.clone();
        maps[case] = map;
        Ok(self.try_instead(maps)?.is_some())
    }

    fn cut_down(&mut self) -> Result<(), Error> {
        self.keep_the_wrong_case()?;
        loop {
            let before = self.failing.maps.clone();
            self.drop_cases()?;
            // All cases lose their slices before any time goes on the finer steps.
            for step in [Self::drop_slices, Self::bring_ends_together, Self::fill_with_rock] {
                for case in 0..self.failing.maps.len() {
                    step(self, case)?;
                }
            }
            if self.failing.maps == before {
                return Ok(());
            }
        }
    }

    /// A shortcut: the first wrong case mostly fails alone, or after the one before it.
    fn keep_the_wrong_case(&mut self) -> Result<(), Error> {
        let end = self.failing.maps.len().min(self.failing.wrong_case() + 1);
        for first in [end.saturating_sub(1), end.saturating_sub(2), 0] {
            if self.try_instead(self.failing.maps[first..end].to_vec())?.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// Offers `remove` runs of the `count` items: halves, then quarters, down to single ones.
    /// Later runs go first, so that the small cases at the front of a test are what stays.
    fn in_shorter_and_shorter_runs(
        &mut self,
        mut count: usize,
        mut remove: impl FnMut(&mut Self, Range<usize>) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let mut length = count.next_power_of_two();
        while length > 0 {
            let mut end = count;
            while end > 0 && !self.budget.is_spent() {
                let run = end.saturating_sub(length)..end;
                end = run.start;
                if remove(self, run.clone())? {
                    count -= run.len();
                }
            }
            length /= 2;
        }
        Ok(())
    }

    fn drop_cases(&mut self) -> Result<(), Error> {
        self.in_shorter_and_shorter_runs(self.failing.maps.len(), |this, run| {
            let maps = &this.failing.maps;
            let others = [&maps[..run.start], &maps[run.end..]].concat();
            Ok(this.try_instead(others)?.is_some())
        })
    }

    fn drop_slices(&mut self, case: usize) -> Result<(), Error> {
        for axis in 0..3 {
            let side = sides(self.failing.maps[case].size())[axis];
            self.in_shorter_and_shorter_runs(side, |this, run| {
                this.try_case(case, without_slices(&this.failing.maps[case], axis, &run))
            })?;
        }
        Ok(())
    }

    /// A shorter route leaves more slices that nothing needs.
    fn bring_ends_together(&mut self, case: usize) -> Result<(), Error> {
        for (end, other) in [(Cell::Start, Cell::Exit), (Cell::Exit, Cell::Start)] {
            let map = self.failing.maps[case].clone();
            let Some((from, goal)) = map.find(end).zip(map.find(other)) else { continue };
            let is_nearer =
                |to: Position| to.straight_distance(goal) < from.straight_distance(goal);
            for to in neighbours(map.size(), from).filter(|&to| to != goal && is_nearer(to)) {
                let mut moved = map.clone();
                moved[from] = Cell::Open;
                moved[to] = end;
                if self.try_case(case, Some(moved))? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Leaves open only the cells that matter.
    fn fill_with_rock(&mut self, case: usize) -> Result<(), Error> {
        let map = &self.failing.maps[case];
        let mut open: Vec<Position> =
            positions(map.size()).filter(|&at| map[at] == Cell::Open).collect();
        self.in_shorter_and_shorter_runs(open.len(), |this, run| {
            let mut map = this.failing.maps[case].clone();
            for &at in &open[run.clone()] {
                map[at] = Cell::Rock;
            }
            let still_fails = this.try_case(case, Some(map))?;
            if still_fails {
                open.drain(run);
            }
            Ok(still_fails)
        })
    }
}

/// `map` without some levels, rows or columns. An end among them moves to the nearest that stays.
fn without_slices(map: &Map, axis: usize, run: &Range<usize>) -> Option<Map> {
    let mut sides = sides(map.size());
    sides[axis] -= run.len();
    let last = sides[axis].checked_sub(1)?;
    let along = |at: Position, change: &dyn Fn(usize) -> usize| {
        let mut at = coordinates(at);
        at[axis] = change(at[axis]);
        from_coordinates(at)
    };
    let to_new =
        |old: usize| if old < run.end { old.min(run.start).min(last) } else { old - run.len() };
    let to_old = |new: usize| if new < run.start { new } else { new + run.len() };
    let start = along(map.find(Cell::Start)?, &to_new);
    let exit = along(map.find(Cell::Exit)?, &to_new);
    if start == exit {
        return None;
    }
    let smaller = Map::from_fn(from_sides(sides), |at| map[along(at, &to_old)]);
    Some(smaller.with_ends(start, exit))
}
