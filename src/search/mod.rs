//! The public face of the engines: pick one, set limits, ask a question.

mod distances;
pub mod engines;
mod layers;
pub mod limits;
mod path;
mod questions;
mod shortest_paths;

use crate::lattice::{Piece, Route};
use crate::problem::{Cost, Problem, Reversible, Weighted, ZeroOne};
use core::fmt;
use core::ops::ControlFlow;
use engines::{AStar, Bfs, Bidirectional, Dijkstra, Wavefront, ZeroOneBfs};
use limits::{Limited, Unlimited};

pub use crate::engine::Stats;
pub use distances::Distances;
pub use layers::Layers;
pub use limits::Stopped;
pub use path::Path;
pub use shortest_paths::ShortestPaths;

/// A path with the fewest moves, or `None` if no goal can be reached. Any costs are ignored.
///
/// This is `Search::bfs(problem).path()`; see [`Search::bfs`].
///
/// ```
/// use flatsearch::{bfs, from_fn};
///
/// let count = from_fn([1u32], |&n, out| {
///     out.push("+1", n + 1);
///     out.push("*3", n * 3);
/// });
/// assert_eq!(bfs(&count.goal(|&n| n == 10)).unwrap().states(), [1, 3, 9, 10]);
/// ```
#[must_use]
pub fn bfs<P: Problem>(problem: &P) -> Option<Path<P::State, P::Move>> {
    Search::bfs(problem).path()
}

/// A cheapest path where each move costs zero or one, or `None` if no goal can be reached.
///
/// This is `Search::zero_one_bfs(problem).path()`; see [`Search::zero_one_bfs`].
///
/// ```
/// use flatsearch::{ZeroOne, from_fn, zero_one_bfs};
///
/// // Doubling is free.
/// let count = from_fn([1u32], |&n, out| {
///     out.push_if(n < 100, ZeroOne::Zero, n * 2);
///     out.push(ZeroOne::One, n + 1);
/// });
/// let count = count.goal(|&n| n == 42).with_cost(|_, &cost, _| cost);
/// assert_eq!(zero_one_bfs(&count).unwrap().cost(), 2);
/// ```
///
/// The costs must be [`ZeroOne`], so that a two cannot slip in:
///
/// ```compile_fail,E0271
/// # use flatsearch::{from_fn, zero_one_bfs};
/// zero_one_bfs(&from_fn([0u8], |&n, out| out.push((), n / 2)).with_cost(|_, _, _| 1u8));
/// ```
#[must_use]
pub fn zero_one_bfs<P: Weighted<Cost = ZeroOne>>(problem: &P) -> Option<Path<P::State, P::Move>> {
    Search::zero_one_bfs(problem).path()
}

/// A path with the fewest moves, found from both ends, or `None` if no goal can be reached.
///
/// This is `Search::bidirectional_bfs(problem).path()`; see [`Search::bidirectional_bfs`].
///
/// ```
/// use flatsearch::{Problem, Reversible, Successors, bidirectional_bfs};
///
/// /// Flip one bit at a time.
/// struct Bits(u32, u32);
///
/// impl Problem for Bits {
///     type State = u32;
///     type Move = ();
///     fn bounds(&self) -> std::ops::Range<u32> { 0..1 << 16 }
///     fn starts(&self) -> impl IntoIterator<Item = u32> { [self.0] }
///     fn is_goal(&self, &n: &u32) -> bool { n == self.1 }
///     fn successors(&self, &n: &u32, out: &mut impl Successors<(), u32>) {
///         (0..16).for_each(|bit| out.push((), n ^ 1 << bit));
///     }
/// }
///
/// impl Reversible for Bits {
///     fn goals(&self) -> impl IntoIterator<Item = u32> { [self.1] }
///     fn predecessors(&self, n: &u32, out: &mut impl Successors<(), u32>) { self.successors(n, out) }
/// }
///
/// assert_eq!(bidirectional_bfs(&Bits(0, 0b1011_0110)).unwrap().cost(), 5);
/// ```
#[must_use]
pub fn bidirectional_bfs<P: Reversible>(problem: &P) -> Option<Path<P::State, P::Move>> {
    Search::bidirectional_bfs(problem).path()
}

/// A search that has not run yet: pick an engine, set any limits, and ask a question.
///
/// | Question | Answer |
/// |---|---|
/// | [`path`](Self::path) | a cheapest path to a goal |
/// | [`cost`](Self::cost), [`nearest_goal`](Self::nearest_goal) | its cost, or its cost and its end, in less memory |
/// | [`distances`](Self::distances) | the cost of every state |
/// | [`layers`](Self::layers) | the states of each cost in turn, lazily |
/// | [`shortest_paths`](Self::shortest_paths) | every cheapest path |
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
/// A question panics if a law of [`State`](crate::State), [`Problem`] or [`Weighted`] is broken, or if it
/// must hold 2^32 - 1 states at once (tens of gigabytes). Running out of memory aborts, as it does for a
/// `Vec`. [`max_states`](Self::max_states) bounds memory, whatever the bounds: past 4 MiB, a flat array is
/// allocated only when it comes to at most 64 bytes for each state reached.
#[must_use = "a search does nothing until it is asked a question, such as `.path()`"]
pub struct Search<'a, P, E, L = Unlimited> {
    problem: &'a P,
    engine: E,
    max_cost: u64,
    limits: L,
}

impl<'a, P, E> Search<'a, P, E> {
    fn new(problem: &'a P, engine: E) -> Self {
        Self { problem, engine, max_cost: u64::MAX, limits: Unlimited }
    }
}

impl<'a, P: Problem> Search<'a, P, Bfs> {
    /// Breadth-first search: every move costs one.
    ///
    /// It takes time linear in the moves tried. Among equally short paths it returns the one whose start,
    /// and then whose moves, were pushed first.
    pub fn bfs(problem: &'a P) -> Self {
        Self::new(problem, Bfs)
    }
}

impl<'a, P: Weighted<Cost = ZeroOne>> Search<'a, P, ZeroOneBfs> {
    /// Breadth-first search for moves that cost zero or one, in time linear in the moves tried.
    pub fn zero_one_bfs(problem: &'a P) -> Self {
        Self::new(problem, ZeroOneBfs)
    }
}

impl<'a, P: Weighted> Search<'a, P, Dijkstra> {
    /// Dijkstra's algorithm, for any costs. With costs below 2048 its time is linear in the moves tried;
    /// larger ones go through a binary heap.
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let change = from_fn([0u32], |&sum, out| {
    ///     for (coin, grams) in [(1, 3u32), (5, 4), (10, 9)] {
    ///         out.push_if(sum + coin <= 16, grams, sum + coin);
    ///     }
    /// });
    /// let lightest = change.goal(|&sum| sum == 16).with_cost(|_, &grams, _| grams);
    /// assert_eq!(Search::dijkstra(&lightest).cost(), Some(15));
    /// ```
    pub fn dijkstra(problem: &'a P) -> Self {
        Self::new(problem, Dijkstra)
    }
}

impl<'a, P: Weighted, H> Search<'a, P, AStar<H>> {
    /// A*: Dijkstra's algorithm, steered by an `estimate` of the cost from a state to the nearest goal.
    ///
    /// The answer is right for any estimate that is never too high, consistent or not. One that is too high
    /// may give a dearer path, or miss one that is within [`max_cost`](Self::max_cost). A negative estimate
    /// counts as zero.
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let plane = from_fn([(0i32, 0i32)], |&(x, y), out| {
    ///     for next in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
    ///         out.push((), next);
    ///     }
    /// });
    /// let plane = plane.goal(|&at| at == (300, -400)).with_cost(|_, _, _| 1);
    /// let search = Search::astar(&plane, |&(x, y)| x.abs_diff(300) + y.abs_diff(-400));
    /// assert_eq!(search.cost(), Some(700));
    /// ```
    ///
    /// A* does not settle states by rising cost, so the questions that need that do not compile:
    ///
    /// ```compile_fail,E0277
    /// # use flatsearch::{Search, from_fn};
    /// let line = from_fn([0u8], |&n, out| out.push((), n / 2)).with_cost(|_, _, _| 1);
    /// Search::astar(&line, |_| 0).distances();
    /// ```
    pub fn astar<C: Cost>(problem: &'a P, estimate: H) -> Self
    where
        H: FnMut(&P::State) -> C,
    {
        Self::new(problem, AStar(estimate))
    }
}

impl<'a, P: Reversible> Search<'a, P, Bidirectional> {
    /// Breadth-first search from both ends. Where states multiply at each move, it reaches about the square
    /// root of what [`bfs`](Search::bfs) does.
    ///
    /// It expands the side that has reached fewer states, and ends as soon as either side is spent.
    pub fn bidirectional_bfs(problem: &'a P) -> Self {
        Self::new(problem, Bidirectional)
    }
}

impl<'a, 'map, T: Piece> Search<'a, Route<'map, T>, Wavefront> {
    /// Breadth-first search over a [`Lattice`](crate::grid::Lattice), 64 cells at a time.
    ///
    /// Its path is as short as that of [`bfs`](Search::bfs), though it may be another one. It pays only for
    /// the band of rows that it reaches, and checks its limits between layers.
    ///
    /// It gains by moving many cells of a tile at once, so it is at its best on irregular maps with a wide
    /// frontier. Its worst case is one long corridor, where `cost` is about as fast as a hand-written
    /// queue, and `path` a third as fast.
    ///
    /// ```
    /// use flatsearch::Search;
    /// use flatsearch::grid::{Cell, Knight, Lattice, Size};
    ///
    /// let board = Lattice::<Knight>::new(Size::new(8, 8), |_| true);
    /// let route = board.route([Cell::new(0, 0)], [Cell::new(7, 7)]);
    /// assert_eq!(Search::wavefront(&route).cost(), Some(6));
    /// ```
    pub fn wavefront(route: &'a Route<'map, T>) -> Self {
        Self::new(route, Wavefront)
    }
}

/// # Limits
impl<'a, P, E, L: limits::Limits> Search<'a, P, E, L> {
    /// Narrows the question to paths that cost at most `cost`. Without it the bound is `u64::MAX`, so a
    /// sum never wraps.
    pub fn max_cost(self, cost: u64) -> Self {
        Self { max_cost: cost, ..self }
    }

    /// Stops with [`Stopped::MaxStates`] if the answer needs more than `states` states to be reached.
    pub fn max_states(self, states: u64) -> Search<'a, P, E, Limited<L::Watcher>> {
        self.limit(|limits| limits.with_max_states(states))
    }

    /// Stops with [`Stopped::Timeout`] once `duration` has passed since the question was asked. The clock
    /// is read about once a millisecond, between states.
    #[cfg(feature = "std")]
    pub fn timeout(self, duration: core::time::Duration) -> Search<'a, P, E, Limited<L::Watcher>> {
        self.limit(|limits| limits.with_timeout(duration))
    }

    /// Shows `watcher` the search's progress every few thousand states, and once when it ends. If the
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
    pub fn watch<W: FnMut(&Stats) -> ControlFlow<()>>(self, watcher: W) -> Search<'a, P, E, Limited<W>> {
        self.limit(|limits| limits.with_watcher(watcher))
    }

    fn limit<K>(self, change: impl FnOnce(Limited<L::Watcher>) -> K) -> Search<'a, P, E, K> {
        let Self { problem, engine, max_cost, limits } = self;
        Search { problem, engine, max_cost, limits: change(limits.into_limited()) }
    }
}

impl<P, E: Clone, L: Clone> Clone for Search<'_, P, E, L> {
    fn clone(&self) -> Self {
        Self { engine: self.engine.clone(), limits: self.limits.clone(), ..*self }
    }
}

impl<P, E: fmt::Debug, L: fmt::Debug> fmt::Debug for Search<'_, P, E, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("engine", &self.engine)
            .field("max_cost", &self.max_cost)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
