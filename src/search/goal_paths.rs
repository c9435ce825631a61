//! A path to each goal, from one search.

use super::Search;
use super::driver::Driver;
use super::engines::Algorithm;
use super::limits::{Limits, Unlimited};
use crate::engine::{Goals, Keep, Path, Plan, Progress, Recall};
use crate::problem::Problem;
use core::fmt;
use core::iter::FusedIterator;

/// An iterator of paths, one to each goal: the answer to [`Search::goal_paths`].
#[must_use = "paths are searched only as they are read"]
pub struct GoalPaths<'a, P: Problem, E: Algorithm<P>, L: Limits = Unlimited> {
    driver: Driver<'a, P, E, L>,
    is_over: bool,
}

impl<'a, P: Problem, E: Algorithm<P, Run: Recall<P>>, L: Limits> Search<'a, P, E, L> {
    /// A cheapest path to each goal, nearest first, searching no further than is read. It is for `bfs`,
    /// `zero_one_bfs` and `dijkstra`.
    ///
    /// A path may pass other goals, and shares its moves with other paths, so those must be `Clone`. It takes the memory
    /// of [`path`](Self::path). Under a limit each item is a `Result`, and an error is the last.
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let line = from_fn([0i32], |&n, out| [n - 1, n + 1].into_iter().for_each(|to| out.push((), to)));
    /// let berries = [-40, -9, 4, 25, 600];
    /// let three_nearest = Search::bfs(line.goal(|n| berries.contains(n))).goal_paths().take(3);
    /// assert!(three_nearest.map(|path| *path.goal()).eq([4, -9, 25]));
    /// ```
    pub fn goal_paths(self) -> GoalPaths<'a, P, E, L>
    where
        P::Move: Clone,
    {
        let driver = self.begin(|plan| Plan {
            goals: Goals::ReportEach,
            keep: Keep::Path,
            ..plan
        });
        GoalPaths {
            driver,
            is_over: false,
        }
    }
}

impl<P: Problem<Move: Clone>, E: Algorithm<P, Run: Recall<P>>, L: Limits> Iterator
    for GoalPaths<'_, P, E, L>
{
    type Item = L::Answer<Path<P::State, P::Move, E::Sum>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_over {
            return None;
        }
        let outcome = self.driver.drive(&mut ());
        if let Ok(Progress::Layer) = outcome {
            return Some(L::answer(Ok(self
                .driver
                .run
                .copy_path(self.driver.memory.get_mut()))));
        }
        self.is_over = true;
        outcome.err().map(|error| L::answer(Err(error)))
    }
}

impl<P: Problem<Move: Clone>, E: Algorithm<P, Run: Recall<P>>, L: Limits> FusedIterator
    for GoalPaths<'_, P, E, L>
{
}

impl<P: Problem, E: Algorithm<P>, L: Limits> fmt::Debug for GoalPaths<'_, P, E, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GoalPaths")
            .field("stats", &self.driver.stats())
            .finish_non_exhaustive()
    }
}
