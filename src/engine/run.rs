//! What every engine is to the questions that drive it.

use super::expand::Metric;
use super::field::{DistanceField, Settled};
use super::path::Path;
use super::stopped::Stopped;
use super::visitor::Visitor;
use crate::problem::{Arithmetic, Problem, Sum};
use crate::store::Lifespan;

/// How far a search has come, as shown to [`Search::watch`](crate::Search::watch).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// How many different states have been reached. IDA* counts each visit.
    pub reached: u64,
    /// How many of those have no flat index, because they lie outside the bounds or have no encoding.
    pub hashed: u64,
    /// How many are held in a hash table, and not marked in a flat array. Those are the `hashed` ones or, until the search
    /// has reached enough states to pay for an array over its bounds, all of them.
    pub interned: u64,
    /// The cost of the states being worked on. A float is rounded down, and of a pair this is the first part.
    pub cost: u64,
}

impl Stats {
    /// The combined stats of two searches that go towards each other.
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            reached: self.reached + other.reached,
            hashed: self.hashed + other.hashed,
            interned: self.interned + other.interned,
            cost: self.cost.saturating_add(other.cost),
        }
    }
}

/// What a run does about goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goals {
    Ignore,
    StopAtFirst,
    /// Give [`Progress::Layer`] at each goal, and go on when asked.
    ReportEach,
    /// Settle every state as cheap as the first goal, and end as spent.
    FinishLayer,
}

/// What a run must be able to tell afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Keep {
    Cost,
    Goal,
    Path,
    /// A path to a goal or, failing that, to the state with the least heuristic.
    Closest,
    /// The cost and the parent of every state.
    Field,
}

/// A question, as the loops see it.
#[derive(Clone, Copy, Debug)]
pub struct Plan<C> {
    pub goals: Goals,
    pub keep: Keep,
    pub max_cost: Option<C>,
    /// Under [`Goals::FinishLayer`]: the cost of the first goal, once that is found.
    pub last_layer: Option<C>,
    /// What A* multiplies its heuristic by. Above one, it expands no state twice.
    pub weight: f64,
    /// Whether a visitor must be shown each state once, by rising cost.
    pub is_visited: bool,
    /// Whether to begin with no start, and be [resumed](Resume) from each.
    pub waits_for_starts: bool,
    /// Whether to return after each layer.
    pub by_layer: bool,
    /// Whether anyone minds the fuel or the [`Stats`], which take some work to know.
    pub is_counted: bool,
    pub lifespan: Lifespan,
}

impl<C> Default for Plan<C> {
    fn default() -> Self {
        Self {
            goals: Goals::Ignore,
            keep: Keep::Cost,
            max_cost: None,
            last_layer: None,
            weight: 1.0,
            is_visited: false,
            waits_for_starts: false,
            by_layer: false,
            is_counted: false,
            lifespan: Lifespan::OneSearch,
        }
    }
}

impl<C: Arithmetic> Plan<C> {
    /// Notes a goal that costs `cost`, and no more than any other. It gives what the run must report, if anything.
    #[inline]
    pub(super) fn at_goal(&mut self, cost: C) -> Option<Progress> {
        match self.goals {
            Goals::Ignore => None,
            Goals::StopAtFirst => Some(Progress::Found),
            Goals::ReportEach => Some(Progress::Layer),
            Goals::FinishLayer => {
                self.goals = Goals::Ignore;
                self.max_cost = Some(cost);
                self.last_layer = Some(cost);
                None
            }
        }
    }

    /// The first node that is to be tested for a goal, if those before `untested` have been.
    #[inline]
    pub(super) fn tests_from(&self, untested: usize) -> usize {
        if self.goals == Goals::Ignore {
            usize::MAX
        } else {
            untested
        }
    }

    /// Whether `progress` reports a goal.
    pub(super) fn is_goal(&self, progress: Progress) -> bool {
        progress == Progress::Found
            || progress == Progress::Layer && self.goals == Goals::ReportEach
    }

    #[inline]
    pub(super) fn is_past_last_layer(&self, key: C) -> bool {
        self.last_layer.is_some_and(|last| last < key)
    }

    /// Whether `cost` is within `max_cost`, but for `rounding`. Nothing is within a limit that is NaN.
    #[inline]
    pub fn allows(&self, cost: C, rounding: C) -> bool {
        self.max_cost
            .is_none_or(|most| !most.beats(cost, rounding) && most.partial_cmp(&most).is_some())
    }
}

/// Why [`Run::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    OutOfFuel,
    /// Every state of one cost has been settled, and there is at least one.
    Layer,
    /// The visitor or the run cannot go on.
    Failed(Stopped),
    Found,
    /// Nothing is left to reach.
    Spent,
}

/// A search in progress. It is opaque, and cannot be implemented outside this crate.
// Every call must lend it the problem and the memory that it began with.
pub trait Run<P: Problem> {
    /// What its paths cost.
    type Sum: Sum;

    /// All that it allocates. Beginning a run wipes whatever an earlier one left there.
    type Memory: Default;

    /// Searches on, burning about one unit of `fuel` for each state. Only `OutOfFuel` and `Layer` leave more to do.
    #[doc(hidden)]
    fn advance<V: Visitor<P::State, Self::Sum>>(
        &mut self,
        problem: &P,
        memory: &mut Self::Memory,
        fuel: &mut usize,
        visitor: &mut V,
    ) -> Progress;

    /// Searches to the end, with no limit and no visitor.
    #[doc(hidden)]
    fn finish(&mut self, problem: &P, memory: &mut Self::Memory) -> Progress {
        loop {
            match self.advance(problem, memory, &mut { usize::MAX }, &mut ()) {
                Progress::OutOfFuel => {}
                end => return end,
            }
        }
    }

    #[doc(hidden)]
    fn stats(&self, memory: &Self::Memory) -> Stats;

    /// After `Found` or `Layer`: its cost.
    #[doc(hidden)]
    fn cost(&self) -> Self::Sum;

    /// After `Found`: the goal.
    #[doc(hidden)]
    fn goal(&self, problem: &P, memory: &mut Self::Memory) -> P::State;
}

/// A [`Run`] that can tell how it reached a state.
pub trait Trace<P: Problem>: Run<P> {
    /// What a move costs to it.
    #[doc(hidden)]
    type Metric: Metric<P, Sum = Self::Sum>;

    /// After `Found`, or once it has [found the closest state](Self::find_closest): the path there. The moves are
    /// taken out of `memory`, so this ends the run.
    #[doc(hidden)]
    fn path(&self, problem: &P, memory: &mut Self::Memory) -> Path<P::State, P::Move, Self::Sum>;

    /// The [`path`](Self::path) without its moves, which leaves the run as it is.
    #[doc(hidden)]
    fn route(&self, problem: &P, memory: &mut Self::Memory) -> Path<P::State, (), Self::Sum>;

    /// Looks for the state with the least heuristic so far, and says whether there is one.
    #[doc(hidden)]
    fn find_closest(&mut self, _: &P, _: &mut Self::Memory) -> bool {
        false
    }

    /// Forgets all that it has found.
    #[doc(hidden)]
    fn begin_again(&mut self, problem: &P, memory: &mut Self::Memory);
}

/// A [`Run`] that can go on past a goal, and so give a path to each.
#[diagnostic::on_unimplemented(
    message = "this engine gives no path to each goal",
    note = "`goal_paths` needs `bfs`, `zero_one_bfs` or `dijkstra`"
)]
pub trait Recall<P: Problem>: Run<P> {
    /// The path to the goal that has just been reported.
    #[doc(hidden)]
    fn copy_path(&self, memory: &mut Self::Memory) -> Path<P::State, P::Move, Self::Sum>
    where
        P::Move: Clone;
}

/// A [`Run`] that can go on from another start once it is spent, and so give regions.
#[diagnostic::on_unimplemented(
    message = "this engine gives no regions",
    note = "`regions` needs `bfs`"
)]
pub trait Resume<P: Problem>: Run<P> {
    /// Goes on from `start` unless that has been reached, and says whether it does.
    #[doc(hidden)]
    fn resume_from(&mut self, memory: &mut Self::Memory, start: P::State) -> bool;
}

/// A [`Run`] that can tell the least cost of each state that it has settled.
#[diagnostic::on_unimplemented(
    message = "this engine does not keep the cost of every state",
    note = "`shortest_paths` needs `bfs`, `zero_one_bfs`, `dijkstra`, `astar`, `wavefront` or `dense`"
)]
pub trait Settle<P: Problem>: Run<P> {
    #[doc(hidden)]
    type Metric: Metric<P, Sum = Self::Sum>;

    /// After `Spent`, under [`Keep::Field`]. A run that keeps no states of its own has shown them to `visited`.
    #[doc(hidden)]
    fn field(
        &self,
        problem: &P,
        memory: &mut Self::Memory,
        visited: Settled<P::State, Self::Sum>,
    ) -> DistanceField<P::State, Self::Sum>;
}
