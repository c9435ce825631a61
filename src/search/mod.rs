//! The public face of the engines: pick one, set limits, ask a question.

cfg_select! {
    all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))) => {
        mod clock;
    }
    _ => {
        #[path = "no_clock.rs"]
        mod clock;
    }
}
pub mod compat;
mod constructors;
mod distances;
mod driver;
pub mod engines;
pub mod from_fn;
mod goal_paths;
mod landmarks;
mod layers;
pub mod limits;
mod outcome;
#[cfg(feature = "rayon")]
pub mod parallel;
mod pause;
mod questions;
mod ranked;
mod regions;
mod shortcuts;
mod shortest_paths;
mod spread;
pub mod start_costs;
#[cfg(feature = "serde")]
mod stored;
pub mod table;
mod workspace;

use crate::engine::Stats;
use crate::problem::Problem;
use core::fmt;
use core::ops::ControlFlow;
use engines::Algorithm;
use limits::{Limited, Unlimited};

pub use crate::engine::Stopped;
pub use distances::{Distances, DistancesIter};
pub use goal_paths::GoalPaths;
pub use landmarks::{GuidedJumpPoints, Landmarks};
pub use layers::Layers;
pub use outcome::Outcome;
pub use pause::{Paused, Running};
pub use ranked::RankedPaths;
pub use regions::Regions;
pub use shortcuts::{astar, bfs, bidirectional_bfs, dijkstra, zero_one_bfs};
pub use shortest_paths::ShortestPaths;
pub use workspace::Workspace;

/// A search that has not run yet: pick an engine, set any limits, and ask a question.
///
/// Every engine takes its problem by value, and `&problem` is a problem too. The front page has a table of the
/// [engines](crate#choosing-an-engine), and one of the [questions](crate#asking-a-question).
///
/// A search that nothing can stop returns plain values. After [`max_states`](Self::max_states), `timeout`
/// or [`watch`](Self::watch), each answer is a `Result<_, Stopped>`, so a limit is never mistaken for
/// "no path".
///
/// ```
/// use flatsearch::{Search, Stopped, from_fn};
///
/// let evens = from_fn([0u64], |&n, out| out.push((), n + 2)).goal(|&n| n == 7);
/// assert_eq!(Search::bfs(&evens).max_cost(100).cost(), None);
/// assert_eq!(Search::bfs(&evens).max_states(100).cost(), Err(Stopped::MaxStates));
/// ```
///
/// Answers are deterministic: a problem gives the same path on every run, whatever its bounds.
///
/// # Panics
///
/// A question panics if a law of [`State`](crate::State), [`Problem`] or [`Weighted`](crate::Weighted) is seen
/// to be broken, or if it must hold 2^32 - 4 states at once (tens of gigabytes). It panics with "overflow" if a
/// sum passes the top of its type on the way to a state that has no cheaper one, unless the answer was found
/// first or [`max_cost`](Self::max_cost) rules that path out.
///
/// Running out of memory aborts, as it does for a `Vec`. [`max_states`](Self::max_states) bounds memory, whatever
/// the bounds: past a megabyte, a flat array is allocated only at 16 marks or 32 bytes for each state reached.
#[must_use = "a search does nothing until it is asked a question, such as `.path()`"]
pub struct Search<'a, P: Problem, E: Algorithm<P>, L = Unlimited> {
    problem: P,
    engine: E,
    max_cost: Option<E::Sum>,
    limits: L,
    /// Lent by a workspace.
    memory: Option<&'a mut E::Memory>,
}

impl<P: Problem, E: Algorithm<P>> Search<'_, P, E> {
    fn new(problem: P, engine: E) -> Self {
        Self {
            problem,
            engine,
            max_cost: None,
            limits: Unlimited,
            memory: None,
        }
    }
}

/// # Limits
impl<'a, P: Problem, E: Algorithm<P>, L: limits::Limits> Search<'a, P, E, L> {
    /// Narrows the question to paths that cost at most `cost`. Even `u64::MAX` rules out a sum that overflows. Floats
    /// may pass it [by rounding](crate::Cost#floats). To tell whether it has cut a search off, ask for the
    /// [`outcome`](Self::outcome).
    pub fn max_cost(self, cost: E::Sum) -> Self {
        Self {
            max_cost: Some(cost),
            ..self
        }
    }

    /// Stops with [`Stopped::MaxStates`] if it reaches more than `states` states before it has its answer.
    ///
    /// This bounds memory: the search overshoots by at most one state's successors or, in the wavefront and the dense
    /// engine, by one layer. On several threads it may overshoot by a few milliseconds' work.
    pub fn max_states(self, states: u64) -> Search<'a, P, E, Limited<L::Watcher>> {
        self.limit(|limits| limits.with_max_states(states))
    }

    /// Stops with [`Stopped::Timeout`] once `duration` has passed since the question was asked. The clock
    /// is read between states: after 128 at most, and sooner where they are slow.
    ///
    /// It needs the `std` feature and a clock, which wasm32-unknown-unknown lacks. There, read the host's clock
    /// in [`watch`](Self::watch).
    #[cfg(all(
        feature = "std",
        not(all(target_family = "wasm", target_os = "unknown"))
    ))]
    pub fn timeout(self, duration: core::time::Duration) -> Search<'a, P, E, Limited<L::Watcher>> {
        self.limit(|limits| limits.with_timeout(duration))
    }

    /// Shows `watcher` the search's progress every few thousand states, at least every 50 ms or so, and once when it
    /// ends. If the
    /// watcher breaks before the end, the search stops with [`Stopped::Cancelled`]. A second watcher
    /// replaces the first.
    ///
    /// ```
    /// use flatsearch::{Search, Stopped, from_fn};
    /// use std::ops::ControlFlow;
    ///
    /// let endless = from_fn([0u64], |&n, out| out.push((), n + 1));
    /// let search = Search::bfs(&endless).watch(|stats| {
    ///     if stats.cost < 10_000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    /// });
    /// assert_eq!(search.cost(), Err(Stopped::Cancelled));
    /// ```
    pub fn watch<W: FnMut(&Stats) -> ControlFlow<()>>(
        self,
        watcher: W,
    ) -> Search<'a, P, E, Limited<W>> {
        self.limit(|limits| limits.with_watcher(watcher))
    }

    fn limit<K>(self, change: impl FnOnce(Limited<L::Watcher>) -> K) -> Search<'a, P, E, K> {
        let Self {
            problem,
            engine,
            max_cost,
            limits,
            memory,
        } = self;
        Search {
            problem,
            engine,
            max_cost,
            limits: change(limits.into_limited()),
            memory,
        }
    }
}

/// The copy has memory of its own, even if the original reuses a workspace's.
impl<P: Problem + Clone, E: Algorithm<P> + Clone, L: Clone> Clone for Search<'_, P, E, L> {
    fn clone(&self) -> Self {
        let problem = self.problem.clone();
        let engine = self.engine.clone();
        let limits = self.limits.clone();
        Self {
            problem,
            engine,
            max_cost: self.max_cost,
            limits,
            memory: None,
        }
    }
}

impl<P: Problem, E: Algorithm<P> + fmt::Debug, L: fmt::Debug> fmt::Debug for Search<'_, P, E, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("engine", &self.engine)
            .field("max_cost", &self.max_cost)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
