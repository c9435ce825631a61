//! The search loops.
//!
//! Each is a [`Run`], which is lent its problem and its memory for a bounded amount of work, and knows nothing
//! of limits. A question is a [`Plan`] and a [`Witness`] for the same loop, never another loop.

mod best_first;
mod bidirectional;
mod counting;
mod deepening;
mod dense;
mod expand;
mod field;
mod jump_points;
mod path;
mod settle;
mod stopped;
mod sweep;
mod trail;
mod wavefront;
mod witness;
mod zero_one;

use crate::problem::{Problem, Sum};
use crate::store::Pool;

pub use best_first::{BestFirst, NoEstimate};
pub use bidirectional::Meeting;
pub use counting::{Uncountable, count_paths};
pub use deepening::Deepening;
#[cfg(feature = "rayon")]
pub use dense::Pooled;
pub use dense::{Alone, Flood};
pub use expand::{Metric, SumOf, Unit, Weights, for_each_move};
pub use field::{Draft, Field, Parents};
pub use jump_points::Jumping;
pub use path::Path;
pub use stopped::Stopped;
pub use sweep::Sweep;
pub use trail::{Position, Trail};
pub use wavefront::Wave;
pub use witness::{Count, Witness};
pub use zero_one::TwoLayers;

/// How far a search has come, as shown to [`Search::watch`](crate::Search::watch).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// How many different states have been reached. IDA* counts each visit.
    pub reached: u64,
    /// How many of those have no flat index, because they lie outside the bounds or have no encoding.
    pub hashed: u64,
    /// The cost of the states being worked on. A float is rounded down, and of a pair this is the first part.
    pub cost: u64,
}

/// What a run does about goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goals {
    Ignore,
    StopAtFirst,
    /// Settle every state as cheap as the first goal, and end as spent.
    FinishLayer,
}

/// What a run must be able to tell afterwards. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Keep {
    Cost,
    Goal,
    Trail,
    /// A path to the state with the least estimate.
    Closest,
}

/// A question, as the loops see it.
#[derive(Clone, Copy, Debug)]
pub struct Plan<C> {
    pub goals: Goals,
    pub keep: Keep,
    pub max_cost: Option<C>,
    /// Whether to return after each layer.
    pub by_layer: bool,
    /// Whether anyone minds the fuel or [`Stats::reached`], which the wavefront must work to know.
    pub is_counted: bool,
    /// Whether the memory will serve another search.
    pub is_reused: bool,
}

impl<C> Plan<C> {
    /// Notes a goal that costs `cost`, and says whether the run ends there.
    fn ends_at_goal(&mut self, cost: C) -> bool {
        let ends = self.goals == Goals::StopAtFirst;
        (self.goals, self.max_cost) = (Goals::Ignore, Some(cost));
        ends
    }
}

/// Why [`Run::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    OutOfFuel,
    /// Every state of one cost has been settled, and there is at least one.
    Layer,
    /// The witness or the run cannot go on.
    Failed(Stopped),
    Found,
    /// Nothing is left to reach.
    Spent,
}

/// A search in progress. Every call must lend it the problem and the memory that it began with.
#[doc(hidden)]
pub trait Run<P: Problem> {
    type Sum: Sum;

    /// All that it allocates. Beginning a run wipes whatever an earlier one left there.
    type Memory: Default;

    /// Whether it can tell how it reached a state.
    const KEEPS_TRAIL: bool = true;

    /// Searches on, burning about one unit of `fuel` for each state. Only `OutOfFuel` and `Layer` leave more to do.
    fn advance<W: Witness<P::State, Self::Sum>>(
        &mut self,
        problem: &P,
        memory: &mut Self::Memory,
        fuel: &mut usize,
        witness: &mut W,
    ) -> Progress;

    fn stats(&self, memory: &Self::Memory) -> Stats;

    /// After `Found` or `Layer`: its cost.
    fn cost(&self) -> Self::Sum;

    /// After `Found`: the goal.
    fn goal(&self, problem: &P, memory: &mut Self::Memory) -> P::State;

    /// After `Found`: the path to it.
    fn path(&self, problem: &P, memory: &mut Self::Memory) -> Path<P::State, P::Move, Self::Sum>;

    /// At any time: a path to the state with the least estimate, if the run has estimates.
    fn closest(&self, _: &P, _: &mut Self::Memory) -> Option<Path<P::State, P::Move, Self::Sum>> {
        None
    }
}

/// A run that settles states by rising cost, and shows them to its witness.
#[doc(hidden)]
pub trait Survey<P: Problem>: Run<P> {
    type Metric: Metric<P, Sum = Self::Sum>;

    /// After `Spent`: the hashed states that the witness was shown, and the parents of all.
    fn finish(memory: &mut Self::Memory) -> (Pool<P::State>, Parents<P::State, Self::Sum>);
}
