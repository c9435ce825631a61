//! A path to each goal, from one search.

use super::Search;
use super::driver::Driver;
use super::engines::Algorithm;
use super::limits::{Limits, Unlimited};
use crate::engine::{Keep, Path, Plan, Progress, Recall, Run};
use crate::problem::{Arithmetic, Problem};
use alloc::collections::BTreeSet;
use core::fmt;
use core::iter::FusedIterator;

/// An iterator of paths, one to each goal: the answer to [`Search::goal_paths`].
#[must_use = "paths are searched only as they are read"]
pub struct GoalPaths<'a, P: Problem, E: Algorithm<P>, L: Limits = Unlimited> {
    driver: Driver<'a, P, E, L>,
    /// How many of the run's states have been tested, and the places of the goals among them that are yet to be given.
    tested: usize,
    goals: BTreeSet<(<E::Sum as Arithmetic>::Rank, usize)>,
    /// No way that costs this or less can be bettered.
    settled: E::Sum,
    is_over: bool,
    /// It is given after the goals that were settled before it.
    error: Option<L::Error>,
}

impl<'a, P: Problem, E: Algorithm<P, Run: Recall<P>>, L: Limits> Search<'a, P, E, L> {
    /// A cheapest path to each goal, nearest first, searching little further than is read. It is for `bfs`,
    /// `zero_one_bfs` and `dijkstra`.
    ///
    /// A path may pass other goals. It takes the memory of [`distances`](Self::distances), for the states so far. Under a
    /// limit each item is a `Result`, and an error is the last.
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let line = from_fn([0i32], |&n, out| [n - 1, n + 1].into_iter().for_each(|to| out.push((), to)));
    /// let berries = [-40, -9, 4, 25, 600];
    /// let three_nearest = Search::bfs(line.goal(|n| berries.contains(n))).goal_paths().take(3);
    /// assert!(three_nearest.map(|path| *path.goal()).eq([4, -9, 25]));
    /// ```
    pub fn goal_paths(self) -> GoalPaths<'a, P, E, L> {
        let driver = self.begin(|plan| Plan { keep: Keep::Field, ..plan });
        GoalPaths {
            driver,
            tested: 0,
            goals: BTreeSet::new(),
            settled: E::Sum::default(),
            is_over: false,
            error: None,
        }
    }
}

impl<P: Problem, E: Algorithm<P, Run: Recall<P>>, L: Limits> GoalPaths<'_, P, E, L> {
    fn search_on(&mut self) {
        let outcome = self.driver.drive_for(16 + self.tested / 32, &mut ());
        let Driver { problem, run, memory, .. } = &self.driver;
        self.tested = run.goals_from(problem, memory.get(), self.tested, |place, cost| {
            self.goals.insert((cost.rank(0), place));
        });
        self.settled = if matches!(outcome, Ok(Progress::Spent)) { E::Sum::MAX } else { run.cost() };
        (self.is_over, self.error) = (!matches!(outcome, Ok(Progress::OutOfFuel)), outcome.err());
    }
}

impl<P: Problem, E: Algorithm<P, Run: Recall<P>>, L: Limits> Iterator for GoalPaths<'_, P, E, L> {
    type Item = L::Answer<Path<P::State, P::Move, E::Sum>>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(&(_, place)) = self.goals.first().filter(|(rank, _)| *rank <= self.settled.rank(0)) {
                self.goals.pop_first();
                let Driver { problem, run, memory, .. } = &self.driver;
                if let Some(path) = run.path_to(problem, memory.get(), place) {
                    return Some(L::answer(Ok(path)));
                }
            } else if self.is_over {
                return self.error.take().map(|error| L::answer(Err(error)));
            } else {
                self.search_on();
            }
        }
    }
}

impl<P: Problem, E: Algorithm<P, Run: Recall<P>>, L: Limits> FusedIterator for GoalPaths<'_, P, E, L> {}

impl<P: Problem, E: Algorithm<P>, L: Limits> fmt::Debug for GoalPaths<'_, P, E, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GoalPaths").field("stats", &self.driver.stats()).finish_non_exhaustive()
    }
}
