//! Paths by rising cost, by Lawler's form of Yen's algorithm.
//!
//! The paths not yet given are split into branches, by where they first leave one that has been. A branch is queued under
//! a lower bound, and searched only when that is the least. Its search has a budget, so an endless one holds up no other.

mod detour;
mod guide;

use super::Search;
use super::driver::Lease;
use super::engines::{Algorithm, Dijkstra};
use super::limits::{Limits, Unlimited, tick};
use crate::engine::{Goals, Keep, Path, Plan, Progress, Run, Stats, Trace, Weights};
use crate::problem::{Cost, Sum, SumOf, Weighted};
use crate::store::Interner;
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt;
use core::iter::FusedIterator;
use detour::{Detour, Onward};
use guide::Guide;

/// A branch may search this many times the states that any search has needed, or that its own last one spent in vain.
/// So few searches are cut short, and those waste a third of their work at most.
const BUDGET_GROWTH: usize = 4;

/// No search is taken to need fewer states than this, which are quicker to search than to begin again.
const LEAST_BUDGET: usize = 256;

/// An iterator of paths by rising cost: the answer to [`Search::ranked_paths`].
#[must_use = "paths are searched only as they are read"]
pub struct RankedPaths<'a, P: Weighted<State: 'a, Move: 'a>, L = Unlimited> {
    problem: P,
    max_cost: Option<SumOf<P>>,
    /// Lent to each search in turn, and lost if one fails or panics.
    limits: Option<L>,
    memory: Lease<'a, <Dijkstra as Algorithm<P>>::Memory>,
    /// An empty path, and then each that has been given, with the cost so far at each state.
    given: Vec<(Interner<P::State>, Vec<SumOf<P>>)>,
    /// The last comes first: the cheapest, then one that is solved, then the newest.
    branches: BTreeMap<(Reverse<<SumOf<P> as Sum>::Rank>, bool, u64), Branch<P::State, SumOf<P>>>,
    queued: u64,
    /// The barred states of the branch being searched.
    barred: Interner<P::State>,
    /// The most states that a search has needed to find its path.
    most_reached: usize,
    /// The cost of the last path given, as it was ranked.
    last: SumOf<P>,
    /// It is made once a second path is asked for.
    guide: Option<Guide<P::State, SumOf<P>>>,
}

/// The paths that keep the first states of a given one, and then go to none of the barred states.
struct Branch<S, C> {
    given: usize,
    kept: usize,
    barred: Vec<S>,
    /// The budget that its last search spent in vain.
    spent: usize,
    /// Once it is solved: the cheapest way on, from the last state kept, and the cost so far at each state.
    rest: Option<(Vec<S>, Vec<C>)>,
}

impl<'a, P: Weighted, L: Limits> Search<'a, P, Dijkstra, L> {
    /// Every path to a goal by rising cost, searching only as far as is read: `take(k)` gives the k cheapest.
    ///
    /// No path repeats a state, and each ends at the first goal that it meets. Parallel moves make one path, by the
    /// cheapest of them. A path takes up to one search for each state of the one before, all in the same memory, which
    /// is kept as a [`Workspace`](crate::Workspace) keeps it. With whole-number costs those searches stay near the
    /// cheapest path, at the price of keeping the [`distances`](Self::distances) of the first.
    ///
    /// `max_states` applies to each search and `timeout` to all: under a limit each item is a `Result`, and an error is
    /// the last.
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let flights = [("Oslo", "Rome", 300), ("Oslo", "Bern", 90), ("Bern", "Rome", 80), ("Bern", "Oslo", 70)];
    /// let trips = from_fn(["Oslo"], |&city, out| {
    ///     flights.iter().for_each(|&(from, to, fare)| out.push_if(from == city, fare, to));
    /// });
    /// let ranked = Search::dijkstra(trips.goal(|&city| city == "Rome").weighted()).ranked_paths();
    /// assert!(ranked.map(|path| path.cost()).eq([170, 300]));
    /// ```
    pub fn ranked_paths(self) -> RankedPaths<'a, P, L> {
        let Self {
            problem,
            max_cost,
            limits,
            memory,
            ..
        } = self;
        let limits = Some(limits);
        let memory = Lease::of(memory);
        let given = vec![Default::default()];
        let mut paths = RankedPaths {
            problem,
            max_cost,
            limits,
            memory,
            given,
            branches: BTreeMap::new(),
            queued: 0,
            barred: Interner::default(),
            most_reached: 0,
            last: Default::default(),
            guide: None,
        };
        paths.queue(
            paths.last,
            Branch {
                given: 0,
                kept: 0,
                barred: Vec::new(),
                spent: usize::MAX,
                rest: None,
            },
        );
        paths
    }
}

impl<P: Weighted, L: Limits> RankedPaths<'_, P, L> {
    fn queue(&mut self, least: SumOf<P>, branch: Branch<P::State, SumOf<P>>) {
        self.queued += 1;
        let rank = least.rounded(self.last, P::Cost::ROUNDING).rank();
        self.branches
            .insert((Reverse(rank), branch.rest.is_some(), self.queued), branch);
    }

    /// Searches `branch`, and queues it again unless it has no path.
    fn search(
        &mut self,
        mut branch: Branch<P::State, SumOf<P>>,
        mut limits: L,
    ) -> Result<(), L::Error> {
        let best = self
            .given
            .get(1)
            .and_then(|(_, costs)| costs.last().copied())
            .unwrap_or_default();
        if SumOf::<P>::IS_WHOLE && self.guide.is_none() && best > SumOf::<P>::default() {
            limits = self.make_guide(best, best.minus(Sum::of_moves(1)), limits)?;
        }
        self.barred.clear();
        for state in &branch.barred {
            self.barred.add(state.clone());
        }
        let (path, costs) = &self.given[branch.given];
        let so_far = costs[..branch.kept].last().copied();
        let problem = Detour {
            problem: &self.problem,
            path,
            kept: branch.kept,
            so_far,
            barred: &self.barred,
        };
        let engine = Onward {
            guide: self.guide.as_ref(),
        };
        let memory = Some(self.memory.get_mut());
        let search = Search {
            problem,
            engine,
            max_cost: self.max_cost,
            limits,
            memory,
        };
        let mut driver = search.begin(|plan| Plan {
            goals: Goals::StopAtFirst,
            keep: Keep::Path,
            ..plan
        });
        branch.spent = branch
            .spent
            .max(self.most_reached)
            .max(LEAST_BUDGET)
            .saturating_mul(BUDGET_GROWTH);
        let progress = driver.drive_for(branch.spent, &mut ())?;
        if progress == Progress::Found {
            self.most_reached = self.most_reached.max(driver.stats().reached as usize);
            let route = driver.run.route(&driver.problem, driver.memory.get_mut());
            branch.rest = Some((route.states().to_vec(), route.costs().collect()));
        }
        let cost = Run::<P>::cost(&driver.run);
        self.limits = Some(driver.limits);
        if progress != Progress::Spent {
            self.queue(cost, branch);
        }
        Ok(())
    }

    fn make_guide(&mut self, best: SumOf<P>, max_cost: SumOf<P>, limits: L) -> Result<L, L::Error> {
        let max_cost = Some(max_cost);
        let memory = Some(self.memory.get_mut());
        let search = Search {
            problem: &self.problem,
            engine: Dijkstra,
            max_cost,
            limits,
            memory,
        };
        let (_, mut limits, field) = search.settle(Goals::Ignore)?;
        let stats = Stats {
            reached: field.len() as u64,
            ..Stats::default()
        };
        let mut fuel = 0;
        let goes_on = || tick(&mut limits, &stats, &mut fuel);
        self.guide = Some(Guide::new(&self.problem, field, best, goes_on)?);
        Ok(limits)
    }

    /// Makes the path of a solved branch, which goes on by `rest`, and queues the rest of that branch.
    fn give(
        &mut self,
        mut branch: Branch<P::State, SumOf<P>>,
        rest: (Vec<P::State>, Vec<SumOf<P>>),
    ) -> Path<P::State, P::Move, SumOf<P>> {
        let (states, costs) = &self.given[branch.given];
        let before = branch.kept.saturating_sub(1);
        let states = [&states[..before], &rest.0].concat();
        let costs = [&costs[..before], &rest.1].concat();
        let given = self.given.len();
        let cost = costs[costs.len() - 1];
        self.last = cost.rounded(self.last, P::Cost::ROUNDING);
        for (kept, state) in states.iter().enumerate().skip(branch.kept) {
            // Only the first inherits what was barred.
            let mut barred = core::mem::take(&mut branch.barred);
            barred.push(state.clone());
            self.queue(
                cost,
                Branch {
                    given,
                    kept,
                    barred,
                    spent: 0,
                    rest: None,
                },
            );
        }
        self.given
            .push((states.iter().cloned().collect(), costs.clone()));
        Path::route(states, costs).with_moves::<P, Weights>(&self.problem)
    }
}

impl<P: Weighted, L: Limits> Iterator for RankedPaths<'_, P, L> {
    type Item = L::Answer<Path<P::State, P::Move, SumOf<P>>>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (limits, (_, mut branch)) = self.limits.take().zip(self.branches.pop_last())?;
            if let Some(rest) = branch.rest.take() {
                self.limits = Some(limits);
                return Some(L::answer(Ok(self.give(branch, rest))));
            } else if let Err(stopped) = self.search(branch, limits) {
                return Some(L::answer(Err(stopped)));
            }
        }
    }
}

impl<P: Weighted, L: Limits> FusedIterator for RankedPaths<'_, P, L> {}

impl<P: Weighted, L> fmt::Debug for RankedPaths<'_, P, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RankedPaths")
            .field("given", &(self.given.len() - 1))
            .finish_non_exhaustive()
    }
}
