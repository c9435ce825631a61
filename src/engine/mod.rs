//! The three search loops: the sweep, the best-first loop and the wavefront.
//!
//! Each is a [`Run`], which advances by a bounded amount of work and knows nothing of limits. A question
//! is a [`Plan`] for the same loop, never another loop.

mod best_first;
mod bidirectional;
mod field;
mod metric;
mod queue;
mod sweep;
mod wavefront;

use crate::state::State;
use crate::store::{NOWHERE, Position};
use alloc::vec::Vec;

pub use best_first::BestFirst;
pub use bidirectional::Meeting;
pub use field::Field;
pub use metric::{Metric, Unit, Weights, for_each_move};
pub use sweep::Sweep;
pub use wavefront::Wave;

/// How far a search has come, as shown to [`Search::watch`](crate::Search::watch).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// How many different states have been reached.
    pub reached: u64,
    /// How many of those sit in the hash set. If this is not zero at the end of a long search, states lie
    /// outside the bounds. (A search that stays tiny beside its bounds hashes them all, by design.)
    pub hashed: u64,
    /// The cost of the states being worked on.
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

/// What a run remembers about the states behind its frontier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Nothing,
    Parents,
    ParentsAndCosts,
}

/// A question, as the loops see it.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub goals: Goals,
    pub keep: Keep,
    /// Whether to pause after each layer.
    pub by_layer: bool,
    pub max_cost: u64,
    /// Whether anyone reads [`Stats::reached`], which only the wavefront must work to know.
    pub counted: bool,
}

impl Plan {
    /// Notes a goal that costs `cost`, and says whether the run ends there.
    fn ends_at_goal(&mut self, cost: u64) -> bool {
        let ends = self.goals == Goals::StopAtFirst;
        (self.goals, self.max_cost) = (Goals::Ignore, cost);
        ends
    }
}

/// Why [`Run::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    OutOfFuel,
    /// Every state of one cost has been reached, and there is at least one.
    Layer,
    Found,
    /// Nothing is left to reach.
    Spent,
}

/// A search in progress. It must not be advanced after `Found` or `Spent`.
pub trait Run {
    type State: State;

    /// Searches on, burning about one unit of `fuel` for each state handled.
    fn advance(&mut self, fuel: &mut usize) -> Progress;

    /// After `Found`, the cost is the goal's.
    fn stats(&self) -> Stats;

    /// After `Found`: the goal.
    fn goal(&self) -> Self::State;

    /// After `Found`, if parents were kept: the states from a start to the goal.
    fn into_states(self) -> Vec<Self::State>;
}

/// A run that settles states by rising cost.
pub trait Survey: Run {
    /// After `Layer`: its states.
    fn layer(&self) -> Vec<Self::State>;

    /// After `Spent`, if costs were kept: all that was learned.
    fn into_field(self) -> Field<Self::State>;
}

/// Compiles a loop beside a problem's own code.
///
/// A trait's method goes to the codegen unit of its `Self` type. There a `successors` with one caller is
/// inlined though its author did not ask, which is worth a quarter of a sweep's time.
trait Beside: Sized {
    #[inline(never)]
    fn beside<T, R>(self, run: &mut T, work: impl FnOnce(Self, &mut T) -> R) -> R {
        work(self, run)
    }
}

impl<P> Beside for P {}

/// Follows parents from `end` back to a start, and returns the `item` of each position, the start's first.
fn trace<T>(end: Position, parent: impl Fn(Position) -> Position, item: impl Fn(Position) -> T) -> Vec<T> {
    let mut path = Vec::new();
    let mut at = end;
    while at != NOWHERE {
        path.push(item(at));
        at = parent(at);
    }
    path.reverse();
    path
}
